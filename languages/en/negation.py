"""Saying that something is not to be done."""

NOT = (
    r"\b(?:don'?t|do not|not|never|no need to|won'?t|didn'?t|did not|stop)\b(?: (?:want|wish|need|like|ask"
    r"|mean|trying|going|you|to|for|an?|really)\b)* "
)
