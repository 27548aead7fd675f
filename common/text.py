"""Text as people type it, made fit to store and to compare."""

import re
import unicodedata
from functools import cache
from typing import Any

HAN = "\u3400-\u9fff"
EMAIL = re.compile(r"(?<![A-Za-z0-9._%+'-])[A-Za-z0-9._%+'-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
LINK = re.compile(r"(?:https?://|www\.)[!-~]+", re.IGNORECASE)

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_HAN = re.compile(f"[{HAN}]")


def storable(text: str) -> str:
    """Drop control characters, which PostgreSQL and JSON refuse."""
    return _CONTROL.sub("", text)


def clean(text: str) -> str:
    """Also drop invisible characters, and narrow full-width ones."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", storable(text))).strip()


def fold(text: str) -> str:
    """Lower case, Simplified Chinese and plain quotes, one character for one: a match's span fits the original."""
    return text.translate(_FOLDED)


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = _simplifier().convert(character) if has_han(character) else character.lower()
        self[code] = folded if len(folded) == 1 else character
        return self[code]


_FOLDED = _Folded({ord(fancy): plain for fancy, plain in zip("‘’`“”‐‑–—", "'''\"\"----", strict=True)})
