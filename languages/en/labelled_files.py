"""Headings of the columns in a file of labelled messages."""

TEXT_COLUMNS = ["text", "sentence", "message", "utterance", "question", "query"]
LABEL_COLUMNS = ["label", "intent", "intents", "category"]
