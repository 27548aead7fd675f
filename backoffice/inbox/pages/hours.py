"""The page for opening hours, holidays, and where staff get their mail."""

import re
import zoneinfo
from collections import defaultdict
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.validators import validate_email
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import dates, timezone
from django.utils.translation import gettext_lazy as _

from assistant.tickets import hours
from assistant.tickets.models import Desk
from backoffice.admin_pages import admin_page, posted, render_page
from backoffice.inbox import alerts
from common.database.transactions import writing
from common.text import clean


@cache
def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(zoneinfo.available_timezones() - {"localtime"})]


class DeskForm(forms.Form):
    zone = forms.ChoiceField(label=_("Time zone"), choices=_zones)
    mail_to = forms.CharField(
        label=_("Send it to"), required=False, max_length=2000, widget=forms.Textarea({"rows": 2})
    )
    mail_language = forms.ChoiceField(label=_("Its language"), choices=settings.LANGUAGES)

    def clean_mail_to(self) -> list[str]:
        addresses = [each for each in re.split(r"[\s,;、]+", clean(self.cleaned_data["mail_to"])) if each]
        for address in addresses:
            try:
                validate_email(address)
            except forms.ValidationError:
                raise forms.ValidationError(_("%(typed)s is not an email address.") % {"typed": address}) from None
        return list(dict.fromkeys(addresses))


class ShiftForm(forms.Form):
    days = forms.TypedMultipleChoiceField(
        label=_("Days"), choices=dates.WEEKDAYS_ABBR, coerce=int, widget=forms.CheckboxSelectMultiple
    )
    opens = forms.TimeField(label=_("From"), widget=forms.TimeInput({"type": "time"}))
    closes = forms.TimeField(label=_("Until"), widget=forms.TimeInput({"type": "time"}))


class HolidayForm(forms.Form):
    first = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(label=_("Last day"), required=False, widget=forms.DateInput({"type": "date"}))
    name = forms.CharField(label=_("Name"), required=False, max_length=100)

    def clean(self) -> dict[str, Any]:
        first = self.cleaned_data.get("first")
        last = self.cleaned_data.get("last")
        if first is None or last is None:
            return self.cleaned_data
        if last < first:
            self.add_error("last", _("The last day is before the first."))
        return self.cleaned_data


def _rows(form: type[forms.Form], prefix: str, sent: Any, initial: list[dict[str, Any]]) -> Any:
    rows = forms.formset_factory(form, extra=0 if initial else 1, can_delete=True, max_num=200, validate_max=True)
    return rows(sent, prefix=prefix, initial=None if sent else initial)


def _kept(rows: Any) -> list[dict[str, Any]]:
    return [row.cleaned_data for row in rows if row.cleaned_data and not row.cleaned_data.get("DELETE")]


@admin_page("assistant.view_desk", to_post="assistant.change_desk")
def edit(request: HttpRequest) -> HttpResponse:
    desk = Desk.objects.first() or Desk(id=1)
    sent = posted(request)
    days = defaultdict(list)
    for weekday, opens, closes in desk.shifts:
        days[opens, closes].append(weekday)
    stored = {"zone": desk.zone, "mail_to": "\n".join(desk.mail_to), "mail_language": desk.mail_language}
    form = DeskForm(sent, initial=stored)
    stored_shifts = [{"opens": opens, "closes": closes, "days": on} for (opens, closes), on in days.items()]
    shifts = _rows(ShiftForm, "shifts", sent, stored_shifts)
    stored_holidays = [{"first": first, "last": last, "name": name} for first, last, name in desk.holidays]
    holidays = _rows(HolidayForm, "holidays", sent, stored_holidays)
    if sent is not None:
        if all(each.is_valid() for each in (form, shifts, holidays)):
            _save(desk, form.cleaned_data, _kept(shifts), _kept(holidays))
            messages.success(request, _("The opening hours are saved, and apply at once."))
            return redirect(request.path)
        messages.error(request, _("Nothing was saved. Correct what is marked."))
    return render_page(
        request,
        "inbox/hours.html",
        _("Opening hours"),
        form=form,
        shifts=shifts,
        holidays=holidays,
        desk=desk,
        is_open=hours.is_open(desk, timezone.now()),
        local_time=f"{timezone.now().astimezone(zoneinfo.ZoneInfo(desk.zone)):%H:%M}",
        recipients=alerts.recipients(),
        can_mail=settings.MAIL_CONFIGURED,
    )


def _save(desk: Desk, chosen: dict[str, Any], shifts: list[dict[str, Any]], holidays: list[dict[str, Any]]) -> None:
    desk.zone = chosen["zone"]
    desk.mail_to = chosen["mail_to"]
    desk.mail_language = chosen["mail_language"]
    desk.shifts = sorted(
        {(day, f"{shift['opens']:%H:%M}", f"{shift['closes']:%H:%M}") for shift in shifts for day in shift["days"]}
    )
    desk.holidays = sorted((str(each["first"]), str(each["last"] or each["first"]), each["name"]) for each in holidays)
    with writing():
        desk.save()
    hours.desk.forget()
