"""The conversation, as pure code: a state and a message in; a new state, replies and effects out."""
