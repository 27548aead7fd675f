"""A layout says which column holds which field. Presets and a shop's own mappings are both layouts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, get_args

from django.utils.translation import gettext as _

from orders.lookup_keys import number_key
from orders.sources.files import cells
from orders.sources.files.faults import BadValue, UnknownStatus
from orders.sources.files.fields import FIELDS, OPTION_COLUMNS, Kind, Reader
from orders.types import Status

type Values = dict[str, Any]  # what one row says, by field

SKIP = "skip"  # in place of a status: a draft, which is not imported
STATUS_NAMES: tuple[str, ...] = get_args(Status.__value__)


@lru_cache(maxsize=4096)
def word_key(word: str) -> str:
    """Headers and statuses are the same whatever their capitals, spaces and punctuation."""
    return number_key(word)


def status_table(words: Mapping[str, str]) -> dict[str, str]:
    """By `word_key`. Shopclerk's own words are understood in every layout."""
    own = {name: name for name in STATUS_NAMES} | {"canceled": "cancelled"}
    return {word_key(word): status for word, status in (own | dict(words)).items()}


@dataclass(frozen=True)
class Layout:
    name: str
    kind: Kind
    columns: Mapping[str, Sequence[str]]  # by field, the first that is filled; other names are for `finish` to read
    needs: Sequence[str] = ()  # the entries of `columns` that a header must have, to be in this layout
    no_other_columns: bool = False
    statuses: Mapping[str, str] = field(default_factory=dict)
    constants: Values = field(default_factory=dict)
    blanks: Sequence[str] = ()  # what the export writes for nothing
    finish: Callable[["Row", Values], Values | None] | None = None  # what no mapping can say; None skips the row
    parent_keys: Callable[["Row"], Iterable[str]] | None = None  # the names by which other rows refer to this one

    def fits(self, header: Sequence[str]) -> bool:
        keys = {word_key(name) for name in header} - {""}
        if self.no_other_columns:
            known = {word_key(name) for headers in self.columns.values() for name in headers}
            if len(keys) < 2 or keys - known:
                return False
        return all(any(word_key(name) in keys for name in self.columns[needed]) for needed in self.needs)

    def mapping(self, header: Sequence[str]) -> dict[str, str]:
        """The entry of `columns` that each of these headers fills."""
        entries = {word_key(one): name for name, headers in self.columns.items() for one in headers}
        return {name.strip(): entries[word_key(name)] for name in header if word_key(name) in entries}


class Reading:
    """A layout laid over one header."""

    def __init__(self, layout: Layout, header: Sequence[str], spelling: cells.Spelling) -> None:
        self.layout = layout
        self.header = [name.strip() for name in header]
        self.spelling = spelling
        self.parents: dict[str, Row] = {}
        self.keys = [word_key(name) for name in header]
        self.positions = {key: at for at, key in reversed(list(enumerate(self.keys)))}
        self.places = {name: found for name, names in layout.columns.items() if (found := self._places(names))}
        known = FIELDS[layout.kind]
        plain = [name for name in self.places if name in known and name not in OPTION_COLUMNS]
        self.fields = [(name, at, known[name].read) for name in plain for at in self.places[name]]
        self.option_columns = [(name, OPTION_COLUMNS[name]) for name in self.places if name in OPTION_COLUMNS]
        self.statuses = status_table(layout.statuses)

    def _places(self, names: Sequence[str]) -> list[int]:
        for name in names:
            if self.keys.count(word_key(name)) > 1:
                raise BadValue(_("Two columns have this name. Rename or remove one."), name)
        return [self.positions[key] for name in names if (key := word_key(name)) in self.positions]


class Row:
    def __init__(self, reading: Reading, row: list[str]) -> None:
        self.reading = reading
        self.cells = row

    def has(self, name: str) -> bool:
        """Whether the file has a column for it, filled or not."""
        return name in self.reading.places

    def get(self, name: str, read: Reader = cells.text) -> Any:
        """The first filled column of this entry of the layout, else None."""
        for at in self.reading.places.get(name, ()):
            if self.cells[at] and (value := self._at(at, read)) is not None:
                return value
        return None

    def under(self, header: str, read: Reader = cells.text) -> Any:
        """By the header itself, for columns that are numbered."""
        at = self.reading.positions.get(word_key(header))
        return None if at is None else self._at(at, read)

    def column(self, name: str) -> str:
        return self.reading.header[self.reading.places[name][0]] if self.has(name) else name

    def status(self, word: str, name: str = "status") -> str:
        if status := self.reading.statuses.get(word_key(word)):
            return status
        raise UnknownStatus(word, self.column(name))

    def values(self) -> Values | None:
        """None for a row that is not to be imported."""
        reading = self.reading
        layout = self.reading.layout
        values: Values = {}
        for name, at, read in reading.fields:
            if self.cells[at] and name not in values and (value := self._at(at, read)) is not None:
                values[name] = value
        for name, target in reading.option_columns:
            chosen = {reading.header[at]: self._at(at, cells.text) for at in reading.places[name]}
            values[target] = values.get(target, {}) | {option: value for option, value in chosen.items() if value}
        if "item.name" in values and "item.quantity" not in values and self.has("item.quantity"):
            raise BadValue(_("The quantity is missing."), self.column("item.quantity"))
        finished = layout.finish(self, values) if layout.finish else values
        if finished is None:
            return None
        if "status" in finished:
            finished["status"] = self.status(finished["status"])
        return None if finished.get("status") == SKIP else layout.constants | finished

    def _at(self, at: int, read: Reader) -> Any:
        try:
            cell = cells.bare(self.cells[at])
            return read(cell, self.reading.spelling) if cell and cell not in self.reading.layout.blanks else None
        except BadValue as fault:
            raise BadValue(str(fault), self.reading.header[at]) from None
