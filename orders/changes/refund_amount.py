"""What a change refunds, or costs more. None means that the figures do not say, so staff settle it."""

from collections.abc import Mapping
from decimal import Decimal

from orders import money
from orders.changes.items import items_by_sku
from orders.changes.obstacles import check_change
from orders.money import ZERO
from orders.types import SHIPPED, Change, Item, Order, Product, Terms


def price(order: Order, change: Change, products: Mapping[str, Product]) -> Terms:
    """The change with its money, if it can be made. `products` holds the old and new variants of a swap."""
    check_change(order, change, products)
    amount, extra = _refund_and_extra(order, change, products)
    if amount and not _can_promise(order, amount):
        amount = None
    details = {name: getattr(change, name) for name in Change.model_fields}
    return Terms(**details, amount=amount, extra=extra, currency=order.currency)


def _can_promise(order: Order, amount: Decimal) -> bool:
    left = money.refundable(order)
    if left is None or amount > left:
        return False
    return not money.is_unsettled(order)


def _refund_and_extra(order: Order, change: Change, products: Mapping[str, Product]) -> tuple[Decimal | None, Decimal]:
    if change.kind == "cancel":
        refund = None if order.status in SHIPPED else money.refundable(order)
        return refund, ZERO
    if change.kind in ("change_address", "problem"):
        return ZERO, ZERO
    balance = _balance(order, change, products)
    if balance is None:
        return None, ZERO
    difference = money.rounded(abs(balance), order.currency)
    if balance < 0:
        return ZERO, difference
    if difference and order.status == "unpaid":  # nothing to give back: the shop must change what it asks for
        return None, ZERO
    return difference, ZERO


def _balance(order: Order, change: Change, products: Mapping[str, Product]) -> Decimal | None:
    """What the change's lines give back together; negative where they cost more."""
    items = items_by_sku(order)
    paid = money.paid_per_sku(order)
    balance = ZERO
    for line in change.items:
        item = items[line.sku]
        back = paid_for_one(item, paid)
        if line.new_sku:
            back = swap_difference(order, item, back, products[line.sku], products[line.new_sku])
        if back is None:
            return None
        balance += back * line.quantity
    return balance


def paid_for_one(item: Item, paid_per_sku: Mapping[str, Decimal] | None) -> Decimal | None:
    return None if paid_per_sku is None else paid_per_sku[item.sku] / item.quantity


def swap_difference(order: Order, item: Item, paid: Decimal | None, old: Product, new: Product) -> Decimal | None:
    """What one unit's swap gives back; negative where it costs more."""
    if new.price is None:
        return None
    if new.price in (old.price, item.price):
        return ZERO
    if paid is None or not item.price:
        return None
    if new.currency not in (None, order.currency):
        return None
    difference = item.price - new.price
    if difference > 0:
        return difference * paid / item.price  # with the discount that the shopper had
    return difference
