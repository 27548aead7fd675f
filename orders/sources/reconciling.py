"""What new data means for the requests on an order: it never undoes one, and it may close or overtake one."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from orders import actions, models, money
from orders.changes.items import items_by_sku
from orders.changes.stock import stock_needed
from orders.lookup_keys import number_key, same_phone
from orders.types import CLOSED, SHIPPED, UNSHIPPED, Order, OrderData, Refund, Request, ShipTo

_AUDIT = actions.Audit(actor="the shop's data")
_PART = {"cancel": "status", "change_address": "ship_to", "change_order": "items"}


@dataclass(frozen=True)
class Asked:
    """A request that stands, with the order as it was when the shopper confirmed."""

    request: Request
    before: OrderData
    made_at: datetime | None  # when Shopclerk itself changed the order for it

    def unchanged_in(self, order: OrderData) -> bool:
        """Whether the part that the shopper wanted changed still reads as it did."""
        if self.request.kind == "change_address":
            return _parts(order.ship_to, self.request) == _parts(self.before.ship_to, self.request)
        if self.request.kind == "change_order":
            return _quantities(order) == _quantities(self.before)
        return order.status not in CLOSED

    def is_shown_in(self, order: OrderData) -> bool:
        """Whether the order reads as the shopper wanted. A return or an exchange leaves no mark on it."""
        request = self.request
        if request.kind not in _PART or self.unchanged_in(order):
            return False
        if request.kind == "change_address":
            return _has_address(order.ship_to, request.new_address or ShipTo())
        if request.kind == "change_order":
            return stock_needed(request) <= _quantities(order) - _quantities(self.before)
        return True


def asked_of(row: models.Order) -> list[Asked]:
    asked = []
    for stored in row.requests.order_by("created_at").prefetch_related("log"):
        request = stored.data
        log = sorted(stored.log.all(), key=lambda entry: entry.pk)
        # The job that sends a request to the order service is the one to say what became of it.
        if request.stands and not request.is_being_sent and log and log[0].before:
            made_at = next((entry.at for entry in log if entry.before != entry.after or entry.action == "made"), None)
            asked.append(Asked(request, OrderData.model_validate_json(log[0].before), made_at))
    return asked


def as_the_shop_knew(stored: OrderData, asked: list[Asked]) -> OrderData:
    """A cancellation that Shopclerk made is no sign that a file which lacks it is old."""
    for one in asked:
        if one.request.kind == "cancel" and one.made_at and stored.status == "cancelled":
            return stored.model_copy(update={"status": one.before.status})
    return stored


def protected(stored: OrderData, said: OrderData, as_of: datetime | None, asked: list[Asked]) -> OrderData:
    """`said`, less whatever would undo a change that was made. `as_of` is the time that the source stated."""
    order = said.model_copy()
    for one in asked:
        kind = one.request.kind
        if kind not in _PART or one.request.status == "pending" or one.unchanged_in(stored):
            continue
        predates = one.made_at is not None and (as_of is None or as_of <= one.made_at)
        if kind == "cancel":
            if said.status in UNSHIPPED:  # a parcel that left is a fact, which overtakes the request
                order.status = stored.status
        elif predates or one.unchanged_in(said):
            if kind == "change_address":
                order.ship_to = stored.ship_to
            else:
                order.items = stored.items
                order.total = stored.total
    return order


def settle(stored: OrderData, said: OrderData, given: set[str], asked: list[Asked]) -> None:
    """Close the requests that `said` shows carried out, and report those that it overtook."""
    claimed: list[Refund] = []
    for one in asked:
        refunded = _refunded(one, said, claimed)
        if _overtaken(one, stored, said, given):
            actions.mark_overtaken(one.request.id, _AUDIT)
        elif (one.request.status, one.request.sending) == ("pending", "unknown") and one.is_shown_in(said):
            actions.finish_sending(one.request.id, "made", _AUDIT)
        elif one.request.is_open and _carried_out(one, said, refunded):
            actions.mark_done(one.request.id, _AUDIT, on_record=True)


def _overtaken(one: Asked, stored: OrderData, said: OrderData, given: set[str]) -> bool:
    request = one.request
    gone = SHIPPED if request.kind == "cancel" else ("shipped", "delivered")
    if request.kind not in _PART or said.status not in gone or said.status in (stored.status, one.before.status):
        return False
    if one.before.status in ("shipped", "delivered"):  # the shopper knew
        return False
    # Once staff have acted, data that is silent on the part says nothing against them.
    return one.unchanged_in(said) and (request.status == "pending" or _PART[request.kind] in given)


def _carried_out(one: Asked, said: OrderData, refunded: bool) -> bool:
    request = one.request
    if request.kind == "return" or (request.kind in _PART and one.made_at):  # only the money was still to come
        return refunded and not request.extra
    return one.is_shown_in(said)


def _refunded(one: Asked, said: OrderData, claimed: list[Refund]) -> bool:
    """Whether refunds that came since answer the request. Each answers one request only, and joins `claimed`."""
    since = list(said.refunds)
    for refund in claimed:
        if refund in since:
            since.remove(refund)
    owed = one.request.amount or money.ZERO
    found = False
    for refund in money.refunds_for(one.request, Order(number=said.number, status=said.status, refunds=since)):
        if owed > 0 or not found:
            claimed.append(refund)
            owed = owed - refund.amount
            found = True
    return said.status == "refunded" or (found and owed <= 0)


def _has_address(actual: ShipTo, wanted: ShipTo) -> bool:
    """The shop may write it with other punctuation, and add a postcode or the country."""
    return (
        number_key(actual.address or "").startswith(number_key(wanted.address or ""))
        and (not wanted.name or number_key(wanted.name) == number_key(actual.name or ""))
        and (not wanted.phone or same_phone(wanted.phone, actual.phone))
    )


def _parts(ship_to: ShipTo, request: Request) -> list[str]:
    wanted = request.new_address.model_dump() if request.new_address else {}
    return [number_key(getattr(ship_to, part) or "") for part, value in wanted.items() if value]


def _quantities(order: OrderData) -> Counter[str]:
    return Counter({sku: item.quantity for sku, item in items_by_sku(order).items()})
