"""Reading stored orders and products as plain values. Whether a shopper may see one is for `access` to say."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Max, Q, QuerySet

from common.database.sql import placeholders, select
from orders import models
from orders.access import Access, Shopper, access
from orders.lookup_keys import email_key, number_key, phone_key
from orders.sources import live
from orders.types import Order, Owner, Product, Request

type _Row = tuple[int, str, Owner, int, bool]
_COLUMNS = ("id", "document", "source", "version", "has_requests")


def order(number: str) -> Order | None:
    """The order with exactly this number."""
    if "\x00" in number:
        return None
    rows = models.Order.objects.filter(number=number).values_list(*_COLUMNS)
    return next(iter(_orders(list(rows))), None)


def orders_numbered(typed: Sequence[str]) -> list[Order]:
    """The orders that any of these could mean, however they were typed."""
    keys = [key for number in typed if (key := number_key(number))]
    if not keys:
        return []
    # Plain SQL, since most turns run it: 16 µs of processor time, against the ORM's 200.
    sql = f"SELECT {', '.join(_COLUMNS)} FROM orders_order WHERE number_key IN ({placeholders(keys)})"
    return _orders(select(sql, keys))


def orders_of(shopper: Shopper, limit: int, offset: int = 0) -> list[Order]:
    """The shopper's orders, newest first."""
    rows = rows_of(shopper).order_by("-placed_at", "-id").values_list(*_COLUMNS)[offset : offset + limit]
    return [order for order in _orders(list(rows)) if access(shopper, order) > Access.NONE]


def rows_of(shopper: Shopper) -> QuerySet[models.Order]:
    """Candidates only, since two phones can share a key."""
    columns = {
        "customer_id": shopper.customer_id,
        "email_key": email_key(shopper.email),
        "phone_key": phone_key(shopper.phone),
        "number__in": shopper.proven,
    }
    known = {column: value for column, value in columns.items() if value}
    return models.Order.objects.filter(Q(**known, _connector=Q.OR)) if known else models.Order.objects.none()


def history(customer_id: str | None, email: str | None) -> tuple[int, int] | None:
    """How many orders a buyer has placed, and how many returns they have asked for."""
    column = "customer_id" if customer_id else "email_key"
    value = customer_id or email_key(email)
    if not value:
        return None
    # Plain SQL, since every turn that judges a change runs it: 18 µs of processor time, against the ORM's 640.
    [(orders, returns)] = select(
        "SELECT COUNT(DISTINCT o.id), COUNT(r.id) FROM orders_order o LEFT JOIN orders_request r"
        " ON r.order_id = o.id AND r.kind = 'return' AND r.status NOT IN ('declined', 'withdrawn')"
        f" WHERE o.{column} = %s",
        [value],
    )
    return orders, returns


def _orders(rows: Sequence[_Row]) -> list[Order]:
    orders = {}
    with_requests = []
    for row_id, document, owner, version, has_requests in rows:
        order = Order.model_validate_json(document)
        order.source = owner
        order.version = version
        if order.is_live:
            order.live_changes = live.changes()
        if has_requests:
            with_requests.append(row_id)
        orders[row_id] = order
    for row_id, document in _request_documents(with_requests):
        orders[row_id].requests.append(Request.model_validate_json(document))
    return list(orders.values())


def _request_documents(order_ids: Sequence[int]) -> list[tuple[int, str]]:
    if not order_ids:
        return []
    # Plain SQL, as the other half of a turn's order query: 13 µs of processor time, against the ORM's 330.
    sql = f"SELECT order_id, document FROM orders_request WHERE order_id IN ({placeholders(order_ids)})"
    return select(f"{sql} ORDER BY created_at", order_ids)


def products(skus: Iterable[str]) -> dict[str, Product]:
    rows = models.Product.objects.filter(sku__in=[sku for sku in skus if "\x00" not in sku])
    return {row.sku: row.data for row in rows}


def variants(family: str) -> list[Product]:
    return [row.data for row in models.Product.objects.filter(family=family).order_by("id")]


def product_names() -> list[tuple[str, str]]:
    """Every product's name and family."""
    return list(models.Product.objects.values_list("name", "family").distinct())


def names_changed_at() -> datetime | None:
    changed_at: datetime | None = models.Product.objects.aggregate(at=Max("named_at"))["at"]
    return changed_at
