"""Chinese."""

from common.text import HAN
from languages.declaration import Declaration

DECLARATION = Declaration(
    names={"en": "Chinese", "zh": "中文"},
    tag="zh-Hans",
    locale="zh_CN",
    script=HAN,
    list_separator="、",
    is_required=True,
)
