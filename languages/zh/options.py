"""Sizes, colours and other options of a product."""

SAME_VALUE = {"小号": "s", "小码": "s", "中号": "m", "中码": "m", "大号": "l", "加大": "xl"}
# A value's ending, and what shoppers say in its place: 42 for 42码, 红的 for 红色.
ENDINGS = {"码": "", "色": "的"}
EVERYDAY = ["是", "否", "有", "无"]

SIZE = r"尺|码"
SIZE_UP = r"大一[码号]"
SIZE_DOWN = r"小一[码号]"
DENIED = r"(?<![要是])不[要是][^,。要换改是]{1,3}"
