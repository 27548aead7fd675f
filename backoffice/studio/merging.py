"""Forms that two people can fill in at once.

A form carries the values that its editor saw. On saving, each field is compared three ways: what was seen, what was
typed, and what is stored now. Only a field that both people changed is a clash, and then both versions are shown.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from backoffice.studio.fields import LinesField
from workflows import draft
from workflows.content import Content
from workflows.draft import Place

type Values = dict[str, Any]  # by field, as in `cleaned_data`

_SEEN = TypeAdapter(dict[str, Any])
_NOT_SEEN = object()


class NotSaved(Exception):
    """The form says why."""


class MergingForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, stored: Values) -> None:
        super().__init__(
            data, initial=stored | {"seen": _dumped(stored)}, label_suffix="", use_required_attribute=False
        )
        self.boxes: dict[str, list[forms.BoundField]] = {}  # for templates, by the name of the text

    def add_boxes(self, name: str, fields: Mapping[str, forms.Field]) -> None:
        """The fields of one text, in the order of the languages."""
        self.fields.update(fields)
        self.boxes[name] = [self[field] for field in fields]

    def what_was_seen(self) -> Values:
        with suppress(ValidationError):
            return _SEEN.validate_json(self.data.get("seen", ""))
        return {}

    def now_seen(self, values: Values) -> None:
        """The editor is shown these, so the next save may replace them."""
        data: Any = self.data
        seen = self.what_was_seen() | values
        self.data = data = data.copy()
        data["seen"] = _dumped(seen)

    def merged(self, stored: Values) -> Values:
        """What to store. Raises `NotSaved` after noting each clash on its field."""
        seen = self.what_was_seen()
        values = dict(stored)
        clashes = {}
        for name, theirs in stored.items():
            mine = self.cleaned_data[name]
            was = seen.get(name, _NOT_SEEN)
            if _plain(mine) in (was, _plain(theirs)):
                continue
            if _plain(theirs) == was:
                values[name] = mine
            elif isinstance(self.fields[name], LinesField) and isinstance(was, list):
                values[name] = _merged_lines(set(map(str, was)), mine, theirs)
            else:
                clashes[name] = theirs
        if clashes:
            self._report(clashes)
        return values

    def in_words(self, name: str, value: Any) -> str:
        """A stored value, to show beside what was typed."""
        if value is None:
            return ""
        labels = dict(getattr(self.fields[name], "choices", ()))
        parts = [f"{key} {part}" for key, part in value.items()] if isinstance(value, dict) else value
        return ", ".join(str(labels.get(part, part)) for part in (parts if isinstance(parts, list) else [parts]))

    def other_editor(self) -> str:
        return ""

    def _report(self, clashes: Values) -> None:
        for name, theirs in clashes.items():
            field: Any = self.fields[name]
            field.theirs = self.in_words(name, theirs) or _("(empty)")
        self.now_seen(clashes)
        message = _(
            "Not saved yet: %s changed this while you were editing. Their version is shown beside yours. "
            "Take what you want from it, then save again."
        )
        self.add_error(None, message % (self.other_editor() or _("someone else")))
        raise NotSaved


class DraftForm(MergingForm):
    """A subclass says which values it reads from the draft, and which parts they become."""

    def __init__(self, data: QueryDict | None, content: Content) -> None:
        self.content = content
        super().__init__(data, self.read(content))

    def read(self, content: Content) -> Values:
        raise NotImplementedError

    def parts(self, values: Values, content: Content) -> Mapping[Place, Any]:
        raise NotImplementedError

    def save(self, author: str) -> bool:
        if not self.is_valid():
            return False
        try:
            draft.revise(author, self._changes)
        except NotSaved:
            return False
        return True

    def other_editor(self) -> str:
        edits = draft.unpublished()
        typed = {name: self.cleaned_data[name] for name in self.read(self.content)}
        mine = [edits[place] for place in self.parts(typed, self.content) if place in edits]
        return max(mine, key=lambda edit: edit.saved_at).author if mine else ""

    def _changes(self, content: Content) -> Mapping[Place, Any]:
        return self.parts(self.merged(self.read(content)), content)


class EntryForm(DraftForm):
    """For what can be added and removed: a rule, an FAQ, an intent. `key` is empty for a new one."""

    def __init__(self, data: QueryDict | None, content: Content, key: str) -> None:
        self.key = key
        self.is_new = not key
        super().__init__(data, content)

    def exists(self, content: Content) -> bool:
        raise NotImplementedError

    def without(self, content: Content) -> Mapping[Place, Any]:
        raise NotImplementedError

    def remove(self, author: str) -> bool:
        self.full_clean()
        try:
            draft.revise(author, self._removal)
        except NotSaved:
            return False
        return True

    def _removal(self, content: Content) -> Mapping[Place, Any]:
        if not self.exists(content):
            return {}
        if _plain(self.read(content)) != self.what_was_seen():
            self.add_error(None, _("Not removed: someone changed this meanwhile. Open it again to see their version."))
            raise NotSaved
        return self.without(content)

    def _changes(self, content: Content) -> Mapping[Place, Any]:
        if not self.is_new and not self.exists(content) and self.what_was_seen() != _plain(self.read(content)):
            self.now_seen(self.read(content))
            self.add_error(None, _("Not saved yet: someone removed this meanwhile. Save again to bring it back."))
            raise NotSaved
        return super()._changes(content)


def _merged_lines(was: set[str], mine: list[str], theirs: list[str]) -> list[str]:
    removed = was - set(mine)
    kept = [line for line in theirs if line.strip() not in removed]
    return list(dict.fromkeys([*kept, *(line for line in mine if line not in was)]))


def _plain(value: Any) -> Any:
    """As JSON, and the same whether it was stored or has been through a form."""
    match value:
        case str():
            return value.strip()
        case Decimal():
            return f"{value.normalize():f}"
        case date():
            return value.isoformat()
        case list():
            return [_plain(part) for part in value]
        case dict():
            return {key: _plain(part) for key, part in value.items()}
    return value


def _dumped(values: Values) -> str:
    return json.dumps(_plain(values), ensure_ascii=False)
