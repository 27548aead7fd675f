"""A recipient, a phone and an address, as shoppers give them."""

LABELS = {
    "name": r"\b(?:recipient(?:'s)?(?: name)?|receiver|name)\b",
    "phone": r"\b(?:(?:phone|mobile|contact)(?: number| no\.?)?|tel)\b",
    "address": r"\baddress\b",
}
SEND_TO = r"\b(?:send|ship|deliver|redirect|moved?)\b(?:(?! to ).){0,40} to (?!change)"
# The last word between a label and its value: "address on order #1042 [to] 9 Elm St".
BEFORE_A_VALUE = r"\bto\b|\bis\b|\bshould be\b"
# What is trimmed from the two ends of a value.
OPENING = r"(?:no|yes|sorry|actually|ok|sure|please|it'?s|it is|use|make it|make that|i meant|to)\b[\s,:]*"
CLOSING = r"\b(?:please|thanks|thank you|instead|and(?: the| my)?)\b"
# Where a value gives way to the rest of the message: "… for order #1", "… and cancel #2".
GOES_ON = (
    r"\s(?:for|on) (?:my )?(?:order\b|#)|\bbecause\b|[,.] i(?:'\w+)? [a-z]"
    r"|(?:,? (?:and|also|then)\b|[.;!]),? (?:(?:also|then|please|can you) ){0,3}"
    r"(?:cancel|return|exchange|refund|where|when|tell|let|check|track) (?:(?:my|the|order|it|is|will|me)\b|#|[a-z]*\d)"
)
# Words that no name or address has, and words that no name has.
TALK = r"\b(?:not|instead|wrong|should|same|rather|my|you|it's|is|are)\b"
NO_NAME = r"^(?:i|hi|hello|hey|wait|help|what|hm+)\b(?!\.)|n't\b"

UNIT = r"\b(?:flat|apt|apartment|unit|suite|room|floor|building|block)\b\.? ?#?\w+"
STREET = r"\b(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|boulevard|blvd|court|place|close)\b"
# A street with its house number, anywhere in a message that is not folded.
STREET_LINE = (
    r"(?<![\w#])\d{1,5}[a-z]?,? (?:(?!(?:the|my|a|to|on|in|of|is|for|days?)\b)[a-z.'-]+ ){1,3}"
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|place|terrace|way)\b"
    r"(?:[.,]? (?:apt|apartment|suite|unit|flat)\.? ?#?\w+)?"
)
