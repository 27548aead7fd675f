"""From the spooled entries of one order or one SKU to checked values, ready to store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from common.database.sql import select
from common.errors import explain
from orders.sources.files.faults import BadValue, line_of, row_of
from orders.sources.files.layout import Values
from orders.sources.files.mappings import Choices
from orders.sources.files.native_shapes import order_from, with_sent_items
from orders.sources.files.spool import Entry
from orders.sources.files.tables import Table
from orders.sources.incoming import IncomingOrder, IncomingProduct, generated_sku, with_sku
from orders.types import OrderData, Product, Short, Status


class OrderUpdate(OrderData):
    """A checked order. It lacks a status only where it adds to a stored one, and then the default is not written."""

    status: Status = "unpaid"


class ProductUpdate(Product):
    """A checked product, which likewise may lack its name."""

    name: Short = ""


@dataclass(frozen=True)
class Origin:
    """A table, or a file in the native format."""

    name: str
    choices: Choices
    table: Table | None = None

    def place(self, number: int) -> str:
        return row_of(self.name, number) if self.table else line_of(self.name, number)

    def lacks(self, field: str) -> bool:
        """A table of items, parcels or stock alone adds to what is already known."""
        return self.table is not None and field not in self.table.fields

    def has(self, field: str) -> bool:
        return self.table is not None and field in self.table.fields


class Records:
    """A fault that these methods raise is at `place`."""

    def __init__(self, origins: Sequence[Origin], as_of: datetime | None) -> None:
        self.origins = origins
        self._dated = {"as_of": as_of} if as_of else {}
        self._at = Entry(0, 0, {})

    @property
    def place(self) -> str:
        return self.origins[self._at.source].place(self._at.number)

    def orders(self, group: list[Entry]) -> list[IncomingOrder]:
        """One for each file that has the order. Which is the newer is for the store to say."""
        accounts = self._accounts(group, lambda rows: order_from([(row.number, row.values) for row in rows]))
        for entry in accounts:
            if self.origins[entry.source].has("note"):
                entry.values.setdefault("note", None)  # unlike other empty cells, this one takes the old text away
        additions = [entry for entry in accounts if self.origins[entry.source].lacks("status")]
        added = {name: value for entry in additions for name, value in entry.values.items() if value != {}}
        whole = [entry for entry in accounts if entry not in additions]
        if not whole:
            known = _stored_status(added["number"])
            unknown = _("This file has no statuses, and no such order is known. Import it with the file of orders.")
            return [self._addition(IncomingOrder, additions[0]._replace(values=added), "status", known, unknown)]
        joined = [entry._replace(values=entry.values | added) for entry in whole]
        return [self._valid(IncomingOrder, self._finished(entry)) for entry in joined]

    def _finished(self, entry: Entry) -> Entry:
        return entry._replace(values=with_sent_items(entry.values)) if self.origins[entry.source].table else entry

    def products(self, group: list[Entry]) -> list[IncomingProduct]:
        families = {str(entry.values.get("product")): entry for entry in group}
        if len(families) > 1 and not any(entry.values.get("sku") for entry in group):  # namesakes with no SKU
            return [
                product
                for family in families
                for product in self.products([_in_family(e) for e in group if str(e.values.get("product")) == family])
            ]
        return [self._product(entry) for entry in self._accounts(group, None)]

    def _product(self, entry: Entry) -> IncomingProduct:
        if not self.origins[entry.source].lacks("name"):
            return self._valid(IncomingProduct, entry)
        known = _stored_name(entry.values.get("sku", ""))
        unknown = _("This file has no names, and no product with this SKU is known.")
        return self._addition(IncomingProduct, entry, "name", known, unknown)

    def _accounts(self, group: list[Entry], join: Callable[[list[Entry]], Values] | None) -> list[Entry]:
        accounts = []
        for source, same_source in groupby(group, key=lambda entry: entry.source):
            entries = list(same_source)
            self._at = entries[0]
            if join and self.origins[source].table:
                accounts.append(entries[0]._replace(values=join(entries)))
            else:
                accounts += self._distinct(entries)
        return accounts

    def _distinct(self, entries: list[Entry]) -> list[Entry]:
        """A file may have the same thing twice where the two agree, or where their times say which is the newer."""
        by_time: dict[str, Entry] = {}
        for entry in entries:
            first = by_time.setdefault(str(entry.values.get("as_of")), entry)
            if first.values != entry.values:
                self._at = entry
                message = _("The same number or SKU has other values at %(place)s.")
                raise BadValue(message % {"place": self.origins[first.source].place(first.number)})
        return list(by_time.values())

    def _addition[T: BaseModel](
        self, shape: type[T], entry: Entry, required: str, known: list[tuple[str, ...]], unknown: str
    ) -> T:
        if not known:
            self._at = entry
            raise BadValue(unknown)
        record = self._valid(shape, entry._replace(values=entry.values | {required: known[0][0]}))
        record.model_fields_set.discard(required)  # the file did not give it, so it is not written
        return record

    def _valid[T: BaseModel](self, shape: type[T], entry: Entry) -> T:
        values = entry.values if entry.values.get("as_of") else entry.values | self._dated
        try:
            with timezone.override(self.origins[entry.source].choices.zone or None):
                return shape.model_validate(values)
        except ValidationError as error:
            self._at = entry
            raise BadValue(explain(error)) from None


# Plain SQL, since an import may run these for every record: 13 µs of processor time, against the ORM's 135.
def _stored_status(number: str) -> list[tuple[str, ...]]:
    return select("SELECT status FROM orders_order WHERE number = %s", [number])


def _stored_name(sku: str) -> list[tuple[str, ...]]:
    return select("SELECT name FROM orders_product WHERE sku = %s", [sku])


def _in_family(entry: Entry) -> Entry:
    values = entry.values
    return entry._replace(values=values | {"sku": generated_sku(f"{values.get('product')} {product_key(values)}")})


def product_key(values: Values) -> str:
    return str(with_sku(values)["sku"]).strip()
