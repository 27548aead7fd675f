"""Files of labelled messages: JSON Lines, or a table of text and label."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from common.errors import explain
from common.text import clean
from orders.importers.faults import Unreadable, line_of, row_of
from orders.importers.files import File, Sheet

_TEXT_COLUMNS = ("text", "sentence", "message", "utterance", "question", "query", "文本", "消息", "问题")
_LABEL_COLUMNS = ("label", "intent", "intents", "category", "标签", "意图")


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


def _table(file: File) -> Iterator[Labelled]:
    with file.sheets() as sheets:
        sheet, header, text, label = _layout(file, sheets)
        width = len(header) or 2
        for number, row in enumerate(sheet.rows(width), 1):
            if row == header or not "".join(row).strip():
                continue
            if len(row) <= max(text, label) or "".join(row[width:]).strip():
                fault = f"It has {len(row)} cells where {width} are expected. A text with a comma needs quotes."
                raise Unreadable(f"{row_of(sheet.name, number)}: {fault}")
            try:
                yield Labelled.model_validate({"text": row[text], "label": row[label]})
            except ValidationError as error:
                raise Unreadable(f"{row_of(sheet.name, number)}: {explain(error)}") from None


def _layout(file: File, sheets: list[Sheet]) -> tuple[Sheet, list[str], int, int]:
    """The sheet or separator, the header, and the columns of text and label. Two columns need no header."""
    tops = [(sheet, [row for row in islice(sheet.rows(None), 20) if "".join(row).strip()]) for sheet in sheets]
    for sheet, rows in tops:
        names = [clean(cell).lower() for cell in rows[0]] if rows else []
        text = [index for index, name in enumerate(names) if name in _TEXT_COLUMNS]
        label = [index for index, name in enumerate(names) if name in _LABEL_COLUMNS]
        if text and label:
            return sheet, rows[0], text[0], label[0]
    for sheet, rows in tops:
        if rows and all(len(row) == 2 for row in rows):
            return sheet, [], 0, 1
    raise Unreadable(f"{file.name}: Name the columns “text” and “label” in the first row.")
