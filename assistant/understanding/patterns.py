"""The first tier: requests so plain that a regular expression is certain of them. When in doubt it stays silent."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import re2
from django.utils.translation import gettext

from common.text import clean, fold, has_han
from languages.en import patterns as english
from languages.grammar import Grammar, shape
from languages.zh import patterns as chinese
from workflows.content import Content

LONGEST = 400  # characters of a message's shape; a longer one is no plain request

# The cues that belong to a request's own story, and so are no rivals: "cancel it, I want my money back".
_EXPECTED = {
    "order_status": {"change_address"},
    "cancel_order": {"return_refund", "change_address"},
    "change_address": {"change_order"},
    "return_refund": {"order_problem"},
    "exchange": {"order_problem"},
    "refund_status": {"return_refund", "order_status"},
    "stock": {"order_status"},
}
_LONE_NUMBER = re.compile(r"(?:(?:my )?order(?: (?:number|no|id))?(?: is)?|我?的?(?:订单号?|单号)是?)?[ :.]*#[ ?.。]*")
_UNRELATED = ("zq xv", "hello there", "你好", "where is #1042?")


class _Language:
    def __init__(self, grammar: Grammar) -> None:
        requests = "|".join(f"(?P<{intent}>{'|'.join(forms)})" for intent, forms in grammar.requests.items())
        self.request = re.compile(f"{grammar.lead}(?:{requests}){grammar.tail}")
        self.breaks, self.doubts = re.compile(grammar.breaks), re.compile(grammar.doubts)
        self.courtesy, self.assent = re.compile(grammar.courtesy), re.compile(grammar.assent)
        self.cues = {intent: re.compile(cue) for intent, cue in grammar.cues.items()}
        self.refusals = {intent: re.compile(refusal) for intent, refusal in grammar.refusals.items()}

    def clauses(self, text: str) -> list[str]:
        return [clause for part in self.breaks.split(text) if (clause := part.strip(" .:"))]

    def certain(self, text: str) -> str | None:
        clauses = self.clauses(text)
        asked = {match.lastgroup for clause in clauses if (match := self.request.fullmatch(clause))}
        if not asked:
            return "small_talk" if clauses and all(map(self.courtesy.fullmatch, clauses)) else None
        if asked & {"return_refund", "exchange"}:
            asked.discard("order_problem")  # the fault is the reason
        intent = asked.pop()
        if asked or intent is None or self.doubts.search(text) or self.refuses(intent, text):
            return None
        return None if self._has_rival(intent, text) else intent

    def refuses(self, intent: str, text: str) -> bool:
        return intent in self.refusals and self.refusals[intent].search(text) is not None

    def _has_rival(self, intent: str, text: str) -> bool:
        expected = _EXPECTED.get(intent, ())
        return any(
            rival != intent and rival not in expected and cue.search(text) and not self.refuses(rival, text)
            for rival, cue in self.cues.items()
        )


@cache
def _language(is_chinese: bool) -> _Language:
    return _Language(chinese.GRAMMAR if is_chinese else english.GRAMMAR)


def _prepared(text: str) -> tuple[_Language, str]:
    is_chinese, shaped = has_han(text), shape(text)
    return _language(is_chinese), shaped.replace(" ", "") if is_chinese else shaped


def built_in(text: str) -> str | None:
    language, shaped = _prepared(text)
    return language.certain(shaped) if len(shaped) <= LONGEST else None


def unprompted(text: str) -> str | None:
    """What an order number or an "ok" means alone. It could as well answer a question, so it is never `certain`."""
    language, shaped = _prepared(text)
    if len(shaped) > LONGEST:
        return None
    if _LONE_NUMBER.fullmatch(shaped):
        return "order_status"
    clauses = language.clauses(shaped)
    polite = all(language.assent.fullmatch(clause) or language.courtesy.fullmatch(clause) for clause in clauses)
    return "small_talk" if clauses and polite else None


def refused(text: str) -> set[str]:
    """The intents that the message turns down ("don't cancel") or only asks about ("was it cancelled?")."""
    language, shaped = _prepared(text)
    return {intent for intent in language.refusals if language.refuses(intent, shaped)}


class OwnPatterns:
    """The operators' patterns. They are searched for anywhere in a message, in either case and either script."""

    def __init__(self, patterns: Mapping[str, Sequence[str]]) -> None:
        self._compiled = [
            (intent, _compile(source))
            for intent, sources in patterns.items()
            for source in sources
            if not _fault(source)
        ]

    def matching(self, text: str) -> set[str]:
        if not self._compiled:
            return set()
        folded = fold(text).encode()
        return {intent for intent, pattern in self._compiled if pattern.search(folded)}


def problems(content: Content) -> list[tuple[str, str]]:
    """The intent and the fault, for each of the operators' patterns that cannot be used."""
    faults = ((intent, _fault(source)) for intent, sources in content.patterns.items() for source in sources)
    return [(intent, fault) for intent, fault in faults if fault]


def _compile(source: str) -> Any:
    options = re2.Options()
    options.case_sensitive, options.log_errors = False, False
    return re2.compile("".join(map(_as_in_a_message, source)), options)


def _as_in_a_message(character: str) -> str:
    """Messages are narrowed and folded, so a pattern must be too. A full-width bracket stays a literal."""
    plain = character if character.isascii() else fold(clean(f"a{character}a"))[1:-1]
    return character if plain == character else str(re2.escape(plain))


def _fault(source: str) -> str | None:
    try:
        pattern = _compile(source)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")
        return gettext("The pattern “%(source)s” is not valid RE2: %(reason)s.") % {"source": source, "reason": reason}
    if pattern.search("") or all(map(pattern.search, _UNRELATED)):
        return gettext("The pattern “%s” matches every message.") % source
    return None
