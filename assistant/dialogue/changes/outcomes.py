"""The words for what has become of a request, just after its yes or a decision by staff."""

from assistant.dialogue.context import Context
from assistant.dialogue.facts import change_facts
from orders.types import BEFORE_SHIPPING, SENT_BACK, Order, Request
from workflows.facts import Phrase

_NOT_MADE_BY_THE_SERVICE = (("pending", "unsent"), ("pending", "unknown"), ("declined", "refused"))


def outcome_words(context: Context, order: Order, request: Request) -> list[Phrase]:
    products = context.shop.products(request.swapped_skus)
    facts = change_facts(order, request, products, context.now)
    return [Phrase(f"outcome.{name}", facts) for name in _outcomes(order, request)]


def _outcomes(order: Order, request: Request) -> list[str]:
    if request.is_being_sent:
        return ["sending"]
    if request.sending and (request.status, request.sending) in _NOT_MADE_BY_THE_SERVICE:
        return [request.sending]
    if request.status == "pending":
        return [_why_it_waits(order, request)]
    if request.status in ("declined", "withdrawn"):
        return [request.status]
    if _is_for_staff_to_make(order, request):
        return ["approved"]
    names: list[str] = [request.kind]
    if request.kind in SENT_BACK:
        names.append("send_back")
    if request.amount or request.extra:
        names.append("money")
    return names


def _why_it_waits(order: Order, request: Request) -> str:
    if not request.verified:
        return "unverified"
    return "pending" if order.can_make(request.kind) else "copy"


def _is_for_staff_to_make(order: Order, request: Request) -> bool:
    is_made = order.is_own or request.sending == "made"
    return request.kind in BEFORE_SHIPPING and request.status == "approved" and not is_made
