"""Finding a person's details in what anybody wrote, and taking them out."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from backoffice.privacy.spellings import LETTER, Spellings, plain
from languages.words import Topic
from orders.types import ERASED, OrderData, ShipTo

_words = Topic("personal_details")
_ORDER_WORD = rf"(?P<lead>{_words.either('ORDER')}{_words.either('IS')}?[ :]*)#? ?|# ?"
_CODE_START = rf"(?<!{LETTER})(?<![\d$€£¥])(?<!\d[.-])"  # not in a word, a price, a date or a phone
_CODE_END = rf"(?!{LETTER}|\d|[.-]\d| ?{_words.either('AMOUNT_UNIT')})"
# In stored JSON. Ids and times only look like numbers, and somebody else's parcel must still reach its new address.
_LEFT_ALONE = re.compile(r"(?:.*_)?(?:id|at|digest)|reference|timestamp|choice|new_address")
_PROSE = {"", "text", "label", "value", "asked", "reason", "note"}
_EVERYDAY_NAMES = set(_words.words("EVERYDAY_NAMES"))


def spellings_of(orders: Iterable[OrderData], places: Iterable[ShipTo] = ()) -> Spellings:
    found = Spellings()
    places = list(places)
    for order in orders:
        buyer = order.customer
        places += [order.ship_to, ShipTo(name=buyer.name, phone=buyer.phone)]
        found.add_order_number(order.number)
        found.add_code(buyer.id or "")
        if buyer.email and "@" in buyer.email:
            found.add_email(buyer.email)
        for parcel in order.shipments:
            found.add_code(parcel.tracking_number or "")
    for place in places:
        found.add_name(place.name or "")
        found.add_phone(place.phone or "")
        found.add_address(place.address or "")
    return found


class Mentions:
    """Each method takes a text, or any JSON value."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = spellings

    @cached_property
    def _sure(self) -> list[re.Pattern[str]]:
        spellings = self.spellings
        patterns = sorted(spellings.sure)
        if spellings.numbers:
            patterns.append(rf"(?:{_ORDER_WORD})(?:{'|'.join(sorted(spellings.numbers))})(?!{LETTER}|\d|[.-]\d)")
        if spellings.codes:
            patterns.append(f"{_CODE_START}(?:{'|'.join(sorted(spellings.codes))}){_CODE_END}")
        return [re.compile(pattern) for pattern in patterns]

    @cached_property
    def _hints(self) -> list[re.Pattern[str]]:
        """Not inside an email address, which is somebody else's if it is still there."""
        return [re.compile(rf"(?<!@){hint}(?![a-z0-9._-]{{0,64}}@)") for hint in self.spellings.hints]

    def are_in(self, value: Any) -> bool:
        texts = map(plain, _texts(value))
        return any(pattern.search(text) for text in texts for pattern in self._sure)

    def scrub(self, value: Any, key: str = "") -> Any:
        """For what is known to mention them: here a first name alone goes too."""
        if isinstance(value, dict):
            return {
                name: each if _LEFT_ALONE.fullmatch(name) else self.scrub(each, name) for name, each in value.items()
            }
        if isinstance(value, list | tuple):
            return [self.scrub(each, key) for each in value]
        return self._scrub_text(value, with_hints=key in _PROSE) if isinstance(value, str) else value

    def _scrub_text(self, text: str, *, with_hints: bool) -> str:
        searched = plain(text)
        origins = [at for at, character in enumerate(text) for _ in plain(character)]
        spans = [_span(match) for pattern in self._sure for match in pattern.finditer(searched)]
        hints = self._hints if with_hints else ()
        for pattern in hints:
            for match in pattern.finditer(searched):
                if match[0] not in _EVERYDAY_NAMES or text[origins[match.start()]].isupper():
                    spans.append(match.span())
        origins.append(len(text))
        return _without(text, [(origins[start], origins[end]) for start, end in spans])


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([each for name, each in value.items() if not _LEFT_ALONE.fullmatch(name)])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)


def _span(match: re.Match[str]) -> tuple[int, int]:
    """The word "order" stays."""
    lead = match.groupdict().get("lead") or ""
    return match.start() + len(lead), match.end()


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    """Spans that touch or overlap become one mark."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if start > done or not pieces:
            pieces += [text[done:start], ERASED]
        done = max(done, end)
    return "".join([*pieces, text[done:]])
