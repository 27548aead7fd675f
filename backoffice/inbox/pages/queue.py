"""The queue of shoppers who need a person."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Case, Count, F, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.mail.models import Mail
from assistant.tickets import hours
from assistant.tickets.models import TICKET_REASONS, Ticket
from backoffice.admin_pages import admin_page
from backoffice.inbox import waiting
from backoffice.inbox.agents import Agent
from backoffice.inbox.models import CallBack, Handling
from backoffice.inbox.pages import render_live
from common.text import clean
from orders.models import Customer, Request

PAGE = 50
VIEWS = {
    "open": _("Open"),
    "waiting": _("Waiting"),
    "mine": _("Mine"),
    "taken": _("With staff"),
    "resolved": _("Resolved"),
}


class Filters(forms.Form):
    view = forms.ChoiceField(choices=VIEWS, required=False, widget=forms.HiddenInput)
    q = forms.CharField(label=_("Reference, order or contact"), required=False, max_length=200)
    reason = forms.ChoiceField(label=_("Reason"), choices={"": _("Any reason"), **TICKET_REASONS}, required=False)
    assignee = forms.CharField(label=_("Assignee"), required=False, widget=forms.Select)


def badge(request: HttpRequest) -> str:
    return str(Ticket.objects.filter(status="waiting").count() or "")


@admin_page("assistant.view_ticket")
def queue(request: HttpRequest) -> HttpResponse:
    me = Agent.of_user(request.user)
    still_open = Ticket.objects.filter(status__in=waiting.OPEN)
    conditions = {"open": Q(status__in=waiting.OPEN), "mine": Q(status="taken", assignee=me.id)}
    conditions |= {status: Q(status=status) for status in Ticket.STATUSES}
    counts = still_open.aggregate(**{name: Count("id", filter=wanted) for name, wanted in conditions.items()})

    filters = Filters(request.GET)
    assignees = still_open.exclude(assignee="").values_list("assignee", "assignee_name").distinct()
    filters.fields["assignee"].widget.choices = [("", _("Anyone")), *assignees.order_by("assignee_name")]
    filters.is_valid()  # a filter that makes no sense is left out
    view = filters.cleaned_data.get("view") or "open"
    tickets = _filtered(Ticket.objects.filter(conditions[view]), filters.cleaned_data)
    page = Paginator(_in_order(tickets, view), PAGE).get_page(request.GET.get("page"))
    return render_live(
        request,
        "inbox/queue.html",
        _("Inbox"),
        view=view,
        tabs=[(name, title, counts[name]) for name, title in VIEWS.items()],
        waiting_count=counts["waiting"],
        filters=filters,
        page=page,
        tickets=_with_names(list(page)),
        overdue_before=timezone.now() - waiting.PATIENCE,
        call_backs=CallBack.objects.order_by("created_at")[:PAGE],
        failed_mail=Mail.objects.exclude(fault="").count(),
        to_decide=Request.objects.filter(status="pending").count(),
        overtaken=Handling.objects.filter(overtaken=True).count(),
        hours_set=hours.are_set(),
        is_open=hours.staff_present(),
    )


def _filtered(tickets: QuerySet[Ticket], chosen: dict[str, Any]) -> QuerySet[Ticket]:
    if term := clean(chosen.get("q", "")):
        tickets = tickets.filter(Q(id__iendswith=term) | Q(order__icontains=term) | Q(contact__icontains=term))
    return tickets.filter(**{name: chosen[name] for name in ("reason", "assignee") if chosen.get(name)})


def _in_order(tickets: QuerySet[Ticket], view: str) -> QuerySet[Any]:
    """Those who are owed an answer come first: the urgent, and then whoever has waited longest."""
    if view == "resolved":
        return tickets.order_by("-created_at")
    is_answered = Case(When(waits_since=None, then=1), default=0)
    return waiting.with_wait(tickets).order_by(is_answered, "-urgent", F("waits_since"), "created_at", "id")


def _with_names(tickets: list[Any]) -> list[Any]:
    rows = Ticket.objects.filter(id__in=[ticket.id for ticket in tickets])
    ids = dict(rows.values_list("id", "conversation__customer_id"))
    customers = Customer.objects.filter(key__in=[f"id:{each}" for each in ids.values()])
    names = dict(customers.values_list("shop_id", "name"))
    for ticket in tickets:
        customer_id = ids.get(ticket.id, "")
        ticket.shopper = names.get(customer_id) or customer_id
    return tickets
