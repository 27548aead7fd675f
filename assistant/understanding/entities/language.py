"""Which language to answer in."""

import re

from common.text import EMAIL, has_han
from workflows.content import Language

_ENGLISH = re.compile(
    r"\b(?:i|my|me|you|your|is|are|was|has|have|do|does|can|the|it|this|where|what|when|how|why|please|want|need|order"
    r"|cancel|return|refund|change|track|hello|thanks|english|exchange|address|stock|price|person|human|agent)\b",
    re.ASCII,
)


def language_of(text: str, so_far: Language) -> Language:
    """A number, a size, an email or "ok" belongs to no language, and a product's name does not change it."""
    english = len(_ENGLISH.findall(EMAIL.sub("", text).lower()))
    if has_han(text):
        return "en" if english >= 2 else "zh"
    return "en" if english else so_far
