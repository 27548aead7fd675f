"""Files of labelled messages: JSON Lines, or a table of text and label."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from common.errors import explain
from common.text import clean
from languages.words import Topic
from orders.sources.files.faults import Unreadable, line_of, row_of
from orders.sources.files.input_file import File, Sheet

_TEXT_COLUMNS = Topic("labelled_files").words("TEXT_COLUMNS")
_LABEL_COLUMNS = Topic("labelled_files").words("LABEL_COLUMNS")


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


type Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, pattern="^[^\ufffd]*$")]
type Names = Annotated[list[Words], BeforeValidator(_listed)]


class Labelled(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: Words
    intents: Names = Field(min_length=1, validation_alias=AliasChoices("intents", "intent", "label"))  # the best first
    orders: Names | None = Field(None, validation_alias=AliasChoices("orders", "order"))  # that the text names
    items: Names | None = None  # that the text names
    among: Names | None = None  # the items that it could name; else all that the file labels


def read(path: Path) -> list[Labelled]:
    """Raises `Unreadable`, naming the place and the cause."""
    file = File(path)
    messages = list(_lines(file) if file.is_json else _table(file))
    if not messages:
        raise Unreadable(f"{file.name}: It holds no messages.")
    return messages


def _lines(file: File) -> Iterator[Labelled]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            try:
                yield Labelled.model_validate_json(line)
            except ValidationError as error:
                raise Unreadable(f"{line_of(file.name, number)}: {explain(error)}") from None


@dataclass(frozen=True)
class _Layout:
    sheet: Sheet
    first_row: int = 1
    width: int = 2
    text: int = 0
    label: int = 1


def _table(file: File) -> Iterator[Labelled]:
    with file.sheets() as sheets:
        layout = _layout(file, sheets)
        for number, row in enumerate(layout.sheet.rows(layout.width), 1):
            if number >= layout.first_row and _has_text(row) and _columns(row) is None:
                yield _message(row, layout, row_of(layout.sheet.name, number))


def _message(row: list[str], layout: _Layout, place: str) -> Labelled:
    if len(row) <= max(layout.text, layout.label) or _has_text(row[layout.width :]):
        advice = "A text with a comma needs quotes."
        raise Unreadable(f"{place}: It has {len(row)} cells where {layout.width} are expected. {advice}")
    try:
        return Labelled.model_validate({"text": row[layout.text], "label": row[layout.label]})
    except ValidationError as error:
        raise Unreadable(f"{place}: {explain(error)}") from None


def _layout(file: File, sheets: list[Sheet]) -> _Layout:
    """A title may stand above the header. Two columns need no header."""
    tops = [(sheet, list(islice(sheet.rows(None), 20))) for sheet in sheets]
    for sheet, rows in tops:
        for number, row in enumerate(rows, 1):
            if columns := _columns(row):
                return _Layout(sheet, number + 1, len(row), *columns)
    for sheet, rows in tops:
        if {len(row) for row in rows if _has_text(row)} == {2}:
            return _Layout(sheet)
    raise Unreadable(f"{file.name}: Name the columns “text” and “label” in the first row.")


def _columns(row: list[str]) -> tuple[int, int] | None:
    """Where the text and the label are, if this row is a header."""
    names = [clean(cell).lower() for cell in row]
    text = [index for index, name in enumerate(names) if name in _TEXT_COLUMNS]
    label = [index for index, name in enumerate(names) if name in _LABEL_COLUMNS]
    return (text[0], label[0]) if text and label else None


def _has_text(cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells)
