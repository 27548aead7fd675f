"""The only code that changes an order for a shopper: lock it, check again, change it, log it, in one transaction."""

from dataclasses import asdict, dataclass
from decimal import Decimal

from django.db.models import F, Q
from django.utils import timezone

from common.database.transactions import Stale, writing
from common.errors import Refused
from orders import models, money, queries
from orders.changes import results
from orders.changes.approval import can_undo, can_withdraw, status_once_approved
from orders.changes.refund_amount import price
from orders.changes.stock import StockMoves, moves_when_undone
from orders.signals import request_changed
from orders.types import BEFORE_SHIPPING, ERASED, Order, OrderData, Product, Request, RequestStatus, Sending, Terms

SENDING_ACTIONS: dict[Sending, str] = {
    "made": "made",
    "refused": "refused",
    "unsent": "not_sent",
    "unknown": "outcome_unknown",
}


@dataclass(frozen=True)
class Audit:
    """What the log keeps about a step, besides the order before and after."""

    actor: str
    asked_by: str = ""
    shown: str = ""
    rule: str = ""
    release: int | None = None
    note: str = ""


def confirm(order: Order, request: Request, audit: Audit, conversation_id: str = "") -> None:
    """Record a confirmed request, and carry it out unless it is pending or is for the order service to make.

    `order` is the order as the rules saw it. If it or the stock has changed since, this raises `Stale`.
    """
    with writing():
        row = _lock(order.number)
        if row.version != order.version:
            raise Stale
        result = results.confirmed(order, request, _products(request), timezone.now())
        _move_stock(result.stock_moves)
        stored = models.Request(order=row, conversation_id=conversation_id)
        stored.hold(result.request)
        stored.save(force_insert=True)
        _finish(row, result.order, stored, "confirmed", audit)


def approve(request_id: str, audit: Audit, amount: Decimal | None = None) -> Request:
    """`amount` settles a refund that code could not compute, or overrides one that it did."""
    with writing():
        step = _Step(request_id)
        order = step.order
        request = step.request
        if request.status in ("approved", "done"):
            return request
        step.require("pending")
        if request.new_address and request.new_address.address == ERASED:
            raise Refused("erased", "The customer was erased, and the new address with them. Decline it.")
        if request.kind in BEFORE_SHIPPING and order.status in ("shipped", "delivered"):
            raise Refused("overtaken", "The order has shipped since this was asked. Decline it, or mark it done.")
        products = _products(request)
        request.amount = _approved_amount(order, request, products, amount)
        request.note = audit.note
        if not order.is_own:
            request.sending = "queued" if order.can_make(request.kind) else None
            return step.save("approved", "approved", audit)
        result = results.carried_out(order, request, products, timezone.now())
        _move_stock(result.stock_moves)
        status = "approved" if request.amount is None else status_once_approved(request)
        return step.save(status, "approved", audit, result.order)


def _approved_amount(
    order: Order, request: Request, products: dict[str, Product], amount: Decimal | None
) -> Decimal | None:
    """Checks the request again, as if it were new."""
    others = [other for other in order.requests if other.id != request.id]
    without_it = order.model_copy(update={"requests": others})
    terms = price(without_it, request, products)
    if amount is None:
        # A cancellation gives back what is paid by now. Any other request keeps the sum that was read back.
        is_priced_anew = request.amount is None or request.kind == "cancel"
        amount = terms.amount if is_priced_anew else request.amount
    left = money.refundable(without_it)
    if amount and left is not None and amount > left:
        raise Refused("exceeds_paid", f"At most {left} is left to refund on this order.")
    return amount


def decline(request_id: str, audit: Audit) -> Request:
    with writing():
        step = _Step(request_id)
        if step.request.status == "declined":
            return step.request
        step.undo()
        step.request.note = audit.note
        return step.save("declined", "declined", audit)


def withdraw(request_id: str, audit: Audit) -> Request:
    with writing():
        step = _Step(request_id)
        if step.request.status == "withdrawn":
            return step.request
        if can_undo(step.request) and not can_withdraw(step.request):
            raise Refused("already_sent", "The shop's order service may have acted on it. Only staff can take it back.")
        step.undo()
        return step.save("withdrawn", "withdrawn", audit)


def call_off(request_id: str, audit: Audit) -> None:
    """Withdraw a request that can no longer be carried out, at whatever step it is."""
    with writing():
        step = _Step(request_id)
        if step.request.is_being_sent:
            step.request.sending = "unknown" if step.request.sending == "sent" else None
        step.save("withdrawn", "withdrawn", audit)


def mark_done(request_id: str, audit: Audit, *, on_record: bool = False) -> Request:
    """`on_record` means that the shop's data already shows the change, so nothing is left to approve."""
    with writing():
        step = _Step(request_id)
        if step.request.status == "done":
            return step.request
        changes_the_order = step.order.is_own and step.request.kind != "problem" and not on_record
        if step.request.status == "pending" and changes_the_order:
            raise Refused("not_approved", "Approve the request first: that is what changes the order.")
        step.require("pending", "approved")
        step.require_at_rest()
        step.request.note = audit.note
        return step.save("done", "done", audit)


def mark_overtaken(request_id: str, audit: Audit) -> None:
    """Report, once, that the order shipped without the change. What becomes of the request is for staff to say."""
    with writing():
        step = _Step(request_id)
        if not step.stored.log.filter(action="overtaken").exists():
            step.save(step.request.status, "overtaken", audit)


def add_tracking(request_id: str, tracking_number: str, audit: Audit) -> Request:
    with writing():
        step = _Step(request_id)
        step.require("pending", "approved")
        step.request.tracking_number = tracking_number
        return step.save(step.request.status, "tracking_added", audit)


def mark_sent(request_id: str) -> bool:
    """True for the one caller who may now send the request to the order service."""
    with writing():
        step = _Step(request_id)
        if step.request.sending != "queued":
            return False
        step.stored.hold(step.request.model_copy(update={"sending": "sent"}))
        step.stored.save()
        return True


def finish_sending(request_id: str, result: Sending, audit: Audit) -> None:
    """Record, once, what the order service did. Only "made" can follow "unknown" or "unsent".

    A worker that took over a lost lease may give up on a request that the first worker is still sending.
    """
    with writing():
        step = _Step(request_id)
        order = step.order
        request = step.request
        was_given_up = request.status == "pending" and request.sending in ("unknown", "unsent")
        is_found_out = was_given_up and result == "made"
        if not request.is_being_sent and not is_found_out:
            return
        request.sending = result
        status = _status_after(result, order, request)
        step.save(status, SENDING_ACTIONS[result], audit, _as_made(step) if result == "made" else None)


def _status_after(result: Sending, order: Order, request: Request) -> RequestStatus:
    if result != "made":
        return "declined" if result == "refused" else "pending"
    owed = request.model_copy(update={"amount": money.still_owed(request, order)})
    return "approved" if request.amount is None else status_once_approved(owed)


def _as_made(step: "_Step") -> Order:
    """Where the order could not be read since the change, what is stored must not go on denying it."""
    before = OrderData.model_validate_json(step.stored.log.order_by("pk").values_list("before", flat=True)[0])
    part = {"items", "ship_to", "status"}
    if step.order.model_dump(include=part) != before.model_dump(include=part):
        return step.order
    return results.changed_order(step.order, step.request, _products(step.request))


class _Step:
    """One step in the life of a stored request, with its order locked."""

    def __init__(self, request_id: str) -> None:
        found = models.Request.objects.filter(id=request_id.replace("\x00", "")).select_related("order").first()
        if found is None:
            raise Refused("not_found", "There is no such request.", 404)
        self.stored = found
        self.row = _lock(found.order.number)
        order = queries.order(self.row.number)
        assert order is not None
        self.order = order
        self.request = next(request for request in order.requests if request.id == found.id).model_copy()

    def require(self, *statuses: RequestStatus) -> None:
        if self.request.status not in statuses:
            raise Refused("already_decided", f"The request is already {self.request.status}.")

    def require_at_rest(self) -> None:
        if self.request.is_being_sent:
            raise Refused("being_sent", "The request is on its way to the order service. Try again in a moment.")

    def undo(self) -> None:
        self.require_at_rest()
        if not can_undo(self.request):
            raise Refused("already_decided", f"The request is already {self.request.status}.")
        _move_stock(moves_when_undone(self.order, self.request))

    def save(self, status: RequestStatus, action: str, audit: Audit, after: Order | None = None) -> Request:
        self.request.status = status
        self.stored.hold(self.request)
        self.stored.save()
        _finish(self.row, after or self.order, self.stored, action, audit)
        return self.request


def _lock(number: str) -> models.Order:
    return models.Order.objects.select_for_update().get(number=number)


def _products(terms: Terms) -> dict[str, Product]:
    return queries.products(terms.swapped_skus) if terms.swapped_skus else {}


def _move_stock(moves: StockMoves) -> None:
    """Raises `Stale` if somebody else has taken what is needed."""
    for sku, by in sorted(moves.items()):
        product = models.Product.objects.filter(sku=sku)
        if by < 0:
            product = product.filter(Q(stock__isnull=True) | Q(stock__gte=-by))
        is_moved = product.update(stock=F("stock") + by)
        if by < 0 and not is_moved:
            raise Stale


def _finish(row: models.Order, after: Order, stored: models.Request, action: str, audit: Audit) -> None:
    document_before = row.document
    row.hold(after)
    row.has_requests = True
    row.save()
    models.LogEntry.objects.create(
        request=stored, action=action, before=document_before, after=row.document, **asdict(audit)
    )
    request_changed.send(None, order=after, request=stored.data, action=action, conversation_id=stored.conversation_id)
