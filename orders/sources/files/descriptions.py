"""A product's description, from the HTML that exports hold."""

import html
import re

from orders.sources.files.cells import Spelling

_LONGEST = 20_000
_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>|</(?:p|div|li|h\d|tr)>|\\n", re.IGNORECASE)  # WooCommerce writes a line end as \n
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def description(cell: str, spelling: Spelling) -> str | None:
    """A product page's HTML as plain lines."""
    text = html.unescape(_TAG.sub("", _BREAK.sub("\n", _UNSEEN.sub("", cell).replace("</td>", " "))))
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())[:_LONGEST] or None
