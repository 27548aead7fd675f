"""Reads every value as text, and the schema says what it means. So a bare `no`, `007` or `2027-01-31` stays as typed.

PyYAML parses, but its loaders keep no lines, take the last of two equal keys, and stop at no limit. ruamel.yaml keeps
lines, but took 700 ms for the starter release, against 45 ms here. Both silently read `order #12` as `order`.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from django.utils.translation import gettext as _

from backoffice.review.yaml_files.document import Document, Path
from backoffice.review.yaml_files.errors import BadFile, at_line

MOST_BYTES = 8 * 2**20
MOST_VALUES = 300_000
MOST_DEPTH = 16

_NOTHING = ("", "~", "null")
_CUT_SHORT = re.compile(r"[ \t]+#[^\s#]")


def read(raw: bytes) -> Document:
    """Raises `BadFile`."""
    if len(raw) > MOST_BYTES:
        raise BadFile(_("The file is larger than %s MB.") % (MOST_BYTES // 2**20))
    try:
        text = raw.decode(json.detect_encoding(raw))  # YAML has JSON's encodings: UTF-8, 16 and 32
    except UnicodeDecodeError as error:
        cause = _("This is not UTF-8 text. Save the file with the encoding UTF-8.")
        raise BadFile(at_line(raw.count(b"\n", 0, error.start) + 1, cause)) from None
    try:
        return _Builder(text).document()
    except yaml.MarkedYAMLError as error:
        raise BadFile(_syntax_fault(error)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise BadFile(at_line(line, _("There is a control character here."))) from None


def _syntax_fault(error: yaml.MarkedYAMLError) -> str:
    # An unclosed quote or a missing colon is noticed later than where it is.
    began_earlier = (error.context or "").endswith(("quoted scalar", "simple key"))
    mark = error.context_mark if began_earlier else error.problem_mark
    cause = _(
        "This is not valid YAML (%s). Indent with spaces, and quote a text that has a colon or starts with a brace."
    )
    return at_line(mark.line + 1 if mark else 1, cause % error.problem)


class _Anchor(NamedTuple):
    value: Any
    values: int  # how many it holds
    characters: int


class _Builder:
    """Builds the data from the parser's events, so that a limit stops the reading as soon as it is passed."""

    def __init__(self, text: str) -> None:
        self._source = re.split("\r\n|[\n\r\x85\u2028\u2029]", text)
        self._events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        self._lines: dict[Path, int] = {}
        self._anchors: dict[str, _Anchor] = {}
        self._values = 0
        self._characters = 0

    def document(self) -> Document:
        data = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if data is not None:
                    raise self._fault(event, _("A second document starts here. A file holds one."))
                data = self._node(event, ())
        if not isinstance(data, dict):
            raise BadFile(at_line(1, _("The file is empty, or is not one that Shopclerk exported.")))
        return Document(data, self._lines)

    def _node(self, event: Any, path: Path) -> Any:
        self._lines.setdefault(path, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._fault(event, _("“*%s” names nothing above. If it is a text, quote it.") % event.anchor)
            anchor = self._anchors[event.anchor]
            self._count(event, anchor.values, anchor.characters)
            return anchor.value
        if event.tag:
            raise self._fault(event, _("Tags such as “%s” are not used here. If it is a text, quote it.") % event.tag)
        if len(path) > MOST_DEPTH:
            raise self._fault(event, _("This is nested more than %s deep.") % MOST_DEPTH)
        values_before = self._values
        characters_before = self._characters
        value: Any
        self._count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(item, (*path, position)) for position, item in enumerate(self._children())]
        else:
            value = self._mapping(path)
        if event.anchor:
            values = self._values - values_before
            characters = self._characters - characters_before
            self._anchors[event.anchor] = _Anchor(value, values, characters)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _scalar(self, event: Any) -> str | None:
        if event.style:
            return str(event.value)
        line = self._source[min(event.end_mark.line, len(self._source) - 1)]
        if _CUT_SHORT.match(line, event.end_mark.column):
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
        self._values += values
        self._characters += characters
        if self._values > MOST_VALUES or self._characters > MOST_BYTES:
            limits = {"values": MOST_VALUES, "size": MOST_BYTES // 2**20}
            cause = _("With its aliases written out, the file holds more than %(values)s values or %(size)s MB.")
            raise self._fault(event, cause % limits)

    @staticmethod
    def _fault(event: Any, cause: str) -> BadFile:
        return BadFile(at_line(event.start_mark.line + 1, cause))
