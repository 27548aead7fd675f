"""The words around an order's number."""

# The noun, as it is joined to the number, and to the words before it.
NOUN_BEFORE_NUMBER = ["order "]
NOUN_AFTER_WORDS = r" order"
# Digits after one of these are no urgent phrase.
LABEL = r"order|number"
# Words that leave a message of numbers a message of numbers.
FILLER = r"\b(?:my|the|order|number|no|id|is|it's|and|what about|hi|hello|please)\b"
BETWEEN = r"and|also|order"
DENIAL = r"(?:\bnot|\binstead of|\brather than)"
UNKNOWN = r"(?:don'?t|do not|can'?t|cannot) (?:have|know|find|remember)|\blost\b|\bforgot|no (?:order )?number"
