"""The admin's front page, and the two things that can be done on it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from assistant.mail import outbox
from assistant.mail.models import Mail
from backoffice.admin_pages import admin_page
from backoffice.insights import checklist
from backoffice.insights.models import SAMPLE_CHANNEL, Progress, Setup
from backoffice.insights.report import Report
from backoffice.insights.selection import PeriodForm, Selection
from common.database.transactions import writing
from common.errors import Unavailable

_LATE = timedelta(minutes=5)  # for a job that runs twice a minute


class PriceForm(forms.Form):
    currency = forms.RegexField("^[A-Za-z]{3}$")
    token_price = forms.DecimalField(required=False, min_value=0, max_digits=10, decimal_places=4)

    def clean_currency(self) -> str:
        return str(self.cleaned_data["currency"]).upper()


def context(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    """For templates/admin/index.html. Each part is there only for those who may see it."""
    setup = Setup.current()
    context |= {"title": _("Overview"), "setup": setup}
    if request.user.has_perm("insights.change_setup"):
        steps = checklist.steps(setup, request.user)
        context |= {"steps": steps, "steps_left": sum(not (step.done or step.optional) for step in steps)}
    if request.user.has_perm("insights.view_total"):
        context |= _figures(request, setup)
    return context


def _figures(request: HttpRequest, setup: Setup) -> dict[str, Any]:
    form = PeriodForm(request.GET.dict())
    selection = form.selection()
    report = Report(selection, setup)
    periods = {_("Today"): 1, _("7 days"): 7, _("30 days"): 30, _("90 days"): 90, _("A year"): 365}
    counted_at = Progress.last_finished()
    return {
        "form": form,
        "selection": selection,
        "periods": {title: Selection.last(days, selection.release) for title, days in periods.items()},
        "report": report,
        "sample": report.figures[f"channel:{SAMPLE_CHANNEL}"],
        "stale_since": checklist.stale_orders_since(),
        "counted_at": counted_at,
        "is_behind": counted_at and timezone.now() - counted_at > _LATE,
    }


@admin_page("insights.change_setup")
@require_POST
def set_price(request: HttpRequest) -> HttpResponse:
    form = PriceForm(request.POST)
    if form.is_valid():
        with writing():
            Setup.objects.update_or_create(id=1, defaults=form.cleaned_data)
        messages.success(request, _("The price is saved."))
    else:
        messages.error(
            request, _("Give a price of zero or more, with up to four decimals, and a currency such as USD.")
        )
    return redirect("admin:index")


@admin_page("insights.change_setup")
@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    try:
        to = forms.EmailField().clean(request.POST.get("to"))
    except forms.ValidationError:
        messages.error(request, _("That is not an email address."))
        return redirect("admin:index")
    fault = _fault_in_sending(to)
    with writing():
        Setup.objects.update_or_create(id=1, defaults={"mail_tested_at": None if fault else timezone.now()})
    if fault:
        messages.error(request, fault)
    else:
        messages.success(request, _("The mail server took the mail for %s. See that it arrives.") % to)
    return redirect("admin:index")


def _fault_in_sending(to: str) -> str:
    if not settings.MAIL_CONFIGURED:
        return _("No mail server is set. Set EMAIL_URL and SHOPCLERK_MAIL_FROM, then restart.")
    try:
        body = _("Mail works. Shoppers will get their codes and news this way.")
        outbox.send(Mail(to=to, subject=_("A test from Shopclerk"), body=body))
    except Unavailable as error:
        return _("The mail was not sent (%s). Check the address, EMAIL_URL and SHOPCLERK_MAIL_FROM.") % _(str(error))
    return ""
