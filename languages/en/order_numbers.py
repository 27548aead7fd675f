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

# Words that name a number as an order's, and what may follow them.
NAMES = r"\border|\bnumber|\bno\.|\bnr\.?|\border id|\bref"
AFTER_A_NAME = r" is"
# Words that leave no doubt, unlike "my order is 1000 dollars".
SURE_NAMES = r"\border|\bnumber(?: is)?"
GLUED_NAMES = r"order|no\."
# Where a phone is expected, this word may as well name the phone.
ANY_NUMBER = r"number"
# Digits after this are no phone, whatever else was said.
NO_PHONE = r"order"
# A whole message in a grammar's shape: what may stand before a number that is alone.
BEFORE_A_LONE_NUMBER = r"(?:my )?order(?: (?:number|no|id))?(?: is)?"
