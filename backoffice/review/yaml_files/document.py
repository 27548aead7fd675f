"""The data of a file that was read. It knows each value's line, so that a fault can name it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from backoffice.review.yaml_files.errors import BadFile, at_line

type Path = tuple[str | int, ...]


@dataclass
class Document:
    data: dict[str, Any]
    lines: dict[Path, int]

    def refuse(self, faults: Iterable[tuple[Sequence[str | int], str]]) -> BadFile:
        """Each fault is a path into the data, and a cause."""
        located = []
        for path, cause in faults:
            place = " > ".join(map(str, path))
            located.append((self._line(tuple(path)), place, cause))
        return BadFile(*(at_line(line, f"{place[:200]}: {cause}") for line, place, cause in sorted(located)))

    def _line(self, path: Path) -> int:
        """Of the value, or else of the nearest one that holds it."""
        for size in range(len(path), 0, -1):
            if path[:size] in self.lines:
                return self.lines[path[:size]]
        return 1

    def as_a[M: BaseModel](self, model: type[M]) -> M:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            causes = {
                "extra_forbidden": _("Nothing of this name belongs here. If it is part of a text, quote that text."),
                "missing": _("This is missing."),
                "string_type": _("This must be a text. An empty one is written ''."),
                "list_type": _("This must be a list. An empty one is written []."),
            }
            found = error.errors(include_url=False, include_input=False)
            raise self.refuse((fault["loc"], causes.get(fault["type"], fault["msg"])) for fault in found) from None
