"""Orders named by description: "the mug", "yesterday's unshipped one", "my last order"."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta

from assistant.understanding.entities.names import NameIndex
from common.text import fold
from orders.types import SHIPPED, UNSHIPPED, Order

_STATUSES = [
    (re.compile(pattern), statuses)
    for pattern, statuses in (
        (r"\bunpaid\b|(?:未|没|待)(?:付款|支付|付钱)的", ("unpaid",)),
        (
            r"\bunshipped\b|\b(?:that|which) (?:has|is)(?:n't| not) (?:been )?(?:shipped|sent)|(?:未|没有?|待)发货?的",
            UNSHIPPED,
        ),
        (
            r"\bthe delivered\b|\b(?:that|which) (?:was delivered|arrived|came)|(?<!没)(?:收到|签收|到货)的那",
            ("delivered",),
        ),
        (r"\bthe shipped\b|\b(?:that|which) (?:has |was |already )*shipped|已经?发货?的", SHIPPED),
        (r"\bthe cancell?ed\b|取消[了掉]?的那", ("cancelled",)),
    )
]
_DAYS_AGO = {"today": 0, "this morning": 0, "今天": 0, "yesterday": 1, "last night": 1, "昨天": 1, "昨晚": 1, "前天": 2}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"({'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b"
_WHEN = (
    rf"{'|'.join([*_DAYS_AGO, *_WEEKDAYS])}|last week|上周|上个?星期|\d{{1,3}} days ago|\d{{1,3}}天前"
    rf"|{_MONTH} \d\d?\b|\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}|\d\d?月\d\d?[日号]"
)
# A day describes an order only beside a word of buying: "will it come today?" describes none.
_PLACED = re.compile(
    rf"(?:\b(?:from|placed|ordered|bought|made)\b(?: \w+){{0,3}}? |^(?:the )?(?:one )?)(?P<a>{_WHEN})(?!.*[到发送])"
    rf"|(?P<b>{_WHEN})(?:'s|s? (?:order|one)|[上下中]?午?晚?上?(?:刚|在你们家)?(?:的|那|下|买|拍|订))"
)
_LATEST = re.compile(
    r"\b(?:last|latest|newest|(?:most )?recent) (?:order|one|purchase)|\bjust (?:placed|ordered|bought)"
    r"|最[近新后]的?(?:那|一|订单|买|下)|刚刚?才?(?:下|买|拍)"
)
_OLDEST = re.compile(r"\b(?:oldest|earliest|older|earlier) (?:order|one)|最早")


def described(text: str, orders: Sequence[Order], now: datetime) -> list[Order] | None:
    """Those of `orders` (newest first) that fit, or None if the text describes none. `now` is in the shop's zone."""
    folded = fold(text)
    tests: list[Callable[[Order], bool]] = []
    names = set(NameIndex({item.name for order in orders for item in order.items}).best(folded))
    if names:
        tests.append(lambda order: any(item.name in names for item in order.items))
    if statuses := next((statuses for pattern, statuses in _STATUSES if pattern.search(folded)), None):
        tests.append(lambda order: order.status in statuses)
    if placed := _PLACED.search(folded):
        first, last = _days(placed["a"] or placed["b"], now.date())
        tests.append(
            lambda order: bool(order.placed_at and first <= order.placed_at.astimezone(now.tzinfo).date() <= last)
        )
    fitting = [order for order in orders if all(test(order) for test in tests)]
    if _LATEST.search(folded):
        return fitting[:1]
    if _OLDEST.search(folded):
        return fitting[-1:]
    return fitting if tests else None


def _days(words: str, today: date) -> tuple[date, date]:
    digits = [int(part) for part in re.findall(r"\d+", words)]
    month = re.search(_MONTH, words)
    if words in _DAYS_AGO:
        ago = _DAYS_AGO[words]
    elif words in _WEEKDAYS:
        ago = (today.weekday() - _WEEKDAYS.index(words)) % 7
    elif not digits:  # last week
        monday = today - timedelta(days=today.weekday() + 7)
        return monday, monday + timedelta(days=6)
    elif month or "月" in words:
        wanted = (_MONTHS.index(month[1]) + 1 if month else digits[0], digits[-1])
        days = ((today - timedelta(days=ago), ago) for ago in range(366))
        ago = next((ago for day, ago in days if (day.month, day.day) == wanted), -1)
    else:
        ago = digits[0]
    day = today - timedelta(days=ago)
    return day, day
