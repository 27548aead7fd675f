"""Form fields for what operators type."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext as _

from backoffice.language_labels import label_for, language_name
from common.text import storable
from languages import CODES
from workflows.content import Text
from workflows.mistakes import plain_text_faults, template_faults

LONGEST = 4000


class TextField(forms.CharField):
    """Browsers send a line break as two characters, which would count as an edit."""

    def __init__(self, label: Any = "", *, rows: int = 0, language: str = "", **options: Any) -> None:
        attributes = {"lang": language} if language else {}
        widget = forms.Textarea({"rows": rows, **attributes}) if rows else forms.TextInput(attributes)
        defaults: dict[str, Any] = {"required": False, "max_length": LONGEST, "widget": widget}
        super().__init__(label=label or language_name(language), **defaults | options)

    def to_python(self, value: Any) -> str:
        return storable(super().to_python(value) or "").strip()


class PlainField(TextField):
    """Shown to shoppers as it is."""

    def validate(self, value: str) -> None:
        super().validate(value)
        _refuse(plain_text_faults(value))


class TemplateField(TextField):
    def __init__(self, language: str, facts: Sequence[str] = (), shows: Sequence[str] = (), **options: Any) -> None:
        super().__init__(rows=5, language=language, **options)
        self.facts = facts
        self.shows = shows

    def validate(self, value: str) -> None:
        if self.required and not value:
            _refuse([_("This reply cannot be empty.")])
        if value and len(value) <= LONGEST:
            _refuse(template_faults(value, self.facts, self.shows))


class LinesField(forms.Field):
    """A list, one entry a line. Two people's additions and removals are merged."""

    def __init__(self, label: Any, rows: int = 8, **options: Any) -> None:
        super().__init__(label=label, required=False, widget=forms.Textarea({"rows": rows}), **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        return [line for typed in re.split("[\r\n]", value or "") if (line := storable(typed).strip())]

    def validate(self, value: list[str]) -> None:
        too_long = _("The line that starts “%(start)s” is over %(most)d characters.")
        _refuse([too_long % {"start": line[:30], "most": LONGEST} for line in value if len(line) > LONGEST])


class Boxes:
    """The fields that edit one plain `Text`: one for each language, so that each is merged by itself."""

    def __init__(self, name: str, label: Any = "%(language)s", **options: Any) -> None:
        self.name = name
        self.field_names = {language: f"{name}_{language}" for language in CODES}
        self._label = label
        self._options = options

    def fields(self) -> dict[str, PlainField]:
        return {
            name: PlainField(label_for(language, self._label), language=language, **self._options)
            for language, name in self.field_names.items()
        }

    def values(self, text: Text) -> dict[str, str]:
        return {name: text[language] for language, name in self.field_names.items()}

    def text(self, values: Mapping[str, Any]) -> Text:
        return Text(**{language: values.get(name, "") for language, name in self.field_names.items()})


def new_key(title: str, taken: Container[str]) -> str:
    """A name for the files and the model, which an operator never has to choose."""
    stem = re.sub("[^a-z0-9]+", "_", slugify(title))[:40].strip("_") or "topic"
    key = stem
    number = 1
    while key in taken:
        number += 1
        key = f"{stem}_{number}"
    return key


def _refuse(faults: list[str]) -> None:
    if faults:
        raise forms.ValidationError(faults)
