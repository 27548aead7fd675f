"""Why the shopper asks, in their own words, and whether the goods are at fault."""

import re
from typing import cast

from common.text import fold
from languages.words import Topic
from orders.types import Problem

_words = Topic("reasons")
_BECAUSE = _words.pattern("BECAUSE")
_REASON = _words.pattern("REASON")
_PROBLEMS = cast("dict[Problem, re.Pattern[str]]", _words.patterns("PROBLEMS"))
_DENIED = re.compile(_words.either("DENIED") + " ?$")
_CLAUSE = re.compile(r"(?:[^,.;!?。\n]|\.(?=\S))+")


def reason(text: str) -> str:
    folded = fold(text)
    if because := _BECAUSE.search(folded):
        return text[because.end() :].strip()
    clauses = (match for match in _CLAUSE.finditer(folded) if _REASON.search(match[0]) or problem(match[0]))
    return ", ".join(text[clause.start() : clause.end()].strip() for clause in clauses)


def without_reason(text: str) -> str:
    """A number or an item inside the reason is only text, provided that one was named before it."""
    because = _BECAUSE.search(fold(text))
    return text[: because.start()] if because and because.start() else text


def problem(text: str) -> Problem | None:
    folded = fold(text)
    for kind, pattern in _PROBLEMS.items():
        if any(not _DENIED.search(folded[: match.start()]) for match in pattern.finditer(folded)):
            return kind
    return None
