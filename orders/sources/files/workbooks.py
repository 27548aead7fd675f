"""The rows of an xlsx workbook, as a CSV would hold them.

openpyxl reads the list of sheets, the shared strings and the number formats. Its cell objects would more than double
the time of a large import, so the cells are taken straight from each sheet's XML.
"""

from collections.abc import Iterator
from functools import cache
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE, is_date_format
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import MAX_ROW, SHEET_MAIN_NS

_ROW, _VALUE, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "t"))
_is_date_format = cache(is_date_format)


class Workbook:
    def __init__(self, stream: IO[bytes]) -> None:
        self._reader: Any = ExcelReader(stream, read_only=True, keep_links=False)
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        book: Any = self._reader.wb
        apply_stylesheet(self._reader.archive, book)
        formats = BUILTIN_FORMATS | dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))
        self._formats = [formats.get(style.numFmtId, "General") for style in book._cell_styles]
        # The parts of the visible sheets, by title.
        self.sheets: dict[str, str] = {
            sheet.name: part.target for sheet, part in self._reader.parser.find_sheets() if sheet.state == "visible"
        }

    def rows(self, part: str, width: int | None) -> Iterator[list[str]]:
        number = 0
        with self._reader.archive.open(part) as xml:
            for _event, element in iterparse(xml):
                if element.tag == _ROW:
                    number, before = min(int(element.get("r", number + 1)), MAX_ROW), number
                    yield from ([] for _empty in range(before + 1, number))
                    yield self._cells(element, width)
                    element.clear()

    def _cells(self, row: Element, width: int | None) -> list[str]:
        cells, at = [""] * (width or 0), -1
        for cell in row:
            address = cell.get("r")
            at = column_index_from_string(address.rstrip("0123456789")) - 1 if address else at + 1
            if len(cell) and (width is None or at < width):
                cells += [""] * (at + 1 - len(cells))
                cells[at] = self._text(cell)
        return cells

    def _text(self, cell: Element) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            text = "".join([run.text or "" for run in cell.iter(_TEXT)])
        elif not (text := cell.findtext(_VALUE) or ""):
            return ""
        elif kind == "n":
            return self._number(float(text), self._formats[int(cell.get("s", 0))])
        elif kind == "s":
            text = self._reader.shared_strings[int(text)]
        return unescape(text) if "_x" in text else text

    def _number(self, value: float, pattern: str) -> str:
        if _is_date_format(pattern) and 0 < value < 100_000:
            return str(from_excel(value, self._reader.wb.epoch))
        text = f"{value:.15G}"  # a workbook keeps 15 digits, so a longer number shows as the 1.23E+18 that it is
        if text.isdigit() and not pattern.strip("0"):
            return text.zfill(len(pattern))
        return f"{text}0" if text[-4:-3] == "." and "E" not in text else text  # 1.234 could pass for a thousand
