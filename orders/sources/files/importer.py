"""An import: read and check every file to its end, and only then store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import pydantic_core
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from common.errors import Refused
from orders.sources.files.cells import Spelling
from orders.sources.files.faults import BadValue, Faults, Unreadable
from orders.sources.files.fields import Kind
from orders.sources.files.input_file import File
from orders.sources.files.layout import Values
from orders.sources.files.mappings import Choices, Layouts
from orders.sources.files.outages import OUTAGES, Stopped
from orders.sources.files.presets import UNREAD_NOTE
from orders.sources.files.records import OrderUpdate, Origin, ProductUpdate, Records, product_key
from orders.sources.files.source import file_source
from orders.sources.files.spool import Entry, Spool
from orders.sources.files.tables import Table, find_tables
from orders.sources.incoming import IncomingOrder
from orders.sources.stored_times import keep_stored_times
from orders.sources.storing import Counts, store_orders, store_products

type Stage = Literal["reading", "checking", "storing"]
type Progress = Callable[[Stage, int, int], None]  # how much of the stage is done, and of how much


class Options(BaseModel):
    """What is said for one import. Whatever is left out stays as it was."""

    own: bool | None = None
    zone: str | None = None  # of times that have none
    as_of: datetime | None = None  # when the file was exported, for records that do not say
    choices: Choices = Choices()


class Import:
    def __init__(self, kind: Kind, options: Options, progress: Progress = lambda *_: None) -> None:
        self.kind = kind
        self.options = options
        self.progress = progress
        self.faults = Faults()
        self.origins: list[Origin] = []
        self.skipped = 0
        self.checked = 0
        self.stored = 0
        self._with_a_note = 0
        self._cut_short = False
        self._encodings: dict[str, str] = {}

    def run(self, files: Sequence[File], *, dry: bool = False) -> Counts:
        """Raises `Unreadable`, before anything is stored, if any of the files has a fault. An outage is `Stopped`."""
        try:
            with self._read(files) as spool:
                self._check(spool)
                if dry:
                    return Counts(unchanged=self.checked)
                counts = self._store(spool)
            self._remember()
        except OUTAGES as error:
            raise Stopped(error, self.stored, self.checked) from error
        return counts

    def preview(self, files: Sequence[File], rows: int) -> list[Any]:
        """The records in the first rows of each file."""
        records = []
        with self._read(files, rows) as spool, suppress(Unreadable):  # too many faults to go on
            for record in self._records(spool):
                records.append(record)
        if not self._cut_short:  # else what seems to be missing may be further down
            self.faults.raise_any()
        return records

    def summary(self, counts: Counts) -> list[str]:
        totals = _("Orders: %(created)d new, %(updated)d updated, %(unchanged)d unchanged.")
        if self.kind == "products":
            totals = _("Products: %(created)d new, %(updated)d updated, %(unchanged)d unchanged.")
        notes = {
            _("Left as they were, because what is stored is newer: %(count)d."): counts.older,
            _("With a note that the shopper sees: %(count)d."): self._with_a_note,
            _("Without an email or a phone, so that guests cannot look them up: %(count)d."): counts.without_contact,
            _("Rows passed over as drafts, images or parents of variants: %(count)d."): self.skipped,
        }
        recoded = _("%(file)s was read as %(encoding)s. If names look wrong, save it as UTF-8 and import it again.")
        return [
            totals % vars(counts),
            *(note % {"count": count} for note, count in notes.items() if count),
            *(recoded % {"file": file, "encoding": encoding} for file, encoding in self._encodings.items()),
            *self.remarks(),
        ]

    def remarks(self) -> list[str]:
        """What is done without being asked for this time."""
        remarks = []
        if self.options.own is None and self._new_orders_are_own:
            remarks.append(_("New orders are own orders, as was chosen for the last file of this kind."))
        zone = _("%(file)s: Times that name no zone are in %(zone)s, as was chosen for the last file of this kind.")
        note = _("%(file)s: The column “note” is left out. If it is meant for shoppers, name it “shopper_note”.")
        for origin in self.origins:
            if origin.choices.zone and not self.options.zone:
                remarks.append(zone % {"file": origin.name, "zone": origin.choices.zone})
            if origin.has(UNREAD_NOTE):
                remarks.append(note % {"file": origin.name})
        return remarks

    @cached_property
    def _layouts(self) -> Layouts:
        told = {"own": self.options.own, "zone": self.options.zone or ""}
        return Layouts(self.kind, self.options.choices.model_copy(update=told))

    @property
    def _new_orders_are_own(self) -> bool:
        remembered = {origin.choices.own for origin in self.origins if not origin.lacks("status")}
        return remembered == {True}

    def _check(self, spool: Spool) -> None:
        for record in self._records(spool):
            self.checked += 1
            if self.kind == "orders" and record.note:
                self._with_a_note += 1
            spool.keep(record.model_dump_json(exclude_unset=True))
        self.faults.raise_any()

    def _store(self, spool: Spool) -> Counts:
        try:
            if self.kind == "products":
                return store_products(map(ProductUpdate.model_validate_json, spool.kept()), on_commit=self._committed)
            return store_orders(
                map(OrderUpdate.model_validate_json, spool.kept()),
                file_source(self.options.own, new_orders_are_own=self._new_orders_are_own),
                on_commit=self._committed,
            )
        except Refused as refusal:
            raise Unreadable(refusal.message) from None

    def _committed(self, count: int) -> None:
        self.stored += count
        self.progress("storing", self.stored, self.checked)

    def _remember(self) -> None:
        for origin in self.origins:
            if table := origin.table:
                self._layouts.remember(origin.name, table.header, table.layout, table.choices)
            else:
                self._layouts.remember_native()

    @contextmanager
    def _read(self, files: Sequence[File], limit: int | None = None) -> Iterator[Spool]:
        with closing(Spool()) as spool:
            size = sum(file.size for file in files)
            for file in files:
                self._read_file(file, spool, limit, lambda: self.progress("reading", _position(files), size))
                if file.is_in_a_code_page:
                    self._encodings[file.name] = file.encoding
            self.faults.raise_any()
            yield spool

    def _read_file(self, file: File, spool: Spool, limit: int | None, tick: Callable[[], None]) -> None:
        if file.is_json:
            self.origins.append(Origin(file.name, self._layouts.native()))
            self._spool(islice(self._json_lines(file), limit), spool, tick)
            return
        with file.sheets() as sheets:
            for table in find_tables(sheets, self._layouts):
                file.prefer_encoding(table.choices.encoding)
                self.origins.append(Origin(table.sheet.name, table.choices, table))
                with timezone.override(table.choices.zone or None):
                    self._read_table(table, spool, limit, tick)

    def _read_table(self, table: Table, spool: Spool, limit: int | None, tick: Callable[[], None]) -> None:
        spelling = Spelling(table.choices.decimal_mark, table.choices.date_order)
        skipped = self.skipped
        rows = self._spool(islice(table.read(spelling, self.faults, tick), limit), spool, tick)
        self._cut_short |= rows == limit
        if rows != limit and not self.faults.found and spelling.needs_second_reading():
            spool.forget(len(self.origins) - 1)
            self.skipped = skipped
            self._spool(table.read(spelling, self.faults, tick), spool, tick)

    def _json_lines(self, file: File) -> Iterator[tuple[int, Values]]:
        for number, line in enumerate(file.lines(), 1):
            if number == 1 and (line.lstrip().startswith("[") or line.strip() == "{"):
                advice = _("Each line must be one JSON object, with no list around them.")
                raise Unreadable(f"{file.name}: {advice}")
            try:
                if line.strip():
                    yield number, _json_object(line)
            except BadValue as fault:
                self.faults.add(self.origins[-1].place(number), fault)

    def _spool(self, rows: Iterator[tuple[int, Values | None]], spool: Spool, tick: Callable[[], None]) -> int:
        seen = 0
        for number, values in rows:
            seen += 1
            tick()
            if values is None:
                self.skipped += 1
            elif self.kind == "orders" and values.get("number") in (None, ""):
                self.faults.add(self.origins[-1].place(number), BadValue(_("The order number is missing.")))
            else:
                key = str(values["number"]).strip() if self.kind == "orders" else product_key(values)
                spool.add(key, Entry(len(self.origins) - 1, number, values))
        return seen

    def _records(self, spool: Spool) -> Iterator[Any]:
        records = Records(self.origins, self.options.as_of)
        total = spool.count()
        for done, group in enumerate(spool.groups(), 1):
            try:
                yield from self._orders(records, group) if self.kind == "orders" else records.products(group)
            except BadValue as fault:
                self.faults.add(records.place, fault)
            self.progress("checking", done, total)

    def _orders(self, records: Records, group: list[Entry]) -> list[IncomingOrder]:
        orders = records.orders(group)
        if not self.options.zone:
            for order in orders:
                keep_stored_times(order)
        return orders


def _position(files: Sequence[File]) -> int:
    return sum(file.position for file in files)


def _json_object(line: str) -> Values:
    if "\ufffd" in line:
        raise BadValue(_("Some characters are not in the file's encoding. Save it as UTF-8, or use --encoding."))
    try:
        value = pydantic_core.from_json(line.rstrip(), cache_strings="keys")
    except ValueError as error:
        reason = str(error).replace(" line 1 ", " ")
        raise BadValue(_("This is not one JSON object on one line: %(reason)s.") % {"reason": reason}) from None
    if not isinstance(value, dict):
        raise BadValue(_("Each line must be one JSON object, with no list around them."))
    return value
