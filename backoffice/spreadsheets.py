"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
import tempfile
from collections.abc import Iterable, Sequence

from django.http import FileResponse

from common.text import clean

_FORMULA_STARTS = ("=", "+", "-", "@")


def cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers stay numbers."""
    if isinstance(value, str) and (value.startswith(("\t", "\r", "\n")) or clean(value).startswith(_FORMULA_STARTS)):
        return f"'{value}"
    return value


def csv_download(filename: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> FileResponse:
    """Spooled to disk, so that a long export takes little memory and no query outlives the view."""
    file = tempfile.TemporaryFile()  # noqa: SIM115  the response closes it
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")  # without the mark, Excel garbles Chinese
    # Quoting all text keeps a cell whole where the spreadsheet splits on semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(cell(str(name)) for name in header)
    writer.writerows(map(cell, row) for row in rows)
    text.detach().seek(0)
    return FileResponse(file, as_attachment=True, filename=filename, content_type="text/csv; charset=utf-8")
