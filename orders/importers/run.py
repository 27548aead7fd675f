"""An import: read and check every file to its end, and only then store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import islice
from typing import Any, Literal

import pydantic_core
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from common.errors import Refused
from orders.importers.cells import Spelling
from orders.importers.faults import BadValue, Faults, Unreadable
from orders.importers.fields import Kind
from orders.importers.files import File
from orders.importers.layout import Values
from orders.importers.mappings import Choices, Layouts
from orders.importers.records import OrderUpdate, Origin, ProductUpdate, Records, product_key
from orders.importers.spool import Entry, Spool
from orders.importers.tables import Table, find_tables
from orders.storing import Counts, source_of, store_orders, store_products

type Stage = Literal["reading", "checking", "storing"]
type Progress = Callable[[Stage, int, int], None]  # how much of the stage is done, and of how much


class Options(BaseModel):
    own: bool | None = None  # None leaves known orders as they are
    zone: str | None = None  # of times that have none; else the shop's
    as_of: datetime | None = None  # when the file was exported, for records that do not say
    choices: Choices = Choices()


class Import:
    def __init__(self, kind: Kind, options: Options, progress: Progress = lambda *_: None) -> None:
        self.kind, self.options, self.progress = kind, options, progress
        self.faults, self.skipped = Faults(), 0
        self.origins: list[Origin] = []
        self._layouts, self._cut_short = Layouts(kind, options.choices), False
        self._encodings: dict[str, str] = {}

    def run(self, files: Sequence[File], *, dry: bool = False) -> Counts:
        """Raises `Unreadable`, before anything is stored, if any of the files has a fault."""
        with self._read(files) as spool:
            checked = 0
            for record in self._records(spool):
                checked += 1
                spool.keep(record.model_dump_json(exclude_unset=True))
            self.faults.raise_any()
            if dry:
                return Counts(unchanged=checked)
            records = self._kept(spool, checked)
            source = source_of(self.options.own)
            try:
                counts = store_orders(records, source) if self.kind == "orders" else store_products(records)
            except Refused as refusal:
                raise Unreadable(refusal.message) from None
        for origin in self.origins:
            if table := origin.table:
                self._layouts.remember(origin.name, table.header, table.layout, table.choices)
        return counts

    def preview(self, files: Sequence[File], rows: int, shown: int) -> list[Any]:
        """The first records, from the first rows of each file."""
        with self._read(files, rows) as spool:
            records = list(islice(self._records(spool), shown))
        if not self._cut_short:  # else what seems to be missing may be further down
            self.faults.raise_any()
        return records

    def summary(self, counts: Counts) -> list[str]:
        totals = _("Orders: %(created)d new, %(updated)d updated, %(unchanged)d unchanged.")
        if self.kind == "products":
            totals = _("Products: %(created)d new, %(updated)d updated, %(unchanged)d unchanged.")
        notes = {
            _("Left as they were, because what is stored is newer: %(count)d."): counts.older,
            _("Without an email or a phone, so that guests cannot look them up: %(count)d."): counts.without_contact,
            _("Rows passed over as drafts, images or parents of variants: %(count)d."): self.skipped,
        }
        recoded = _("%(file)s was read as %(encoding)s. If names look wrong, save it as UTF-8 and import it again.")
        return [
            totals % vars(counts),
            *(note % {"count": count} for note, count in notes.items() if count),
            *(recoded % {"file": file, "encoding": encoding} for file, encoding in self._encodings.items()),
        ]

    @contextmanager
    def _read(self, files: Sequence[File], limit: int | None = None) -> Iterator[Spool]:
        with closing(Spool()) as spool, timezone.override(self.options.zone):
            size = sum(file.size for file in files)
            for file in files:
                self._read_file(file, spool, limit, lambda: self.progress("reading", _position(files), size))
            self.faults.raise_any()
            yield spool

    def _read_file(self, file: File, spool: Spool, limit: int | None, tick: Callable[[], None]) -> None:
        if not file.is_workbook and not file.encoding.startswith("utf"):
            self._encodings[file.name] = file.encoding
        if file.is_json:
            self.origins.append(Origin(file.name))
            self._spool(islice(self._json_lines(file), limit), spool, tick)
            return
        with file.sheets() as sheets:
            for table in find_tables(sheets, self._layouts):
                self.origins.append(Origin(table.sheet.name, table))
                self._read_table(table, spool, limit, tick)

    def _read_table(self, table: Table, spool: Spool, limit: int | None, tick: Callable[[], None]) -> None:
        spelling, skipped = Spelling(table.choices.decimal_mark, table.choices.date_order), self.skipped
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
        records, total = Records(self.origins, self.options.as_of), spool.count()
        for done, group in enumerate(spool.groups(), 1):
            try:
                yield from records.orders(group) if self.kind == "orders" else records.products(group)
            except BadValue as fault:
                self.faults.add(records.place, fault)
            self.progress("checking", done, total)

    def _kept(self, spool: Spool, total: int) -> Iterator[Any]:
        shape = OrderUpdate if self.kind == "orders" else ProductUpdate
        for done, document in enumerate(spool.kept(), 1):
            yield shape.model_validate_json(document)
            self.progress("storing", done, total)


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
