"""The one way in for orders and products, whether from a file, a push, a webhook or the shop's order service."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence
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
from orders.keys import email_key, phone_key
from orders.signals import about_to_store
from orders.sources import merging, reconciling
from orders.sources.incoming import StockLevel
from orders.types import OrderData, Product, Source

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


def source_of(own: bool | None) -> Source | None:
    """From the `own` of an import or a push, which may be left out."""
    if own is None:
        return None
    return "own" if own else "copy"


def store_orders(
    orders: Iterable[OrderData],
    source: Source | None = None,
    *,
    source_if_new: Source = "copy",
    on_commit: OnCommit | None = None,
) -> Counts:
    """Insert or update. Each batch commits alone, and storing it again changes nothing.

    Without a `source`, a known order keeps the one that it has.
    """
    about_to_store.send(None)
    return _in_batches(orders, lambda batch: _OrderBatch(batch, source, source_if_new).store(), on_commit)


def store_products(products: Iterable[Product], *, on_commit: OnCommit | None = None) -> Counts:
    about_to_store.send(None)
    return _in_batches(products, _store_products, on_commit)


def store_stock(levels: Sequence[StockLevel]) -> Counts:
    about_to_store.send(None)
    return correct_stock(levels)


def correct_stock(levels: Sequence[StockLevel]) -> Counts:
    """Of products that are already known, so it brings in no shop's data. If one is not known, nothing is stored."""
    skus = {level.sku for level in levels}
    if unknown := sorted(skus - set(models.Product.objects.filter(sku__in=skus).values_list("sku", flat=True))):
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
    def __init__(self, orders: Sequence[OrderData], source: Source | None, source_if_new: Source) -> None:
        self.orders = orders
        self.source = source
        self.source_if_new = source_if_new
        self.now = timezone.now()
        self.counts = Counts()
        locked = models.Order.objects.select_for_update().filter(number__in=[order.number for order in orders])
        self.rows = {row.number: row for row in locked.order_by("number")}
        self.unsaved: dict[str, models.Order] = {}
        self.held: list[tuple[OrderData, datetime]] = []

    def store(self) -> Counts:
        for order in erased.kept_out(self.orders, self.rows):
            stated = self.now if self.source == "remote" and not order.as_of else _believable(order.as_of, self.now)
            incoming = order if stated == order.as_of else order.model_copy(update={"as_of": stated})
            if row := self.rows.get(order.number):
                self._update(row, incoming)
            else:
                self.counts.created += 1
                self.rows[order.number] = row = models.Order(source=self.source_if_new)
                self._hold(row, incoming.model_copy(), incoming)
        # Writers that take their rows in one order cannot deadlock.
        _save([self.unsaved[number] for number in sorted(self.unsaved)], "number")
        _remember_customers(self.held)
        return self.counts

    def _update(self, row: models.Order, incoming: OrderData) -> None:
        stored, asked = row.data, reconciling.asked_of(row) if row.has_requests else []
        said = merging.merged(reconciling.as_the_shop_knew(stored, asked), incoming, row.dated_at)
        if said is None:
            self.counts.older += 1
            self._hand_over(row)
            return
        order = reconciling.protected(stored, said, incoming.as_of, asked)
        is_same = _same(order, stored) and self.source in (None, row.source)
        version = row.version
        self._hold(row, order, incoming)
        if is_same:
            self.counts.unchanged += 1
            if self.source == "remote":  # every turn reads it afresh, and must not make the others run again
                row.version = version
        else:
            self.counts.updated += 1
        if asked:
            self.unsaved.pop(row.number).save()
            reconciling.settle(stored, said, incoming.model_fields_set, asked)
            row.refresh_from_db()

    def _hand_over(self, row: models.Order) -> None:
        """Who owns an order is the shop's choice, and holds even where it comes with old data."""
        if self.source in ("own", "copy") and self.source != row.source:
            row.source = self.source
            row.version += 1
            self.unsaved[row.number] = row

    def _hold(self, row: models.Order, order: OrderData, incoming: OrderData) -> None:
        if "status" in incoming.model_fields_set:  # a file of items alone does not make the status any fresher
            order.as_of = incoming.as_of or self.now
        row.hold(order)
        row.source = self.source or row.source
        row.dated_at = incoming.as_of or row.dated_at
        self.unsaved[row.number] = row
        self.held.append((order, row.placed_at))
        self.counts.without_contact += not (row.email_key or row.phone_key or phone_key(order.ship_to.phone))


def _same(one: BaseModel, other: BaseModel) -> bool:
    """By value alone: `==` also asks whether they are of one class."""
    return one.model_dump() == other.model_dump()


def _believable(stated: datetime | None, now: datetime) -> datetime | None:
    """A time in the future would shut out every later update."""
    return stated if stated and stated <= now + _CLOCK_SKEW else None


def _remember_customers(orders: Sequence[tuple[OrderData, datetime]]) -> None:
    keyed = [(key, order.customer, at) for order, at in orders if (key := models.Customer.key_of(order.customer))]
    rows = models.Customer.objects.in_bulk([key for key, _, _ in keyed])
    changed = {}
    for key, customer, placed_at in keyed:
        row = rows.get(key) or rows.setdefault(key, models.Customer(key=key, ordered_at=placed_at))
        known = (row.name, row.email, row.phone, row.tags, row.ordered_at)
        if row.ordered_at and placed_at < row.ordered_at:
            continue
        row.shop_id, row.name, row.ordered_at = customer.id or "", customer.name or row.name, placed_at
        row.email, row.phone, row.tags = customer.email or row.email, customer.phone or row.phone, customer.tags
        if row._state.adding or known != (row.name, row.email, row.phone, row.tags, row.ordered_at):
            row.email_key, row.phone_key = email_key(row.email), phone_key(row.phone)
            changed[key] = row
    insert_many([changed[key] for key in sorted(changed)], or_update_by="key")


def _store_products(products: Sequence[Product]) -> Counts:
    locked = models.Product.objects.select_for_update().filter(sku__in=[product.sku for product in products])
    rows = {row.sku: row for row in locked.order_by("sku")}
    counts, now, unsaved = Counts(), timezone.now(), {}
    for incoming in products:
        stated = _believable(incoming.as_of, now)
        if (row := rows.get(incoming.sku)) is None:
            counts.created += 1
            row = rows[incoming.sku] = models.Product()
            product = incoming.model_copy(update={"as_of": stated or now})
        elif stated and (stored := row.data).as_of and stated < stored.as_of:
            counts.older += 1
            continue
        else:
            product = _updated_product(row.data, incoming, stated or now, counts)
        row.hold(product)
        unsaved[row.sku] = row
    _save(unsaved.values(), "sku")
    return counts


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
    insert_many([row for row in rows if row.pk is not None], or_update_by=unique)
    insert_many([row for row in rows if row.pk is None])
