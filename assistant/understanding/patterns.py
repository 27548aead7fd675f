"""The first tier: requests so plain that a regular expression is certain of them. When in doubt it stays silent."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import re2
from django.utils.translation import gettext

from assistant.understanding.entities.addresses import replace_streets
from common.text import clean, fold
from languages.grammar import Grammar, shape
from languages.words import Topic, codes_by_script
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
_LONE_NUMBER = re.compile(Topic("order_numbers").either("BEFORE_A_LONE_NUMBER") + "?[ :.]*#[ ?.。]*")
_GRAMMARS: dict[str, Grammar] = Topic("patterns").by_language("GRAMMAR")
_UNRELATED = ("zq xv", *Topic("patterns").words("UNRELATED"))


class _Language:
    def __init__(self, grammar: Grammar) -> None:
        requests = "|".join(f"(?P<{intent}>{'|'.join(forms)})" for intent, forms in grammar.requests.items())
        self.request = re.compile(f"{grammar.lead}(?:{requests}){grammar.tail}")
        self.has_spaces = grammar.has_spaces
        self.breaks = re.compile(grammar.breaks)
        self.doubts = re.compile(grammar.doubts)
        self.courtesy = re.compile(grammar.courtesy)
        self.assent = re.compile(grammar.assent)
        self.cues = {intent: re.compile(cue) for intent, cue in grammar.cues.items()}
        self.refusals = {intent: re.compile(refusal) for intent, refusal in grammar.refusals.items()}

    def shape(self, text: str) -> str:
        return shape(text) if self.has_spaces else shape(text).replace(" ", "")

    def certain(self, text: str) -> str | None:
        shaped = self.shape(text)
        if len(shaped) > LONGEST:
            return None
        clauses = self._clauses(shaped)
        asked = {match.lastgroup for clause in clauses if (match := self.request.fullmatch(clause))}
        if not asked:
            return "small_talk" if clauses and all(map(self.courtesy.fullmatch, clauses)) else None
        if asked & {"return_refund", "exchange"}:
            asked.discard("order_problem")  # the fault is the reason
        intent = asked.pop()
        if asked or intent is None:
            return None
        if self.doubts.search(shaped) or self._refuses(intent, shaped):
            return None
        if not self._has_rival(intent, shaped):
            return intent
        # A word in a street's name asks for nothing.
        return None if self._has_rival(intent, self.shape(replace_streets(text, " "))) else intent

    def unprompted(self, text: str) -> str | None:
        shaped = self.shape(text)
        if len(shaped) > LONGEST:
            return None
        if _LONE_NUMBER.fullmatch(shaped):
            return "order_status"
        clauses = self._clauses(shaped)
        polite = all(self.assent.fullmatch(clause) or self.courtesy.fullmatch(clause) for clause in clauses)
        return "small_talk" if clauses and polite else None

    def refused(self, text: str) -> set[str]:
        shaped = self.shape(text)
        return {intent for intent in self.refusals if self._refuses(intent, shaped)}

    def _clauses(self, shaped: str) -> list[str]:
        return [clause for part in self.breaks.split(shaped) if (clause := part.strip(" .:"))]

    def _refuses(self, intent: str, shaped: str) -> bool:
        return intent in self.refusals and self.refusals[intent].search(shaped) is not None

    def _has_rival(self, intent: str, shaped: str) -> bool:
        expected = _EXPECTED.get(intent, ())
        return any(
            rival != intent and rival not in expected and cue.search(shaped) and not self._refuses(rival, shaped)
            for rival, cue in self.cues.items()
        )


@cache
def _language(code: str) -> _Language:
    return _Language(_GRAMMARS[code])


def _languages(text: str) -> list[_Language]:
    """A grammar matches whole clauses, so only those of the text's script are tried."""
    return [_language(code) for code in codes_by_script(text) if code in _GRAMMARS]


def built_in(text: str) -> str | None:
    intents = (language.certain(text) for language in _languages(text))
    return next(filter(None, intents), None)


def unprompted(text: str) -> str | None:
    """What an order number or an "ok" means alone. It could as well answer a question, so it is never `certain`."""
    intents = (language.unprompted(text) for language in _languages(text))
    return next(filter(None, intents), None)


def refused(text: str) -> set[str]:
    """The intents that the message turns down ("don't cancel") or only asks about ("was it cancelled?")."""
    return {intent for language in _languages(text) for intent in language.refused(text)}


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
    options.case_sensitive = False
    options.log_errors = False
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
