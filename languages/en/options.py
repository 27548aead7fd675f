"""Sizes, colours and other options of a product."""

# Other ways to say a value.
SAME_VALUE = {
    "extra small": "xs",
    "small": "s",
    "medium": "m",
    "large": "l",
    "extra large": "xl",
    "x-large": "xl",
    "gray": "grey",
}
# A part of an option's name, and a regular expression for its spellings.
SPELLINGS = {"color": r"colou?r"}
# These count as values only in a list of them.
EVERYDAY = ["yes", "no", "a", "i"]
# These say nothing without their option's name.
NEEDS_ITS_NAME = ["yes", "no", "none"]

SIZE = r"size"
SIZE_UP = r"size (?:up|bigger|larger)|next size(?! down)|(?:bigger|larger) (?:size|one)"
SIZE_DOWN = r"size (?:down|smaller)|smaller (?:size|one)"
DENIED = r"\b(?:not|anything but) (?:(?:the|an?|size|in) )*\w+"
COMPLAINT = r"\b(?:too|bit|little|very|runs?|is|so) (?:small|large)\b"
