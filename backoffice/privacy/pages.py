"""The admin's page for personal data. A customer is named only in a POST, so that no log or history holds them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from backoffice.admin_pages import admin_page, render_page, require
from backoffice.privacy import erasing, exporting, retention, search
from backoffice.privacy.models import Retention
from common.database.transactions import writing
from common.errors import Refused


class RetentionForm(forms.ModelForm[Retention]):
    class Meta:
        model = Retention
        fields = ["days"]


class PersonForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Find by"), choices={"email": _("Email"), "phone": _("Phone"), "id": _("Customer id")}
    )
    name = forms.CharField(label=_("Email, phone or customer id"), max_length=500)


@admin_page("privacy.change_retention")
def period(request: HttpRequest) -> HttpResponse:
    was = Retention.current().days
    form = RetentionForm(request.POST or None, instance=Retention.current())
    at_stake = 0
    if form.is_valid():
        days = form.cleaned_data["days"]
        at_stake = retention.expired(days).count() if days < was else 0
        if not at_stake or request.POST.get("confirmed") == str(days):
            with writing():
                form.save()
            messages.success(request, _("The period is saved. It applies within the hour."))
            return redirect("privacy:retention")
    return render_page(request, "privacy/retention.html", _("Retention"), form=form, at_stake=at_stake)


@admin_page("privacy.export_person")
def customer(request: HttpRequest) -> HttpResponse:
    form = PersonForm(request.POST or None)
    context: dict[str, Any] = {"form": form}
    try:
        if form.is_valid():
            context["found"] = found = search.find(form.cleaned_data["kind"], form.cleaned_data["name"])
            if "export" in request.POST:
                attachment = {"Content-Disposition": 'attachment; filename="customer.json"'}
                return HttpResponse(exporting.export(found), content_type="application/json", headers=attachment)
            if "erase" in request.POST:
                return _erase(request, found)
    except Refused as refused:
        form.add_error(None, refused.message)
    return render_page(request, "privacy/customer.html", _("Export or erase a customer"), **context)


def _erase(request: HttpRequest, found: search.Found) -> HttpResponse:
    require(request, "privacy.erase_person")
    if not request.POST.get("sure"):
        raise Refused("unconfirmed", str(_("Tick the box to confirm.")))
    if request.POST.get("shown", found.fingerprint) != found.fingerprint:
        raise Refused("changed", str(_("Their conversations have changed. Check the list below, and confirm again.")))
    erasing.erase(found, f"user {request.user.pk}", even_if_open=bool(request.POST.get("even_if_open")))
    messages.success(request, _("The customer is erased here. Your shop's own system still has them."))
    return redirect("privacy:customer")
