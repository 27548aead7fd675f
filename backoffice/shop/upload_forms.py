"""The two steps of the upload page: choosing files, and saying how to read them."""

import hashlib
from collections.abc import Sequence
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from common.text import storable
from orders.models import FILE_KINDS, STATUSES, Upload
from orders.sources.files.fields import FIELDS, Kind
from orders.sources.files.importer import Options
from orders.sources.files.input_file import LARGEST_FILE, MB
from orders.sources.files.layout import SKIP, word_key
from orders.sources.files.mappings import Choices
from orders.sources.files.uploads import Preview

_FROM_THE_FILE = ("", _("Tell from the file"))
_AS_BEFORE = ("", _("As before"))
_OWN = {"": None, "on": True, "off": False}


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        files = [forms.FileField.clean(self, file) for file in data or [None]]
        if sum(file.size or 0 for file in files) > LARGEST_FILE:
            message = _("It holds more than the limit of %(limit)d MB. Split it.")
            raise forms.ValidationError(message, params={"limit": LARGEST_FILE // MB})
        return files


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("The files hold"), choices=FILE_KINDS, initial="orders", widget=widgets.UnfoldAdminRadioSelectWidget
    )
    chosen = _FilesField(
        label=_("Files"),
        help_text=_("CSV, xlsx or JSON Lines, up to 500 MB. Choose Taobao's two reports together."),
        widget=_FilesInput(attrs={"class": "shop-files", "accept": ".csv,.tsv,.txt,.xlsx,.jsonl,.ndjson,.json"}),
    )


def _select(label: Any, choices: Sequence[Any], initial: str = "", help_text: Any = "") -> forms.ChoiceField:
    widget = widgets.UnfoldAdminSelectWidget
    return forms.ChoiceField(
        label=label, choices=choices, initial=initial, help_text=help_text, required=False, widget=widget
    )


class ReadingForm(forms.Form):
    as_of = forms.DateTimeField(
        label=_("Exported at"),
        help_text=_("Leave it empty for a fresh export."),
        required=False,
        widget=forms.DateTimeInput(
            {"type": "datetime-local", "class": " ".join(widgets.INPUT_CLASSES)}, "%Y-%m-%dT%H:%M"
        ),
    )
    currency = forms.RegexField(
        r"\A[A-Za-z]{3}\Z",
        label=_("Currency"),
        help_text=_("Such as USD, for a file that names none."),
        required=False,
        strip=True,
        widget=widgets.UnfoldAdminTextInputWidget,
    )

    def __init__(self, data: Any, upload: Upload, preview: Preview) -> None:
        options = Options.model_validate(upload.options)
        choices = preview.choices
        super().__init__(data, initial={"as_of": options.as_of, "currency": choices.currency})
        self.kind = cast(Kind, upload.kind)
        self.preview = preview
        zones = [(zone, zone) for zone in sorted(available_timezones() | {settings.TIME_ZONE})]
        orders = [_FROM_THE_FILE, ("dmy", _("Day first: 31/12/2026")), ("mdy", _("Month first: 12/31/2026"))]
        marks = [_FROM_THE_FILE, (".", "1,234.50"), (",", "1.234,50")]
        zone_help = _("Of times that name none. If none was ever chosen, it is %s.") % settings.TIME_ZONE
        self.fields |= {
            "zone": _select(_("Time zone"), [_AS_BEFORE, *zones], options.zone or "", zone_help),
            "date_order": _select(_("Dates"), orders, choices.date_order),
            "decimal_mark": _select(_("Numbers"), marks, choices.decimal_mark),
        }
        if self.kind == "orders":
            self._add_ownership(options.own)
        self._add_columns()
        self._add_statuses([*choices.statuses, *preview.unknown_statuses, *upload.unknown_statuses])

    def _add_ownership(self, own: bool | None) -> None:
        choices = [
            _AS_BEFORE,
            ("on", _("Own orders: confirmed changes apply at once")),
            ("off", _("Copies: changes go to staff")),
        ]
        chosen = next(word for word, value in _OWN.items() if value is own)
        help_text = _(
            "Shopclerk is the system of record for its own orders. If nothing was ever chosen, they are copies."
        )
        self.fields["own"] = _select(_("These orders are"), choices, chosen, help_text)

    def _add_columns(self) -> None:
        fields = [("", _("Not imported")), *((name, field.label) for name, field in FIELDS[self.kind].items())]
        mapped = {word_key(header): name for header, name in self.preview.choices.columns.items()}
        self._columns = {f"column_{at}": (at, name) for at, name in enumerate(self.preview.header) if word_key(name)}
        for key, (_at, header) in self._columns.items():
            self.fields[key] = _select(header.strip(), fields, mapped.get(word_key(header), ""))

    def _add_statuses(self, words: Sequence[str]) -> None:
        meanings = [("", "—"), *STATUSES.items(), (SKIP, _("Not imported"))]
        self._statuses = {f"status_{hashlib.sha256(word.encode()).hexdigest()[:12]}": word for word in words}
        for key, word in self._statuses.items():
            self.fields[key] = _select(word, meanings, self.preview.choices.statuses.get(word, ""))

    def columns(self) -> list[tuple[forms.BoundField, str]]:
        """Each column's field, with the first few things that it holds."""
        return [(self[key], self._examples(at)) for key, (at, _header) in self._columns.items()]

    def _examples(self, at: int) -> str:
        cells = (row[at].strip()[:40] for row in self.preview.examples if at < len(row))
        return " · ".join(list(dict.fromkeys(filter(None, cells)))[:3])

    def statuses(self) -> list[forms.BoundField]:
        return [self[key] for key in self._statuses]

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in ("zone", "as_of", "currency", "date_order", "decimal_mark")]

    def clean_as_of(self) -> Any:
        if (as_of := self.cleaned_data["as_of"]) and as_of > timezone.now():
            raise forms.ValidationError(_("That is in the future."))
        return as_of

    def clean(self) -> None:
        mapped = {self.cleaned_data.get(key) for key in self._columns}
        if self._columns and not mapped & {"number", "sku", "name"}:
            missing = _("Choose the column of the order number.")
            raise forms.ValidationError(
                missing if self.kind == "orders" else _("Choose the column of the SKU or name.")
            )

    def options(self) -> Options:
        given = self.cleaned_data
        choices = Choices(
            columns={
                storable(header).strip(): given[key] for key, (_at, header) in self._columns.items() if given[key]
            },
            statuses={word: given[key] for key, word in self._statuses.items() if given[key]},
            currency=given["currency"].upper(),
            date_order=given["date_order"],
            decimal_mark=given["decimal_mark"],
        )
        own = _OWN[given.get("own", "")]
        return Options(own=own, zone=given["zone"] or None, as_of=given["as_of"], choices=choices)
