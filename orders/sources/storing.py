"""The one way in for orders and products, whether from a file, a push, a webhook or the shop's order service."""

import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from itertools import batched

from django.db import IntegrityError
from django.db.models import Model
from django.utils import timezone
from pydantic import BaseModel

from common.database.sql import insert_many
from common.database.transactions import writing
from common.errors import Refused
from orders import erased, models
from orders.lookup_keys import phone_key
from orders.signals import about_to_store
from orders.sources import live, merging, reconciling
from orders.sources.customers import remember_customers
from orders.sources.incoming import StockLevel
from orders.sources.source import OrderSource
from orders.types import OrderData, Product

_BATCH = 100  # holds SQLite's one writer for some 20 ms
_PAUSE = 0.002  # between batches, for a turn that waits to write
_CLOCK_SKEW = timedelta(minutes=5)


@dataclass
class Counts:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    older: int = 0  # left as they were, because what is stored is newer
    without_contact: int = 0  # orders that a guest cannot look up

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


type OnCommit = Callable[[int], None]  # given how many records the batch had


def store_orders(
    orders: Iterable[OrderData],
    source: OrderSource,
    *,
    platform_ids: Mapping[str, int | str] | None = None,
    on_commit: OnCommit | None = None,
) -> Counts:
    """Insert or update. Each batch commits alone, and storing it again changes nothing.

    `platform_ids` are the source's own ids, by order number.
    """
    about_to_store.send(None)

    def store(batch: Sequence[OrderData]) -> Counts:
        return _OrderBatch(batch, source, platform_ids or {}).store()

    return _in_batches(orders, store, on_commit)


def store_products(products: Iterable[Product], *, on_commit: OnCommit | None = None) -> Counts:
    about_to_store.send(None)
    return _in_batches(products, _store_products, on_commit)


def store_stock(levels: Sequence[StockLevel]) -> Counts:
    about_to_store.send(None)
    return correct_stock(levels)


def correct_stock(levels: Sequence[StockLevel]) -> Counts:
    """Of products that are already known, so it brings in no shop's data. If one is not known, nothing is stored."""
    skus = {level.sku for level in levels}
    known = models.Product.objects.filter(sku__in=skus).values_list("sku", flat=True)
    if unknown := sorted(skus - set(known)):
        raise Refused("not_found", f"Send these as products first: {', '.join(unknown[:20])}.", 404)
    given = {"sku", "stock", "as_of"}
    products = (Product.model_construct(given, name="", **level.model_dump()) for level in levels)
    return _in_batches(products, _store_products)


def _in_batches[T](
    values: Iterable[T], store: Callable[[Sequence[T]], Counts], on_commit: OnCommit | None = None
) -> Counts:
    counts = Counts()
    for index, batch in enumerate(batched(values, _BATCH, strict=False)):
        if index:
            time.sleep(_PAUSE)
        counts += _committed(batch, store)
        if on_commit:
            on_commit(len(batch))
    return counts


def _committed[T](batch: Sequence[T], store: Callable[[Sequence[T]], Counts], retries: int = 3) -> Counts:
    try:
        with writing():
            return store(batch)
    except IntegrityError:  # PostgreSQL: another writer inserted one of them first, so now there is a row to lock
        if not retries:
            raise
        return _committed(batch, store, retries - 1)


class _OrderBatch:
    def __init__(self, orders: Sequence[OrderData], source: OrderSource, platform_ids: Mapping[str, int | str]) -> None:
        self.source = source
        self.platform_ids = platform_ids
        self.now = timezone.now()
        self.counts = Counts()
        locked = models.Order.objects.select_for_update().filter(number__in=[order.number for order in orders])
        rows = list(locked.order_by("number"))
        left_alone = {row.number for row in rows if not source.may_update(row.owner)}
        self.orders = [order for order in orders if order.number not in left_alone]
        self.rows = {row.number: row for row in rows}
        self.unsaved: dict[str, models.Order] = {}
        self.held: list[tuple[OrderData, datetime]] = []

    def store(self) -> Counts:
        for order in erased.kept_out(self.orders, self.rows):
            incoming = self._dated(order)
            if row := self.rows.get(order.number):
                self._update(row, incoming)
            else:
                self._create(incoming)
        # Writers that take their rows in one order cannot deadlock.
        _save([self.unsaved[number] for number in sorted(self.unsaved)], "number")
        remember_customers(self.held)
        return self.counts

    def _dated(self, order: OrderData) -> OrderData:
        stated = _believable(order.as_of, self.now)
        if self.source.is_live and not order.as_of:
            stated = self.now
        if stated == order.as_of:
            return order
        return order.model_copy(update={"as_of": stated})

    def _create(self, incoming: OrderData) -> None:
        row = models.Order(number=incoming.number, source=self.source.owner or self.source.owner_if_new)
        self.rows[row.number] = row
        self.counts.created += 1
        self._keep_platform_id(row)
        self._hold(row, incoming.model_copy(), incoming)

    def _update(self, row: models.Order, incoming: OrderData) -> None:
        # The owner and the id hold even where they come with old data.
        has_new_owner = self._hand_over(row)
        self._keep_platform_id(row)
        stored = row.data
        asked = reconciling.asked_of(row) if row.has_requests else []
        said = merging.merged(reconciling.as_the_shop_knew(stored, asked), incoming, row.dated_at)
        if said is None:
            self.counts.older += 1
            return
        order = reconciling.protected(stored, said, incoming.as_of, asked)
        is_updated = has_new_owner or not _same(order, stored)
        version = row.version
        self._hold(row, order, incoming)
        if is_updated:
            self.counts.updated += 1
        else:
            self.counts.unchanged += 1
            if self.source.is_live:  # every turn reads it afresh, and must not make the others run again
                row.version = version
        if asked:
            self.unsaved.pop(row.number).save()
            reconciling.settle(stored, said, incoming.model_fields_set, asked)
            row.refresh_from_db()

    def _hand_over(self, row: models.Order) -> bool:
        """Says whether the order has another owner now."""
        is_shop_connected = row.is_live and live.connected_source() is not None
        owner = self.source.next_owner(row.owner, is_shop_connected=is_shop_connected)
        if owner == row.owner:
            return False
        row.source = owner
        row.version += 1
        self.unsaved[row.number] = row
        return True

    def _keep_platform_id(self, row: models.Order) -> None:
        if given := self.platform_ids.get(row.number):
            row.platform_id = self.source.platform_id(given)
            self.unsaved[row.number] = row

    def _hold(self, row: models.Order, order: OrderData, incoming: OrderData) -> None:
        if "status" in incoming.model_fields_set:  # a file of items alone does not make the status any fresher
            order.as_of = incoming.as_of or self.now
        row.hold(order)
        row.dated_at = incoming.as_of or row.dated_at
        self.unsaved[row.number] = row
        self.held.append((order, row.placed_at))
        has_contact = row.email_key or row.phone_key or phone_key(order.ship_to.phone)
        if not has_contact:
            self.counts.without_contact += 1


def _same(one: BaseModel, other: BaseModel) -> bool:
    """By value alone: `==` also asks whether they are of one class."""
    return one.model_dump() == other.model_dump()


def _believable(stated: datetime | None, now: datetime) -> datetime | None:
    """A time in the future would shut out every later update."""
    return stated if stated and stated <= now + _CLOCK_SKEW else None


def _store_products(products: Sequence[Product]) -> Counts:
    locked = models.Product.objects.select_for_update().filter(sku__in=[product.sku for product in products])
    rows = {row.sku: row for row in locked.order_by("sku")}
    counts = Counts()
    now = timezone.now()
    unsaved = {}
    for incoming in products:
        stated = _believable(incoming.as_of, now)
        row = rows.get(incoming.sku)
        if row is None:
            counts.created += 1
            row = rows[incoming.sku] = models.Product()
            product = incoming.model_copy(update={"as_of": stated or now})
        elif stated and _is_newer(row.data, stated):
            counts.older += 1
            continue
        else:
            product = _updated_product(row.data, incoming, stated or now, counts)
        row.hold(product)
        unsaved[row.sku] = row
    _save(unsaved.values(), "sku")
    return counts


def _is_newer(stored: Product, stated: datetime) -> bool:
    return stored.as_of is not None and stated < stored.as_of


def _updated_product(stored: Product, incoming: Product, as_of: datetime, counts: Counts) -> Product:
    product = merging.overlaid(stored, incoming)
    product.as_of = stored.as_of
    if _same(product, stored):
        counts.unchanged += 1
    else:
        counts.updated += 1
    if "stock" in incoming.model_fields_set or stored.stock is None:  # "in stock" is only as fresh as the count
        product.as_of = as_of
    return product


def _save(rows: Collection[Model], unique: str) -> None:
    """A new row is a plain insert, which fails where another writer got there first."""
    # Plain SQL: 23 µs of processor time for an order, against `bulk_create`'s 54. All of its import takes some 270.
    insert_many([row for row in rows if row.pk is not None], or_update_by=unique)
    insert_many([row for row in rows if row.pk is None])
