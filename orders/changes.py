"""What can be done to an order at all, what it costs, and what the order looks like afterwards.

No rule of the shop's can override anything here. Nothing here touches the database.
"""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from common.errors import Refused
from orders import money
from orders.money import ZERO
from orders.types import (
    CLOSED,
    SENT_BACK,
    SHIPPED,
    Change,
    Item,
    Kind,
    Line,
    Order,
    OrderData,
    Product,
    Refund,
    Request,
    RequestStatus,
    Terms,
)

SWAPS = ("change_order", "exchange")
BEFORE_SHIPPING = ("cancel", "change_address", "change_order")

OBSTACLES = {
    "closed": "The order is already cancelled or refunded.",
    "not_shipped": "The order has not shipped yet. Cancel or change it instead.",
    "already_requested": "A request that covers this is already open.",
    "already_returned": "Those items have already been returned, exchanged or refunded.",
    "invalid_items": "Name items of this order, each once, and no more than were bought.",
    "invalid_variant": "Give each item a new_sku that is another variant of the same product.",
    "out_of_stock": "That variant is out of stock.",
    "nothing_to_change": "Give a recipient, phone or address that differs from the order's.",
}


def obstacle(code: str) -> Refused:
    return Refused(code, OBSTACLES[code])


def items_by_sku(order: OrderData) -> dict[str, Item]:
    """The order's items, with lines of one SKU counted together."""
    items: dict[str, Item] = {}
    for item in order.items:
        if earlier := items.get(item.sku):
            items[item.sku] = earlier.model_copy(update={"quantity": earlier.quantity + item.quantity})
        elif item.quantity:
            items[item.sku] = item
    return items


def available(order: Order, kind: Kind) -> dict[str, int]:
    """How many of each item a new request of this kind can still cover."""
    used: Counter[str] = Counter()
    for request in order.requests:
        if _uses_up(request, kind):
            used.update({line.sku: line.quantity for line in request.items})
    if kind != "problem" and order.refunds:
        for refund in money.not_for(order.requests, order):
            used += Counter(refund.skus) | _paid_back(order, [refund])
        # The shop may have refunded more than a return asked. What it gave back for a swap covers no item.
        used |= _paid_back(order, money.not_for([one for one in order.requests if one.kind in SWAPS], order))
    return {sku: left for sku, item in items_by_sku(order).items() if (left := item.quantity - used[sku]) > 0}


def _paid_back(order: Order, refunds: list[Refund]) -> Counter[str]:
    """A refund names its items but not how many. Its amount tells."""
    items, paid = items_by_sku(order), money.paid_per_sku(order) or {}
    units: Counter[str] = Counter()
    for refund in refunds:
        skus = set(refund.skus) & set(items) & set(paid)
        if worth := sum((paid[sku] for sku in skus), ZERO):
            units.update({sku: int(round(items[sku].quantity * refund.amount / worth, 2)) for sku in skus})
    return units


def _uses_up(request: Request, kind: Kind) -> bool:
    if kind == "problem":
        return request.kind == "problem" and request.is_open
    if request.kind == "change_order":
        return request.status == "pending"
    return request.stands and request.kind in SENT_BACK


def check_order(order: Order, kind: Kind) -> None:
    """Raise if no change of this kind can be made to the order, whatever its details."""
    if order.status in CLOSED:
        raise obstacle("closed")
    waiting = {request.kind for request in order.requests if request.status == "pending"}
    cancelling = any(request.kind == "cancel" and request.is_open for request in order.requests)
    if (cancelling and kind != "problem") or (kind == "change_address" and kind in waiting):
        raise obstacle("already_requested")
    if kind not in BEFORE_SHIPPING and order.status not in SHIPPED:
        raise obstacle("not_shipped")
    if kind not in ("cancel", "change_address") and order.items and not available(order, kind):
        raise obstacle("already_returned" if kind in SENT_BACK else "already_requested")


def price(order: Order, change: Change, products: Mapping[str, Product]) -> Terms:
    """The change with its money. `products` holds the old and new variants of a swap."""
    check_order(order, change.kind)
    _check_details(order, change, products)
    amount, extra = _money(order, change, products)
    left = money.refundable(order)
    if amount and (left is None or amount > left or money.is_unsettled(order)):
        amount = None
    details = {name: getattr(change, name) for name in Change.model_fields}
    return Terms(**details, amount=amount, extra=extra, currency=order.currency)


def _check_details(order: Order, change: Change, products: Mapping[str, Product]) -> None:
    if change.kind == "change_address" and not alters_ship_to(order, change):
        raise obstacle("nothing_to_change")
    if change.kind in ("cancel", "change_address"):
        if change.items:
            raise Refused("invalid_items", "This change applies to the whole order: leave out the items.")
        return
    if not change.items and any(other.kind == change.kind and other.is_open for other in order.requests):
        raise obstacle("already_requested")
    bought, left = items_by_sku(order), available(order, change.kind)
    skus = [line.sku for line in change.items]
    if (not skus and change.kind != "problem") or len(set(skus)) < len(skus):
        raise obstacle("invalid_items")
    for line in change.items:
        if line.sku not in bought or line.quantity > bought[line.sku].quantity:
            raise obstacle("invalid_items")
        if line.quantity > left.get(line.sku, 0):
            raise obstacle("already_returned" if change.kind in SENT_BACK else "already_requested")
        if (change.kind in SWAPS) != bool(line.new_sku) or (line.new_sku and not _is_variant(line, change, products)):
            raise obstacle("invalid_variant")
    for sku, wanted in stock_needed(change).items():
        if (stock := products[sku].stock) is not None and stock < wanted:
            raise obstacle("out_of_stock")


def alters_ship_to(order: Order, change: Change) -> bool:
    return any(value and value != getattr(order.ship_to, part) for part, value in change.new_address or ())


def _is_variant(line: Line, change: Change, products: Mapping[str, Product]) -> bool:
    old, new = products.get(line.sku), products.get(line.new_sku or "")
    if old is None or new is None:
        return False
    if old.sku == new.sku:
        return change.kind == "exchange"  # a like-for-like replacement
    return bool(old.product) and old.product == new.product


def stock_needed(change: Change) -> Counter[str]:
    needed: Counter[str] = Counter()
    for line in change.items:
        if line.new_sku:
            needed[line.new_sku] += line.quantity
    return needed


def _money(order: Order, change: Change, products: Mapping[str, Product]) -> tuple[Decimal | None, Decimal]:
    """What is refunded, and what is still to pay."""
    if change.kind == "cancel":
        return (None if order.status in SHIPPED else money.refundable(order)), ZERO
    if change.kind in ("change_address", "problem"):
        return ZERO, ZERO
    items, paid = items_by_sku(order), money.paid_per_sku(order)
    balance = ZERO
    for line in change.items:
        item = items[line.sku]
        each = None if paid is None else paid[line.sku] / item.quantity
        back = _swap_difference(order, item, each, products[line.sku], products[line.new_sku]) if line.new_sku else each
        if back is None:
            return None, ZERO
        balance += back * line.quantity
    difference = money.rounded(abs(balance), order.currency)
    if balance < 0:
        return ZERO, difference
    # An unpaid order has nothing to give back, and the shop must change what it asks for.
    return (None if difference and order.status == "unpaid" else difference), ZERO


def _swap_difference(order: Order, item: Item, paid: Decimal | None, old: Product, new: Product) -> Decimal | None:
    """What one unit's swap gives back; negative where it costs more."""
    if new.price is not None and new.price in (old.price, item.price):
        return ZERO
    if new.price is None or not item.price or paid is None or new.currency not in (None, order.currency):
        return None
    difference = item.price - new.price
    return difference * paid / item.price if difference > 0 else difference


def can_make(order: Order, kind: Kind) -> bool:
    """Whether Shopclerk can change the order, itself or through the order service."""
    return order.can_make(kind)


def needs_a_person(order: Order, terms: Terms, products: Mapping[str, Product]) -> bool:
    """Whether staff must decide, whatever the shop's rules allow."""
    return (
        not can_make(order, terms.kind)
        or terms.kind == "problem"
        or terms.problem is not None
        or terms.amount is None
        or (terms.kind in BEFORE_SHIPPING and order.status in SHIPPED)
        or any(products[sku].stock is None for sku in stock_needed(terms))
    )


def status_once_approved(terms: Terms) -> RequestStatus:
    """Approved, while the shop still has something to do: take goods back, send others, refund or collect."""
    return "done" if terms.kind in BEFORE_SHIPPING and not terms.amount and not terms.extra else "approved"


def can_undo(request: Request) -> bool:
    """Whether it can still be declined: an order that was changed is not changed back."""
    if request.is_being_sent:
        return False
    return request.status == "pending" or (request.status == "approved" and request.kind not in BEFORE_SHIPPING)


def can_withdraw(request: Request) -> bool:
    """What the order service has, or may have, only staff can take back there."""
    return can_undo(request) and request.sending not in ("made", "unknown")


def carried_out(order: Order, terms: Terms, products: Mapping[str, Product]) -> Order:
    """The order after the change. Returns, exchanges and problems leave it as it is."""
    after = order.model_copy(deep=True)
    if terms.kind == "cancel":
        after.status = "cancelled"
    elif terms.kind == "change_address" and terms.new_address:
        parts = {part: value for part, value in terms.new_address.model_dump().items() if value}
        after.ship_to = after.ship_to.model_copy(update=parts)
    elif terms.kind == "change_order":
        _swap_items(after, terms, products)
    return after


def _swap_items(order: Order, terms: Terms, products: Mapping[str, Product]) -> None:
    paid, items, currency = money.paid_per_sku(order), items_by_sku(order), order.currency
    new_items = []
    for line in terms.items:
        item, new = items[line.sku], products[line.new_sku or ""]
        each = None if paid is None else paid[line.sku] / item.quantity
        back = _swap_difference(order, item, each, products[line.sku], new)
        cost = None if each is None or back is None else money.kept_on_a_line((each - back) * line.quantity, currency)
        update = {"sku": new.sku, "name": new.name, "options": new.options, "quantity": line.quantity, "paid": cost}
        new_items.append(item.model_copy(update=update | ({"price": new.price} if back != 0 else {})))
    swapped = {line.sku: line.quantity for line in terms.items}
    kept = []
    for sku, item in items.items():
        if left := item.quantity - swapped.get(sku, 0):
            cost = item.paid if paid is None else money.kept_on_a_line(paid[sku] * left / item.quantity, currency)
            kept.append(item.model_copy(update={"quantity": left, "paid": cost}))
    order.items = kept + new_items
    if order.total is not None:
        order.total += terms.extra
