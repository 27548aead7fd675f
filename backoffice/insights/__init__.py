"""How the assistant is doing: the front page, the list of conversations and /metrics, all read from roll-ups."""
