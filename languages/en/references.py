"""Pointing at an order, an item or a button, and correcting which was meant."""

LAST_ORDER = r"\b(?:it|this|that|them)\b"
LAST_PRODUCT = r"\b(?:it|this|that|they|them|those|one)\b"
OTHER_ONE = r"\b(?:other|another|different|wrong) (?:one|order)\b|\bnot (?:that|this) (?:one|order)"
# In "swap it for a different one", the other one is no order.
IN_EXCHANGE = r"\b(?:for|to) a"
ORDER = r"order"

CORRECTS = r"\b(?:meant?|actually|instead|rather|sorry|no|not|one)\b"
CORRECTS_THE_ITEMS = r"\bmeant\b|\bas well\b|\bthe other (?:one|order)$"
CORRECTS_THE_ORDER = r"\border\b|^\W*(?:sorry|no|i meant)\b[^#]{0,12}#"
ALSO = r"\b(?:also|too|as well|add|plus)\b|^(?:yes,? )?and\b"
ONLY = r"\b(?:only|just)\b"

# A whole message that names a button by its place. One group holds the place: a digit, or one of PLACES.
POSITION = (
    r"(?:(?:the|number|option|no\.) ?)?(?:(\d)(?:st|nd|rd|th)?|(first|second|third|fourth|fifth))"
    r"(?: one| order)?(?: please)?\W*"
)
PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
