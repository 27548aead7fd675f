"""A file's lines, or its sheets and their rows, read as they are needed."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import charset_normalizer
from django.conf import settings
from django.utils.translation import gettext as _

from orders.sources.files.faults import Unreadable, line_of, row_of

MB = 1024 * 1024
LARGEST_FILE = settings.MAX_FILE_BYTES
LARGEST_UNPACKED = 1000 * MB
LARGEST_SHARED_PART = 200 * MB  # all of a workbook but its sheets is held in memory
LONGEST_LINE = 2 * MB
_SAMPLE = MB
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "cp1252"]
_SEPARATORS = ",;\t|"
_BROKEN_WORKBOOK = (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError, OSError)

csv.field_size_limit(LONGEST_LINE)

type Rows = Callable[[int | None], Iterator[list[str]]]  # given how many columns are wanted, if that is known


@dataclass(frozen=True)
class Sheet:
    """One way to see rows in a file: a workbook's sheet, or a text split at one separator."""

    name: str
    rows: Rows
    is_text: bool


class File:
    def __init__(self, path: Path, name: str = "", encoding: str = "") -> None:
        self.path = path
        self.name = name or path.name
        self.position = 0
        try:
            self.size = path.stat().st_size
            with path.open("rb") as stream:
                self._head = stream.read(_SAMPLE)
        except OSError as error:
            raise Unreadable(f"{self.name}: {error.strerror}") from None
        if self.size > LARGEST_FILE:
            raise self._too_large(LARGEST_FILE)
        if not self._head.removeprefix(b"\xef\xbb\xbf").strip():
            raise self._refusal(_("The file is empty."))
        if self._head.startswith(b"\xd0\xcf\x11\xe0"):
            raise self._refusal(_("This is an old .xls workbook, or has a password. Save it as .xlsx or CSV."))
        self.is_workbook = self._head.startswith(b"PK\x03\x04")
        self._encoding = encoding

    @cached_property
    def encoding(self) -> str:
        if self._encoding:
            return self._encoding
        # A sample must end between two characters: at a line end, on an even byte for UTF-16.
        end = self._head.rfind(b"\n") if self.size > _SAMPLE else -1
        sample = self._head[: end + end % 2] if end > 0 else self._head
        # A table is not prose, so no fit is too untidy, and the few names that decide may be anywhere in it.
        fits = charset_normalizer.from_bytes(
            sample, steps=16, chunk_size=4096, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        )
        if not fits:
            raise self._refusal(_("This is not text in a known encoding. Save it as CSV in UTF-8."))
        return min(fits, key=lambda fit: fit.encoding != "utf_8").encoding

    def prefer_encoding(self, encoding: str) -> None:
        """Unicode can be told for certain. Any other is a guess, which gives way to what the shop once said."""
        if encoding and not encoding.startswith("utf") and self.is_in_a_code_page:
            self.encoding = encoding

    @property
    def is_in_a_code_page(self) -> bool:
        return not self.is_workbook and not self.encoding.startswith("utf")

    @property
    def is_json(self) -> bool:
        if self.is_workbook:
            return False
        starts_so = self._head[:200].decode(self.encoding, "replace").lstrip("\ufeff \t\r\n").startswith("{")
        return starts_so or Path(self.name).suffix.lower() in (".jsonl", ".ndjson", ".json")

    def lines(self) -> Iterator[str]:
        """A byte that the encoding lacks becomes U+FFFD, which is refused where it is read."""
        with self.path.open("rb") as stream, io.TextIOWrapper(stream, self.encoding, "replace", newline="") as text:
            for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    advice = _("The line is longer than the limit of %(limit)d MB.") % {"limit": LONGEST_LINE // MB}
                    raise Unreadable(f"{line_of(self.name, number)}: {advice}")
                if number % 100 == 0:
                    self.position = stream.tell()
                yield line.removeprefix("\ufeff")

    @contextmanager
    def sheets(self) -> Iterator[list[Sheet]]:
        if not self.is_workbook:
            yield [Sheet(self.name, partial(self._csv_rows, separator), is_text=True) for separator in _SEPARATORS]
            return
        from orders.sources.files.workbooks import Workbook  # slow to import, and most processes never need it

        with self.path.open("rb") as stream:
            with self._workbook_faults():
                self._check_unpacked_size()
                book = Workbook(stream)
            yield [
                Sheet(
                    f"{self.name} ({title})" if len(book.sheets) > 1 else self.name,
                    partial(self._sheet_rows, partial(book.rows, part), stream.tell),
                    is_text=False,
                )
                for title, part in book.sheets.items()
            ]

    def _csv_rows(self, separator: str, width: int | None) -> Iterator[list[str]]:
        # Until the header is found, the separator is only a guess and a title may hold any quotes.
        number = 0
        reader = csv.reader(self.lines(), delimiter=separator, skipinitialspace=True, strict=bool(width))
        try:
            for row in reader:
                number += 1
                yield row
        except csv.Error:
            if width:
                advice = _("A quotation mark is not closed, or has text after it.")
                raise Unreadable(f"{row_of(self.name, number + 1)}: {advice}") from None

    def _sheet_rows(self, rows: Rows, tell: Callable[[], int], width: int | None) -> Iterator[list[str]]:
        with self._workbook_faults():
            for row in rows(width):
                self.position = tell()
                yield row

    def _check_unpacked_size(self) -> None:
        with zipfile.ZipFile(self.path) as archive:
            parts = archive.infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise self._too_large(LARGEST_UNPACKED)
        if sum(part.file_size for part in parts if "/worksheets/" not in part.filename) > LARGEST_SHARED_PART:
            raise self._too_large(LARGEST_SHARED_PART)

    @contextmanager
    def _workbook_faults(self) -> Iterator[None]:
        try:
            yield
        except (*_BROKEN_WORKBOOK, EOFError, RuntimeError):
            raise self._refusal(_("This is not a readable .xlsx workbook. If it is a zip, unpack it first.")) from None

    def _too_large(self, limit: int) -> Unreadable:
        return self._refusal(_("It holds more than the limit of %(limit)d MB. Split it.") % {"limit": limit // MB})

    def _refusal(self, message: str) -> Unreadable:
        return Unreadable(f"{self.name}: {message}")
