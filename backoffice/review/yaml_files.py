"""YAML that people edit by hand.

Every value is read as text, and the schema says what it means. So a bare `no`, `007` or `2027-01-31` stays as typed.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import yaml
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

MOST_BYTES = 8 * 2**20
MOST_VALUES = 300_000
MOST_DEPTH = 16
MOST_FAULTS_SHOWN = 20

_NOTHING = ("", "~", "null")
_CUT_SHORT = re.compile(r"[ \t]+#[^\s#]")
_ODD = re.compile("[\r\x85\u2028\u2029\ufeff]")

type Path = tuple[str | int, ...]


class BadFile(Exception):
    def __init__(self, *faults: str) -> None:
        self.faults = list(faults[:MOST_FAULTS_SHOWN])
        if more := len(faults[MOST_FAULTS_SHOWN:]):
            self.faults.append(_("And %s more.") % more)
        super().__init__("\n".join(self.faults))


def _at(line: int, cause: str) -> str:
    return _("Line %(line)s: %(cause)s") % {"line": line, "cause": cause}


@dataclass
class Document:
    data: dict[str, Any]
    lines: dict[Path, int]

    def refuse(self, faults: Iterable[tuple[Sequence[str | int], str]]) -> BadFile:
        """Each fault is a path into the data, and a cause."""
        located = sorted((self._line(tuple(path)), " > ".join(map(str, path)), cause) for path, cause in faults)
        return BadFile(*(_at(line, f"{path[:200]}: {cause}") for line, path, cause in located))

    def _line(self, path: Path) -> int:
        return next((self.lines[path[:size]] for size in range(len(path), 0, -1) if path[:size] in self.lines), 1)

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


def read(raw: bytes) -> Document:
    """Raises `BadFile`."""
    if len(raw) > MOST_BYTES:
        raise BadFile(_("The file is larger than %s MB.") % (MOST_BYTES // 2**20))
    try:
        text = raw.decode(json.detect_encoding(raw))  # YAML has JSON's encodings: UTF-8, 16 and 32
    except UnicodeDecodeError as error:
        cause = _("This is not UTF-8 text. Save the file with the encoding UTF-8.")
        raise BadFile(_at(raw.count(b"\n", 0, error.start) + 1, cause)) from None
    try:
        return _Builder(text).document()
    except yaml.MarkedYAMLError as error:
        raise BadFile(_syntax_fault(error)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise BadFile(_at(line, _("There is a control character here."))) from None


def _syntax_fault(error: yaml.MarkedYAMLError) -> str:
    # An unclosed quote or a missing colon is noticed later than where it is.
    began_earlier = (error.context or "").endswith(("quoted scalar", "simple key"))
    mark = error.context_mark if began_earlier else error.problem_mark
    cause = _(
        "This is not valid YAML (%s). Indent with spaces, and quote a text that has a colon or starts with a brace."
    )
    return _at(mark.line + 1 if mark else 1, cause % error.problem)


class _Builder:
    """Builds the data from the parser's events, so that a limit stops the reading as soon as it is passed."""

    def __init__(self, text: str) -> None:
        self._source = re.split("\r\n|[\n\r\x85\u2028\u2029]", text)
        self._events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        self._lines: dict[Path, int] = {}
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # the value, and how many values and characters it holds
        self._values = self._characters = 0

    def document(self) -> Document:
        data = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if data is not None:
                    raise self._fault(event, _("A second document starts here. A file holds one."))
                data = self._node(event, ())
        if not isinstance(data, dict):
            raise BadFile(_at(1, _("The file is empty, or is not one that Shopclerk exported.")))
        return Document(data, self._lines)

    def _node(self, event: Any, path: Path) -> Any:
        self._lines.setdefault(path, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._fault(event, _("“*%s” names nothing above. If it is a text, quote it.") % event.anchor)
            value, values, characters = self._anchors[event.anchor]
            self._count(event, values, characters)
            return value
        if event.tag:
            raise self._fault(event, _("Tags such as “%s” are not used here. If it is a text, quote it.") % event.tag)
        if len(path) > MOST_DEPTH:
            raise self._fault(event, _("This is nested more than %s deep.") % MOST_DEPTH)
        values, characters = self._values, self._characters
        self._count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(item, (*path, position)) for position, item in enumerate(self._children())]
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values, self._characters - characters
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _scalar(self, event: Any) -> str | None:
        if event.style:
            return str(event.value)
        if _CUT_SHORT.match(self._source[min(event.end_mark.line, len(self._source) - 1)], event.end_mark.column):
            cause = _("YAML drops everything from the “#”. Quote the text, or put a space after the “#” of a comment.")
            raise self._fault(event, cause)
        return None if event.value in _NOTHING else str(event.value)

    def _mapping(self, path: Path) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self._children():
            if not isinstance(key, yaml.ScalarEvent):
                raise self._fault(key, _("A text that starts with a brace must be in quotes."))
            place = (*path, key.value)
            if key.value in mapping:
                twice = {"name": key.value, "line": self._lines[place]}
                raise self._fault(key, _("“%(name)s” is given twice: see line %(line)s.") % twice)
            self._count(key, 0, len(key.value))
            self._lines[place] = key.start_mark.line + 1 if key.start_mark else 1
            mapping[key.value] = self._node(next(self._events), place)
        return mapping

    def _count(self, event: Any, values: int, characters: int) -> None:
        self._values, self._characters = self._values + values, self._characters + characters
        if self._values > MOST_VALUES or self._characters > MOST_BYTES:
            limits = {"values": MOST_VALUES, "size": MOST_BYTES // 2**20}
            cause = _("With its aliases written out, the file holds more than %(values)s values or %(size)s MB.")
            raise self._fault(event, cause % limits)

    @staticmethod
    def _fault(event: Any, cause: str) -> BadFile:
        return BadFile(_at(event.start_mark.line + 1, cause))


class OneLine(dict[str, Any]):
    """A mapping that is written on one line."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def text(self, text: str) -> yaml.Node:
        style = '"' if _ODD.search(text) else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def amount(self, amount: Decimal) -> yaml.Node:
        written = f"{amount:f}"
        return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in written else 'int'}", written)

    def one_line(self, mapping: OneLine) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=True)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(Decimal, _Dumper.amount)
_Dumper.add_representer(OneLine, _Dumper.one_line)


def write(data: dict[str, Any]) -> str:
    """In the order given, and with no line wrapped, so that an edit is one line of a diff."""
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
