"""Words that mean the same to a shop, in every language. An example that uses one of them then teaches them all."""

import re

from languages.words import Topic, codes_by_script

_words = Topic("concepts")
_BOUNDARIES: dict[str, str] = _words.by_language("BOUNDARY")
_NEGATION_REACH: dict[str, int] = _words.by_language("NEGATION_REACH")


def _compiled(table: dict[str, str], boundary: str) -> re.Pattern[str]:
    groups = "|".join(f"(?P<{name}>{source})" for name, source in table.items())
    return re.compile(f"{boundary}(?:{groups}){boundary}")


_PATTERNS = {code: _compiled(table, _BOUNDARIES[code]) for code, table in _words.by_language("CONCEPTS").items()}


def concepts(text: str) -> list[str]:
    return [name for code in codes_by_script(text) if code in _PATTERNS for name in _in_language(text, code)]


def _in_language(text: str, code: str) -> list[str]:
    """A concept that closely follows a negation becomes another: `not cancel`."""
    named = []
    reach = -1
    for found in _PATTERNS[code].finditer(text):
        name = found.lastgroup or ""
        if name == "negation":
            reach = found.end() + _NEGATION_REACH[code]
        else:
            named.append(f"not {name}" if found.start() <= reach else name)
    return named
