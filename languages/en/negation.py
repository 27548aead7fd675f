"""Saying that something is not to be done. Apostrophes may be gone from the text."""

_NEGATIVE = r"don'?t|do not|didn'?t|did not|won'?t|never|(?<!or )not|no need to|no longer|rather than|instead of|stop"
# "It" leads to the verb in "don't want it cancelled", and ends the clause in "don't like it refund me".
_BETWEEN = (
    r"really|actually|want|wanna|need|wish|mean|ask|asking|asked|trying|going|looking|like|to|you|for|an?|the|any"
    r"|it(?= to | \w+ed\b)"
)

# What stands just before the verb.
# "Without" counts only there: "not without a refund" demands one.
NOT = rf"\b(?:(?:{_NEGATIVE})(?: (?:{_BETWEEN})){{0,6}}|without) "
