"""Form fields for what operators type."""

import re
from collections.abc import Container, Sequence
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.text import storable
from workflows.mistakes import plain_text_faults, template_faults

LONGEST = 4000
LANGUAGE_NAMES = {"en": gettext_lazy("English"), "zh": gettext_lazy("Chinese")}


class TextField(forms.CharField):
    """Browsers send a line break as two characters, which would count as an edit."""

    def __init__(self, label: Any = "", *, rows: int = 0, language: str = "", **options: Any) -> None:
        attributes = {"lang": language} if language else {}
        widget = forms.Textarea({"rows": rows, **attributes}) if rows else forms.TextInput(attributes)
        defaults: dict[str, Any] = {"required": False, "max_length": LONGEST, "widget": widget}
        super().__init__(label=label or LANGUAGE_NAMES[language], **defaults | options)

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
        self.facts, self.shows = facts, shows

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


def new_key(title: str, taken: Container[str]) -> str:
    """A name for the files and the model, which an operator never has to choose."""
    stem = re.sub("[^a-z0-9]+", "_", slugify(title))[:40].strip("_") or "topic"
    key, number = stem, 1
    while key in taken:
        number += 1
        key = f"{stem}_{number}"
    return key


def _refuse(faults: list[str]) -> None:
    if faults:
        raise forms.ValidationError(faults)
