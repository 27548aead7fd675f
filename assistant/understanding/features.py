"""A message as the classifier sees it: hashed words, word pairs and runs of letters."""

import re
from itertools import pairwise
from zlib import crc32

from common.text import EMAIL, HAN, clean, fold

LONGEST = 400  # characters; a request is stated early

_LINK = re.compile(r"(?:https?://|www\.)[!-~]+")
_CODE = re.compile(r"#?(?<![a-z0-9])(?=(?:[a-z-]*+\d){4})[a-z0-9-]+")
_TOKEN = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d+|[#@?]")


def tokens(text: str) -> list[str]:
    """Words and Chinese characters, with `#` for a long number or code, `0` for a short one and `@` for an address."""
    plain = fold(clean(text[:LONGEST])).replace("'", "")
    plain = _CODE.sub("#", _LINK.sub("@", EMAIL.sub("@", plain)))
    return ["0" if token.isdigit() else token for token in _TOKEN.findall(plain)]


def features(text: str) -> list[int]:
    words = tokens(text)
    found = {*words, *map(" ".join, pairwise(["^", *words, "$"]))}
    for word in words:
        if len(word) > 2:
            padded = f"<{word}>"
            found.update(f"~{padded[i : i + n]}" for n in (3, 4) for i in range(len(padded) - n + 1))
    return list({crc32(feature.encode()) for feature in found})
