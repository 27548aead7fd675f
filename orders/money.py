"""What was paid, and what may still be paid back. None means that the order's figures do not say."""

from collections.abc import Iterable
from decimal import ROUND_DOWN, Decimal

from babel.numbers import get_currency_precision

from orders.types import Order, Refund, Request

ZERO = Decimal(0)


def paid_per_sku(order: Order) -> dict[str, Decimal] | None:
    """What each item cost the shopper after discounts, provided that the sums add up to the order's total."""
    stated = sum((item.paid for item in order.items if item.paid is not None), ZERO)
    listed = [(item.price or ZERO) * item.quantity for item in order.items]
    unstated = sum((cost for item, cost in zip(order.items, listed, strict=True) if item.paid is None), ZERO)
    if order.total is None or any(item.price is None and item.paid is None for item in order.items):
        return None
    # The part of the discount that no line accounts for is spread over the lines that state nothing.
    discount = max((order.discount or ZERO) - (sum(listed, ZERO) - unstated - stated), ZERO)
    share = 1 - min(discount / unstated, Decimal(1)) if unstated else ZERO
    paid: dict[str, Decimal] = {}
    for item, cost in zip(order.items, listed, strict=True):
        paid[item.sku] = paid.get(item.sku, ZERO) + (cost * share if item.paid is None else item.paid)
    return paid if _adds_up(order, order.total, sum(paid.values(), ZERO)) else None


def _adds_up(order: Order, total: Decimal, goods: Decimal) -> bool:
    made = [request for request in order.requests if request.status in ("approved", "done")]
    given_back = sum((request.amount or ZERO for request in made if request.kind == "change_order"), ZERO)
    rest = total - given_back - goods - (order.shipping or ZERO)
    # Tax comes on top of the prices in some countries, and is inside them in others.
    return any(abs(rest - tax) <= _smallest_coin(order.currency) for tax in (ZERO, order.tax or ZERO))


def refunds_for(request: Request, order: Order) -> list[Refund]:
    """The refunds on record that answer this request."""
    skus = {sku for line in request.items for sku in (line.sku, line.new_sku)}
    return [
        refund
        for refund in _without(order.refunds, request.refunds_before)
        if request.stands
        and (refund.at is None or refund.at >= request.created_at.replace(microsecond=0))
        and (skus & set(refund.skus) if skus and refund.skus else refund.amount == request.amount)
    ]


def not_for(requests: Iterable[Request], order: Order) -> list[Refund]:
    return _without(order.refunds, (refund for request in requests for refund in refunds_for(request, order)))


def _without(refunds: Iterable[Refund], others: Iterable[Refund]) -> list[Refund]:
    """Two refunds can look alike, so each of `others` takes away only one."""
    left = list(refunds)
    for refund in others:
        if refund in left:
            left.remove(refund)
    return left


def is_unsettled(order: Order) -> bool:
    """Whether an open request leaves it unclear what the shopper has paid in the end."""
    return any(_is_in_doubt(request) for request in order.requests if request.is_open)


def _is_in_doubt(request: Request) -> bool:
    if request.amount is None:
        return True
    # A swap that waits may never be made, and what an approved one costs more may not have been collected.
    return request.kind == "change_order" and bool(request.amount if request.status == "pending" else request.extra)


def still_owed(request: Request, order: Order) -> Decimal:
    """What the request promises, less what is on record as refunded for it."""
    if not request.stands:
        return ZERO
    return max((request.amount or ZERO) - sum((refund.amount for refund in refunds_for(request, order)), ZERO), ZERO)


def refundable(order: Order) -> Decimal | None:
    """What was paid, less the shop's own refunds and what other requests were promised."""
    if order.status == "unpaid":
        return ZERO
    if order.total is None:
        return None
    left = order.total - sum((refund.amount for refund in order.refunds), ZERO)
    unclaimed = list(order.refunds)
    for request in order.requests:
        # A refund answers one request only, even where two were promised the same sum.
        promised = request.amount or ZERO if request.stands else ZERO
        for refund in refunds_for(request, order):
            if promised > 0 and refund in unclaimed:
                unclaimed.remove(refund)
                promised -= refund.amount
        left -= max(promised, ZERO)
    return max(left, ZERO)


def rounded(amount: Decimal, currency: str | None) -> Decimal:
    """Down, so that the parts of an order never come to more than the whole."""
    return round(amount, 8).quantize(_smallest_coin(currency), ROUND_DOWN)


def kept_on_a_line(amount: Decimal, currency: str | None) -> Decimal:
    """A share of a discount keeps its fractions of a coin, so that the lines still add up."""
    whole = rounded(amount, currency)
    return whole if whole == round(amount, 8) else round(amount, 8)


def _smallest_coin(currency: str | None) -> Decimal:
    return Decimal(10) ** -(get_currency_precision(currency) if currency else 2)
