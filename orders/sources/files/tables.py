"""Finding the table in a sheet, and reading its rows through a layout."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.utils.translation import gettext as _

from common.text import storable
from orders.sources.files.cells import Spelling
from orders.sources.files.faults import BadValue, Faults, Unreadable, row_of
from orders.sources.files.input_file import Sheet
from orders.sources.files.layout import Layout, Reading, Row, Values, word_key
from orders.sources.files.mappings import Choices, Layouts
from orders.sources.files.presets import PRESETS

_ROWS_SEARCHED = 30  # for the header, below any title
_MOST_COLUMNS = 5000


class UnknownLayout(Unreadable):
    """The columns need a mapping."""

    def __init__(self, file: str, header: list[str], examples: list[list[str]]) -> None:
        message = _(
            "%(file)s: These columns fit no known layout: %(columns)s. "
            "Say what they hold on the upload page, or with --map."
        )
        super().__init__(message % {"file": file, "columns": ", ".join(filter(None, header))[:1000]})
        self.header = header
        self.examples = examples


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header_at: int
    header: list[str]
    examples: list[list[str]]
    layout: Layout
    choices: Choices

    @cached_property
    def fields(self) -> set[str]:
        return set(self.layout.mapping(self.header).values())

    def read(self, spelling: Spelling, faults: Faults, tick: Callable[[], None]) -> Iterator[tuple[int, Values | None]]:
        """Each row's number with what it says, or with None where it is a draft or the like."""
        try:
            reading = Reading(self.layout, self.header, spelling)
        except BadValue as fault:
            faults.add(row_of(self.sheet.name, self.header_at), fault)
            return
        if self.layout.parent_keys:
            self._find_parents(reading, tick)
        for number, cells in self._rows(faults):
            try:
                yield number, Row(reading, cells).values()
            except BadValue as fault:
                faults.add(row_of(self.sheet.name, number), fault)

    def _find_parents(self, reading: Reading, tick: Callable[[], None]) -> None:
        """In a pass of its own, because a sorted sheet may have a variant above its product."""
        for _number, cells in self._rows(None):
            row = Row(reading, cells)
            tick()
            try:
                for key in self.layout.parent_keys(row) if self.layout.parent_keys else ():
                    reading.parents.setdefault(key, row)
            except BadValue:  # the next pass reports it
                continue

    def _rows(self, faults: Faults | None) -> Iterator[tuple[int, list[str]]]:
        width = len(self.header)
        whole = 0
        short = 0
        last = 0
        last_is_short = False
        for number, cells in islice(enumerate(self.sheet.rows(width), 1), self.header_at, None):
            if not any(map(str.strip, cells)) or cells == self.header:
                continue
            if faults and any(map(str.strip, cells[width:])):
                advice = _("The row has more cells than the header. Is there a separator inside a value?")
                faults.add(row_of(self.sheet.name, number), BadValue(advice))
                continue
            last = number
            last_is_short = len(cells) < width
            whole = whole + (not last_is_short)
            short = short + last_is_short
            yield number, cells + [""] * (width - len(cells))
        # Some exports leave out empty cells at the end of a row, but then not of the last row alone.
        if faults and whole and short == 1 and last_is_short and not self.layout.parent_keys:
            faults.add(row_of(self.sheet.name, last), BadValue(_("The last row is cut short. Is the file complete?")))


def find_tables(sheets: list[Sheet], layouts: Layouts) -> list[Table]:
    """A text holds one table. A workbook may hold one on each sheet, beside sheets of other things."""
    tops = [(sheet, [row[:_MOST_COLUMNS] for row in islice(sheet.rows(None), _ROWS_SEARCHED)]) for sheet in sheets]
    tables = [table for sheet, top in tops if (table := _table(sheet, top, layouts))]
    if tables:
        return tables[:1] if sheets[0].is_text else tables
    rows = [(sheet, top, at) for sheet, top in tops for at in range(len(top))]
    if not rows:
        raise Unreadable(_("The file is empty."))
    for sheet, top, at in rows:
        if other := next((one for one in PRESETS if one.kind != layouts.kind and one.fits(top[at])), None):
            holds = _("This file holds orders, not products.")
            if other.kind == "products":
                holds = _("This file holds products, not orders.")
            raise Unreadable(f"{sheet.name}: {holds}")
    sheet, top, at = max(rows, key=lambda row: _likeness_to_a_header(row[1][row[2]]))
    raise UnknownLayout(sheet.name, [storable(name).strip() for name in top[at]], top[at + 1 :])


def _table(sheet: Sheet, top: list[list[str]], layouts: Layouts) -> Table | None:
    for at, row in enumerate(top, 1):
        if found := layouts.find(row):
            return Table(sheet, at, row, top[at:], *found)
    return None


def _likeness_to_a_header(row: list[str]) -> int:
    """A header has many different names, and no numbers."""
    keys = {word_key(cell[:100]) for cell in row} - {""}
    return len(keys) - 2 * sum(key.isdigit() for key in keys)
