"""Finding the one value in what a model wrote. Wrapping is forgiven; doubt is not."""

import json
import re
from collections.abc import Iterator
from typing import Any

MOST_TOKENS = 150
LONGEST = 4000  # characters: far more than those tokens can hold

_REASONING = "think|thinking|thought|reasoning|analysis"
_CLOSED = re.compile(rf"</(?:{_REASONING})>", re.IGNORECASE)
_OPENED = re.compile(rf"<(?:{_REASONING})>", re.IGNORECASE)


def value(answer: str, key: str) -> str | None:
    """The text under `key`. None if there is none, or if the answer gives two that differ."""
    said = _CLOSED.split(answer)[-1]  # some chat templates open the reasoning themselves
    if _OPENED.search(said):
        return None
    found = [given for pairs in _objects(said) for name, given in pairs if name == key]
    if not found or not isinstance(found[0], str) or any(given != found[0] for given in found):
        return None
    return found[0].strip()


def _objects(text: str) -> Iterator[list[tuple[str, Any]]]:
    decoder = json.JSONDecoder(object_pairs_hook=list, strict=False)
    start = text.find("{")
    while start >= 0:
        try:
            pairs, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            end = text.find("}", start) + 1
            if not end:
                return
            pairs = _repaired(text[start:end])
        yield pairs
        start = text.find("{", end)


def _repaired(text: str) -> list[tuple[str, Any]]:
    """For single quotes, bare names and trailing commas."""
    import json_repair

    try:
        found = json_repair.loads(text)
    except (ValueError, RecursionError):
        return []
    return list(found.items()) if isinstance(found, dict) else []
