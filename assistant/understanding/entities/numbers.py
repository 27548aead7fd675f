"""Order numbers, emails and phones. An order number has no set shape: any word with a digit in it may be one."""

import re
from dataclasses import dataclass
from functools import lru_cache

from common.text import EMAIL, fold
from languages.words import Topic

MAX_NUMBERS = 8
LONGEST_EMAIL = 254

_order_numbers = Topic("order_numbers")
_other_numbers = Topic("numbers")

_WORD = re.compile(r"(?<![A-Za-z0-9])(#\s?)?([A-Za-z0-9]+(?:[-_/.][A-Za-z0-9]+)*)")
_LINK = re.compile(r"https?://\S+")
_ORDER_WORD = re.compile(rf"{_order_numbers.either('NAMES')}{_order_numbers.either('AFTER_A_NAME')}?[ :]*$")
_SURELY_A_NUMBER = re.compile(_order_numbers.either("SURE_NAMES") + "[ :]*$")
_ANY_NUMBER = _order_numbers.pattern("ANY_NUMBER")
_NO_PHONE = re.compile(_order_numbers.either("NO_PHONE") + r"\W*$")
_GLUED_SENTENCE = re.compile(r"(@[\w.-]+\.[a-z]+)\.[A-Z][a-z]+$")
_GLUED = re.compile(_order_numbers.either("GLUED_NAMES") + r"(?=\d)")
_PREFIX = re.compile(r"(?<![A-Za-z])([A-Z]{1,4}) $")
_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?(?:[-/.]\d{2,4})?|\d+\.\d\d?")
_BEFORE_AMOUNT = re.compile(rf"(?:[$€£¥₹]|{_other_numbers.either('BEFORE_AN_AMOUNT')}) ?$")
_UNIT = rf"(?:%|{_other_numbers.either('UNIT')})"
_AFTER_AMOUNT = re.compile(f" ?{_UNIT}")
_AMOUNT = re.compile(rf"\d+{_UNIT}")
_PHONE = re.compile(r"(?<![A-Za-z0-9#*-])\+?\(?\d(?:[ ().-]{0,2}[\d*]){6,16}(?![A-Za-z0-9*])")
_PHONE_WORD = re.compile(_other_numbers.either("PHONE") + r"[^\d#]{0,16}$")


@dataclass(frozen=True, slots=True)
class Number:
    text: str
    named: bool  # written with a sign, or after a word such as "order"
    likely: bool  # an order number by its looks, whether or not there is such an order


@lru_cache(maxsize=8)  # several steps of one turn ask about the same text
def order_numbers(text: str) -> tuple[Number, ...]:
    """In the order written. Leaves out emails, links and what is plainly a phone."""
    text = _blank(_LINK, _blank(EMAIL, text))
    folded = fold(text)
    numbers = {}
    phones = [match.span() for match in _PHONE.finditer(text) if _is_called_phone(folded, match)]
    for match in _WORD.finditer(text):
        sign = match[1]
        word = match[2]
        before = folded[max(match.start() - 24, 0) : match.start()]
        if any(start <= match.start() < end for start, end in phones):
            continue
        if glued := _GLUED.match(word.lower()):
            word = word[glued.end() :]
            before = glued[0]
        named = bool(sign or glued or _ORDER_WORD.search(before))
        digits = sum(map(str.isdigit, word))
        if not digits and not (sign or (named and word.isupper() and len(word) >= 6 and not text.isupper())):
            continue
        is_sure = sign or (digits >= 4 and (glued or _SURELY_A_NUMBER.search(before)))
        if not is_sure and _is_measure(word.lower(), before, folded[match.end() :]):
            continue
        if word.isdigit() and not sign and (prefix := _PREFIX.search(text[: match.start()])):
            numbers[prefix[1] + word] = Number(prefix[1] + word, False, False)  # "SO 1042"
        written = f"#{word}" if sign else word
        numbers[written] = Number(written, named, named or digits >= 4)
    return tuple(numbers.values())[:MAX_NUMBERS]


def _is_measure(word: str, before: str, after: str) -> bool:
    if _DATE.fullmatch(word) or _AMOUNT.fullmatch(word):
        return True
    return word.isdigit() and len(word) < 7 and bool(_BEFORE_AMOUNT.search(before) or _AFTER_AMOUNT.match(after))


def _is_called_phone(folded: str, match: re.Match[str]) -> bool:
    before = folded[max(match.start() - 60, 0) : match.start()]
    looks_it = match[0][0] == "+" or (match[0][0] == "(" and ")" in match[0])
    return looks_it or (bool(_PHONE_WORD.search(before)) and not _NO_PHONE.search(before))


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), text)


def email(text: str) -> str:
    match = EMAIL.search(text) if "@" in text else None
    return text[slice(*_email_span(match))][:LONGEST_EMAIL] if match else ""


def phone(text: str, *, expected: bool = False) -> str:
    """Unless one is `expected`, digits count as a phone only where the text says so."""
    text = _blank(EMAIL, text)
    folded = fold(text)
    matches = list(_PHONE.finditer(text))
    if called := [match for match in matches if _is_called_phone(folded, match)]:
        return called[0][0]
    unnamed = [match[0] for match in matches if not _ORDER_WORD.search(_ANY_NUMBER.sub("", folded[: match.start()]))]
    return unnamed[-1] if expected and unnamed else ""


def contact(text: str, *, expected: bool = False) -> str:
    return email(text) or phone(text, expected=expected)


def contact_spans(text: str) -> list[tuple[int, int]]:
    """Where the emails are, and the digits that may be a phone, in the order written."""
    emails = [_email_span(match) for match in EMAIL.finditer(text)]
    digits = [match.span() for match in _PHONE.finditer(_blank(_LINK, _blank(EMAIL, text)))]
    return sorted([*emails, *digits])[:MAX_NUMBERS]


def _email_span(match: re.Match[str]) -> tuple[int, int]:
    """Without a quotation mark in front, or the next sentence's first word behind."""
    start = match.end() - len(match[0].lstrip("'"))
    glued = _GLUED_SENTENCE.search(match[0])
    return start, match.start() + glued.end(1) if glued else match.end()
