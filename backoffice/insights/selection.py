"""Which days and which release a page is about."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from workflows.models import Release

USUAL_DAYS = 30
MOST_DAYS = 731
_RELEASES_LISTED = 100


@dataclass(frozen=True)
class Selection:
    since: date
    until: date
    release: int | None = None

    @classmethod
    def last(cls, days: int, release: int | None = None) -> "Selection":
        today = timezone.localdate()
        return cls(today - timedelta(days=days - 1), today, release)

    @property
    def days(self) -> list[date]:
        return [self.since + timedelta(days=offset) for offset in range((self.until - self.since).days + 1)]

    @property
    def rows(self) -> Q:
        """Of `Total` or of `Share`."""
        rows = Q(day__range=(self.since, self.until))
        if self.release:
            rows &= Q(release=self.release)
        return rows

    def query(self, **more: object) -> str:
        given = {"since": self.since, "until": self.until, "release": self.release} | more
        return urlencode({name: value for name, value in given.items() if value})

    def link(self, figure: str) -> str:
        """To the conversations behind a figure."""
        return f"{reverse('insights:conversations')}?{self.query(figure=figure)}"


def _day(label: Any) -> forms.DateField:
    limits = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))]
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, validators=limits)


class SelectionForm(forms.Form):
    since = _day(_("From"))
    until = _day(_("To"))
    release = forms.IntegerField(label=_("Release"), required=False, min_value=1, max_value=2**31 - 1)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        newest = Release.objects.order_by("-id").values_list("id", "note")[:_RELEASES_LISTED]
        choices = [
            ("", _("All releases")),
            *((number, f"#{number} {Truncator(note).chars(18)}") for number, note in newest),
        ]
        self.fields["release"].widget = forms.Select(choices=choices)

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until")
        if since is None or until is None:
            return
        if since > until:
            raise forms.ValidationError(_("The period ends before it starts."))


class PeriodForm(SelectionForm):
    """The front page always shows a period."""

    def __init__(self, given: dict[str, str]) -> None:
        usual = Selection.last(USUAL_DAYS)
        super().__init__({"since": usual.since, "until": usual.until} | {k: v for k, v in given.items() if v})

    def clean(self) -> None:
        super().clean()
        if not self.errors and (self.cleaned_data["until"] - self.cleaned_data["since"]).days >= MOST_DAYS:
            raise forms.ValidationError(_("Choose a period of two years or less."))

    def selection(self) -> Selection:
        """The usual one, if what was asked for is not valid."""
        return Selection(**self.cleaned_data) if self.is_valid() else Selection.last(USUAL_DAYS)
