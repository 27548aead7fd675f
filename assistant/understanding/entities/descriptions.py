"""Orders named by description: "the mug", "yesterday's unshipped one", "my last order"."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta

from assistant.understanding.entities.names import NameIndex
from common.text import fold
from languages.words import Topic, captured
from orders.types import SHIPPED, UNSHIPPED, Order

_words = Topic("descriptions")

_STATUS_WORDS = _words.patterns("STATUSES")
# The first that the text names counts.
_STATUSES = {
    "unpaid": ("unpaid",),
    "unshipped": UNSHIPPED,
    "delivered": ("delivered",),
    "shipped": SHIPPED,
    "cancelled": ("cancelled",),
}
_DAYS_AGO: dict[str, int] = _words.table("DAYS_AGO")
_WEEKDAYS: dict[str, int] = _words.table("WEEKDAYS")
_MONTHS: dict[str, int] = _words.table("MONTHS")
_MONTH = _words.pattern("MONTH")
_DATE = _words.pattern("DATE")
_LAST_WEEK = _words.pattern("LAST_WEEK")
_LATEST = _words.pattern("LATEST")
_OLDEST = _words.pattern("OLDEST")
_WHEN = "|".join([*_DAYS_AGO, *_WEEKDAYS, _LAST_WEEK.pattern, _words.either("SOME_DAYS_AGO"), _DATE.pattern])
# A day describes an order only beside a word of buying: "will it come today?" describes none.
_PLACED = re.compile(
    rf"{_words.either('PLACED_BEFORE')}(?P<after>{_WHEN})(?!.*{_words.either('DELIVERY')})"
    rf"|(?P<before>{_WHEN}){_words.either('PLACED_AFTER')}"
)


def described(text: str, orders: Sequence[Order], now: datetime) -> list[Order] | None:
    """Those of `orders` (newest first) that fit, or None if the text describes none. `now` is in the shop's zone."""
    folded = fold(text)
    tests: list[Callable[[Order], bool]] = []
    names = set(NameIndex({item.name for order in orders for item in order.items}).best(folded))
    if names:
        tests.append(lambda order: any(item.name in names for item in order.items))
    if statuses := _statuses(folded):
        tests.append(lambda order: order.status in statuses)
    if placed := _PLACED.search(folded):
        first, last = _days(placed["after"] or placed["before"], now.date())
        tests.append(
            lambda order: bool(order.placed_at and first <= order.placed_at.astimezone(now.tzinfo).date() <= last)
        )
    fitting = [order for order in orders if all(test(order) for test in tests)]
    if _LATEST.search(folded):
        return fitting[:1]
    if _OLDEST.search(folded):
        return fitting[-1:]
    return fitting if tests else None


def _statuses(folded: str) -> Sequence[str]:
    for name, statuses in _STATUSES.items():
        if _STATUS_WORDS[name].search(folded):
            return statuses
    return ()


def _days(words: str, today: date) -> tuple[date, date]:
    if _LAST_WEEK.fullmatch(words):
        monday = today - timedelta(days=today.weekday() + 7)
        return monday, monday + timedelta(days=6)
    digits = [int(part) for part in re.findall(r"\d+", words)]
    if words in _DAYS_AGO:
        ago = _DAYS_AGO[words]
    elif words in _WEEKDAYS:
        ago = (today.weekday() - _WEEKDAYS[words]) % 7
    elif _DATE.fullmatch(words):
        named = _MONTH.search(words)
        month = _MONTHS[captured(named)] if named else digits[0]
        days = ((today - timedelta(days=ago), ago) for ago in range(366))
        ago = next((ago for day, ago in days if (day.month, day.day) == (month, digits[-1])), -1)
    else:
        ago = digits[0]
    day = today - timedelta(days=ago)
    return day, day
