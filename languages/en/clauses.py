"""Words that begin another clause."""

JOINT = r"\b(?:and|also|then|plus)\b"
CONTRAST = r"\b(?:but|so)\b"
