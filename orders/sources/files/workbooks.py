"""The rows of an xlsx workbook, as a CSV would hold them.

openpyxl reads the list of sheets, the shared strings and the number formats. Its cell objects would more than double
the time of a large import, so the cells are taken straight from each sheet's XML.
"""

from collections.abc import Iterator
from functools import cache
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import ARC_STYLE, MAX_ROW, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring

_ROW = f"{{{SHEET_MAIN_NS}}}row"
_VALUE = f"{{{SHEET_MAIN_NS}}}v"
_TEXT = f"{{{SHEET_MAIN_NS}}}t"
_GENERAL = "General"
_is_date_format = cache(is_date_format)


class Workbook:
    def __init__(self, stream: IO[bytes]) -> None:
        self._reader: Any = ExcelReader(stream, read_only=True, keep_links=False)
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        self._formats = _number_formats(self._reader.archive)
        # The parts of the visible sheets, by title.
        self.sheets: dict[str, str] = {
            sheet.name: part.target for sheet, part in self._reader.parser.find_sheets() if sheet.state == "visible"
        }

    def rows(self, part: str, width: int | None) -> Iterator[list[str]]:
        number = 0
        with self._reader.archive.open(part) as xml:
            for _event, element in iterparse(xml):
                if element.tag == _ROW:
                    following = number + 1
                    number = min(int(element.get("r", following)), MAX_ROW)
                    yield from ([] for _empty in range(following, number))
                    yield self._cells(element, width)
                    element.clear()

    def _cells(self, row: Element, width: int | None) -> list[str]:
        cells = [""] * (width or 0)
        at = -1
        for cell in row:
            address = cell.get("r")
            at = column_index_from_string(address.rstrip("0123456789")) - 1 if address else at + 1
            is_wanted = width is None or at < width
            if len(cell) and is_wanted:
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
        could_pass_for_thousands = text[-4:-3] == "." and "E" not in text  # as 1.234 could
        return f"{text}0" if could_pass_for_thousands else text


def _number_formats(archive: ZipFile) -> list[str]:
    """The pattern of each cell style, by its position."""
    if ARC_STYLE not in archive.namelist():
        return [_GENERAL]
    xml: Any = fromstring(archive.read(ARC_STYLE))
    stylesheet = Stylesheet.from_tree(xml)
    patterns = BUILTIN_FORMATS | stylesheet.custom_formats
    return [patterns.get(style.numFmtId, _GENERAL) for style in stylesheet.cellXfs.xf] or [_GENERAL]
