"""Headings of the columns in a file of labelled messages."""

TEXT_COLUMNS = ["文本", "消息", "问题"]
LABEL_COLUMNS = ["标签", "意图"]
