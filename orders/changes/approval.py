"""When staff must decide a request, what approval makes of it, and when it can be taken back."""

from collections.abc import Mapping

from orders.changes.stock import stock_needed
from orders.types import BEFORE_SHIPPING, SHIPPED, Order, Product, Request, RequestStatus, Terms


def needs_a_person(order: Order, terms: Terms, products: Mapping[str, Product]) -> bool:
    """Whether staff must decide, whatever the shop's rules allow."""
    return (
        not order.can_make(terms.kind)
        or terms.kind == "problem"
        or terms.problem is not None
        or terms.amount is None
        or (terms.kind in BEFORE_SHIPPING and order.status in SHIPPED)
        or any(products[sku].stock is None for sku in stock_needed(terms))
    )


def status_once_approved(terms: Terms) -> RequestStatus:
    """Approved, while the shop still has something to do: take goods back, send others, refund or collect."""
    moves_money = terms.amount or terms.extra
    if terms.kind in BEFORE_SHIPPING and not moves_money:
        return "done"
    return "approved"


def can_undo(request: Request) -> bool:
    """Whether it can still be declined: an order that was changed is not changed back."""
    if request.is_being_sent:
        return False
    if request.status == "approved":
        return request.kind not in BEFORE_SHIPPING
    return request.status == "pending"


def can_withdraw(request: Request) -> bool:
    """What the order service has, or may have, only staff can take back there."""
    return can_undo(request) and request.sending not in ("made", "unknown")
