"""Chinese."""

from common.text import HAN
from languages.declaration import Declaration

DECLARATION = Declaration(
    name="Chinese",
    own_name="中文",
    tag="zh-Hans",
    locale="zh_CN",
    script=HAN,
    list_separator="、",
)
