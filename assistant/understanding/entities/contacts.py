"""The emails and phones in a message, and whether the shopper gives them as their own."""

import re
from dataclasses import dataclass
from typing import Literal

from assistant.understanding.entities import numbers
from common.text import EMAIL, fold
from languages.words import Topic

# own: "my email is…". denied: "not…". bare: the message says nothing else. mention: plainly somebody else's.
type Role = Literal["own", "denied", "bare", "mention", "unsure"]

_words = Topic("contacts")

# What stands just before a contact.
_MINE = re.compile(rf"{_words.either('MINE')}(?:{_words.either('AFTER_MINE')}|[\s:,=<(-])*$")
_LABEL = re.compile(
    rf"(?:^|[.,;!?。\n]|{_words.either('BEFORE_A_LABEL')}) ?"
    rf"{_words.either('BEFORE_A_WAY')}?{_words.either('WAY')}{_words.either('AFTER_A_WAY')}?[\s:]*$"
)
_DENIED = re.compile(_words.either("DENIED") + r"[\s:]*$")
_NEGATION = _words.pattern("NEGATION")
_REPORTED = _words.pattern("REPORTED")
_SENDER = _words.pattern("SENDER")
_OTHER_NUMBER = re.compile(rf"{_words.either('OTHER_NUMBER')}(?:[\s:.#]|{_words.either('AFTER_OTHER_NUMBER')})*$")

# What stands just after one.
_MINE_AFTER = re.compile(r"^\W*" + _words.either("MINE_AFTER"))
_OTHER_NUMBER_AFTER = re.compile(r"^\W*" + _words.either("OTHER_NUMBER_AFTER"))
_DENIED_AFTER = re.compile(r"^\s*" + _words.either("DENIED_AFTER"))

# What stands anywhere in the message.
_WITHDRAWS = _words.pattern("WITHDRAWS")
_SOMEBODY_ELSE = _words.pattern("SOMEBODY_ELSE")
_CORRECTS = _words.pattern("CORRECTS")
_ADDS = _words.pattern("ADDS")
_FOR_A_PERSON = _words.pattern("FOR_A_PERSON")
_BETWEEN_TWO = re.compile(rf"(?:{_ADDS.pattern}|{_words.either('BETWEEN_TWO')}|[ ,/])*")
_FILLER = re.compile(rf"{_CORRECTS.pattern}|{_ADDS.pattern}|{_words.either('FILLER')}|\d|\W")

_CLAUSE_ENDS = (".", ",", ";", "!", "?", "。", "\n")
_LOOKS_LIKE_A_PHONE = re.compile(r"[+(].*|(?=(?:\D*\d){10})\d+(?:[ .-]\d+){1,4}|" + _words.either("MOBILE_NUMBER"))
_MOST_DIGITS = 15


@dataclass(frozen=True)
class Contacts:
    found: dict[str, Role]  # in the order written
    is_all: bool  # the message says nothing else
    corrects: bool
    adds: bool
    withdraws: bool  # "that's not my email", "delete my number"

    def having(self, *roles: Role) -> list[str]:
        return [contact for contact, role in self.found.items() if role in roles]


def contacts(text: str, *, expects_a_phone: bool = False, asks_for_a_person: bool = False) -> Contacts:
    """Unless a phone is expected, digits are one only where they look it, or the text says so."""
    folded = fold(text)
    found: dict[str, Role] = {}
    rest = ""
    start = 0
    role: Role = "unsure"
    for first, last in numbers.contact_spans(text):
        before = folded[start:first]
        contact = text[first:last]
        is_listed = role != "denied" and bool(found) and _BETWEEN_TWO.fullmatch(before) is not None
        role = role if is_listed else _role(before, folded[last:], folded)
        is_called_one = expects_a_phone or role in ("own", "denied") or _LABEL.search(before[-100:]) is not None
        is_another_number = _OTHER_NUMBER.search(before[-100:]) or _OTHER_NUMBER_AFTER.match(folded[last:])
        if "@" in contact or (not is_another_number and _is_a_phone(contact, is_called_one=is_called_one)):
            found[contact] = role
        rest += _LABEL.sub(" ", _DENIED.sub(" ", _MINE.sub(" ", before))) + " "
        start = last
    rest += _DENIED_AFTER.sub(" ", _MINE_AFTER.sub(" ", folded[start:]))
    if asks_for_a_person:
        rest = _FOR_A_PERSON.sub(" ", rest)
    is_all = not _FILLER.sub("", _WITHDRAWS.sub(" ", rest))
    return Contacts(
        {contact: "bare" if is_all and role == "unsure" else role for contact, role in found.items()},
        is_all=is_all,
        corrects=_CORRECTS.search(folded) is not None or "denied" in found.values(),
        adds=_ADDS.search(folded) is not None,
        withdraws=_WITHDRAWS.search(folded) is not None,
    )


def _role(before: str, after: str, whole: str) -> Role:
    before = before[-100:]
    if _DENIED.search(before) or _DENIED_AFTER.match(after):
        return "denied"
    if mine := _MINE.search(before):
        lead = before[: mine.start()]
        clause = lead[max(map(lead.rfind, _CLAUSE_ENDS)) + 1 :]
        if _REPORTED.search(clause):
            return "unsure"
        if not _NEGATION.search(clause):
            return "own"
        return "denied" if _NEGATION.search(clause[-12:]) else "unsure"
    if _MINE_AFTER.match(after):
        return "own"
    return "mention" if _SENDER.search(before) or _SOMEBODY_ELSE.search(EMAIL.sub(" ", whole)) else "unsure"


def _is_a_phone(digits: str, *, is_called_one: bool) -> bool:
    if "*" in digits or sum(map(str.isdigit, digits)) > _MOST_DIGITS:
        return False
    return is_called_one or _LOOKS_LIKE_A_PHONE.fullmatch(digits) is not None
