"""English."""

from languages.declaration import Declaration

_COMMON_WORDS = """
    i my me you your is are was has have do does can the it this where what when how why please want need order
    cancel return refund change track hello thanks english exchange address stock price person human agent
"""

DECLARATION = Declaration(
    names={"en": "English", "zh": "英文"},
    tag="en",
    locale="en_US",
    common_words=tuple(_COMMON_WORDS.split()),
    is_required=True,
)
