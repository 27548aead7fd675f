"""Requests that wait for staff, list by list, and one at a time."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from assistant.conversations.models import Conversation
from backoffice.admin_pages import admin_page
from backoffice.inbox import approvals, stages
from backoffice.inbox.agents import Agent
from backoffice.inbox.pages import render_live, request_labels
from backoffice.shop import admin_cards
from backoffice.shop.admin import ACTIONS
from common.errors import Refused
from common.text import storable
from orders import models

PAGE = 50


class DecisionForm(forms.Form):
    step = forms.ChoiceField(choices=request_labels.STEPS)
    note = forms.CharField(label=_("Note for the shopper"), required=False, max_length=approvals.LONGEST_NOTE)
    checked = forms.CharField(
        label=_("How did you check that the order is theirs?"), required=False, max_length=approvals.LONGEST_CHECK
    )
    amount = forms.DecimalField(label=_("Refund"), required=False, min_value=0, max_value=10**12 - 1, decimal_places=4)


def badge(request: HttpRequest) -> str:
    return str(models.Request.objects.filter(status="pending").count() or "")


@admin_page("orders.view_request", to_post="orders.change_request")
def lists(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _decide_many(request, Agent.of_user(request.user))
        return redirect(request.get_full_path())
    piles = stages.piles()
    pile = next((each for each in piles.values() if each.stage == request.GET.get("list")), piles["to_decide"])
    page = Paginator(pile.requests, PAGE).get_page(request.GET.get("page"))
    rows = models.Request.objects.select_related("order", "handling").in_bulk([each.id for each in page])
    return render_live(
        request,
        "inbox/requests.html",
        _("Requests"),
        piles=[each for each in piles.values() if each is pile or _has_a_tab(each)],
        pile=pile,
        page=page,
        rows=[request_labels.describe(rows[each.id]) for each in page],
        steps=request_labels.steps_at(pile.stage),
        longest_note=approvals.LONGEST_NOTE,
    )


def _has_a_tab(pile: stages.Pile) -> bool:
    return bool(pile.requests) or pile.stage != "overtaken"


def _decide_many(request: HttpRequest, agent: Agent) -> None:
    """Each stands alone: one that is refused holds up no other."""
    form = DecisionForm(request.POST)
    chosen = list(dict.fromkeys(request.POST.getlist("id")))
    if not form.is_valid() or not 0 < len(chosen) <= PAGE:
        messages.error(request, _("Tick up to %(count)s requests, and choose what to do.") % {"count": PAGE})
        return
    step = form.cleaned_data["step"]
    done = 0
    for row in models.Request.objects.filter(id__in=map(storable, chosen)).order_by("created_at"):
        try:
            if step == "approve" and row.data.sending == "unknown":
                raise Refused("outcome_unknown", str(request_labels.SENDING["unknown"]))
            _decide(row, step, agent, approvals.Details(form.cleaned_data["note"]))
            done += 1
        except Refused as refusal:
            messages.error(request, f"{row} ({row.order.number}): {request_labels.why_not(refusal)}")
    if done:
        count = ngettext("%(count)s request", "%(count)s requests", done) % {"count": done}
        messages.success(request, f"{request_labels.TAKEN[step]}: {count}")


def _decide(row: models.Request, step: approvals.Step, agent: Agent, details: approvals.Details) -> None:
    approves_without_amount = step == "approve" and details.amount is None
    if approves_without_amount and request_labels.needs_an_amount(row):
        raise Refused(
            "no_amount", str(_("The order's figures do not give the refund. Enter it on the request's page."))
        )
    approvals.decide(row.id, step, agent, details)


@admin_page("orders.view_request", to_post="orders.change_request")
def one(request: HttpRequest, request_id: str) -> HttpResponse:
    try:
        row = approvals.stored(request_id)
    except Refused:
        raise Http404 from None
    form = DecisionForm(request.POST or None, initial={"amount": row.data.amount})
    if request.method == "POST" and _decide_one(request, row, form):
        return redirect(request.path)
    row = approvals.stored(request_id)
    conversation = Conversation.objects.filter(id=row.conversation_id).first()
    return render_live(
        request,
        "inbox/request.html",
        f"{row.get_kind_display()} {row}",
        form=form,
        conversation=conversation,
        photos=conversation.photos.defer("data").order_by("created_at") if conversation else [],
        cards=admin_cards.order_cards(row.order) if request.user.has_perm("orders.view_order") else [],
        log=[(entry, ACTIONS.get(entry.action, entry.action)) for entry in row.log.order_by("id")],
        steps=request_labels.steps_for(row),
        **request_labels.describe(row),
    )


def _decide_one(request: HttpRequest, row: models.Request, form: DecisionForm) -> bool:
    agent = Agent.of_user(request.user)
    if not form.is_valid():
        return False
    sent: dict[str, Any] = dict(form.cleaned_data)
    step = sent.pop("step")
    try:
        _decide(row, step, agent, approvals.Details(**sent))
    except Refused as refusal:
        form.add_error(None, request_labels.why_not(refusal))
        return False
    messages.success(request, f"{request_labels.TAKEN[step]}: {row}")
    return True
