"""The playground's page. Each operator's chat lives in their session."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from assistant.channels.rest.models import ApiKey
from assistant.channels.shapes import MAX_MESSAGE
from assistant.channels.widget.models import Widget
from backoffice.admin_pages import admin_page, render_page, require
from backoffice.insights import checklist
from backoffice.review import findings, publishing
from backoffice.review.gate import Pending
from backoffice.review.pages.scenarios import keep
from backoffice.review.playground import Chat
from backoffice.review.scenarios import recorder
from backoffice.review.scenarios.script import MOST_STEPS
from common.errors import Unavailable
from common.text import clean, storable
from orders import queries
from orders.access import Shopper
from orders.lookup_keys import email_key
from orders.models import STATUSES, Customer
from orders.types import Order

_SESSION_KEY = "playground"
CUSTOMERS_OFFERED = 6
# Even as a guest it opens any order, since the one-time code shows on the page.
_playground_page = admin_page("workflows.view_edit", "orders.view_order")


class SettingsForm(forms.Form):
    channel = forms.SlugField(max_length=60)
    day = forms.DateField()

    def clean_day(self) -> Any:
        if abs(self.cleaned_data["day"] - timezone.localdate()) > timedelta(days=3650):
            raise forms.ValidationError("")
        return self.cleaned_data["day"]


def _channels() -> list[str]:
    """Those of the widgets, then those of the API keys."""
    found = [
        channel
        for model in (Widget, ApiKey)
        for channel in model.objects.order_by("pk").values_list("channel", flat=True)
    ]
    return list(dict.fromkeys([*found, "api"]))


def _chat(request: HttpRequest) -> Chat:
    stored = request.session.get(_SESSION_KEY)
    return Chat.model_validate_json(stored) if stored else Chat(channel=_channels()[0])


def _back(request: HttpRequest, chat: Chat) -> HttpResponse:
    request.session[_SESSION_KEY] = chat.model_dump_json()
    return redirect("review:playground")


@_playground_page
def page(request: HttpRequest) -> HttpResponse:
    chat = _chat(request)
    pending = Pending.read()
    query = clean(request.GET.get("q", ""))[:200]
    orders = []
    with suppress(Unavailable):
        orders = chat.shop.recent_orders(chat.shopper)[:8]
    return render_page(
        request,
        "review/playground.html",
        _("Playground"),
        chat=chat,
        edits=len(pending.editors),
        is_ready=bool(publishing.problems(pending.content)) or findings.draft_to_try(pending)[1],
        query=query,
        customers=_customers(query),
        orders=[(order, STATUSES[order.status], _tags(order)) for order in orders],
        channels=_channels(),
        longest=MAX_MESSAGE,
    )


def _tags(order: Order) -> list[str]:
    return sorted({*order.tags, *(tag for item in order.items for tag in item.tags)})


def _customers(query: str) -> QuerySet[Customer]:
    found = Customer.objects.order_by(F("ordered_at").desc(nulls_last=True))
    if query:
        buyers = [Customer.key_of(order.customer) for order in queries.orders_numbered([query])]
        found = found.filter(
            Q(name__icontains=query) | Q(email__icontains=query) | Q(phone=query) | Q(shop_id=query) | Q(key__in=buyers)
        )
    return found[:CUSTOMERS_OFFERED]


@require_POST
@_playground_page
def become(request: HttpRequest) -> HttpResponse:
    chat = _chat(request)
    customer = Customer.objects.filter(key=storable(request.POST.get("customer", ""))).first()
    chat.clear()
    chat.name = ""
    chat.shopper = Shopper()
    if customer:
        by_contact = Shopper(email=customer.email) if email_key(customer.email) else Shopper(phone=customer.phone)
        chat.name = str(customer)
        chat.shopper = Shopper(customer.shop_id) if customer.shop_id else by_contact
    return _back(request, chat)


@require_POST
@_playground_page
def act(request: HttpRequest) -> HttpResponse:
    chat = _chat(request)
    sent = request.POST
    pending = Pending.read()
    if "clear" in sent:
        chat.clear()
        return _back(request, chat)
    if publishing.problems(pending.content):
        messages.error(request, _("The draft has mistakes. Fix these before you chat with it."))
        return redirect("review:review")
    draft, _is_ready = findings.draft_to_try(pending)
    if "keep" in sent and chat.exchanges:
        require(request, "workflows.change_edit")
        steps = [exchange.step for exchange in chat.exchanges]
        return keep(request, recorder.from_playground(steps, chat.shopper, chat.channel, draft))
    if "day" in sent:
        _take_settings(request, chat)
    if "again" in sent or "day" in sent:
        chat.play_again(draft)
    elif len(chat.exchanges) >= MOST_STEPS:
        messages.warning(request, _("A chat here holds %s messages. Start a new one.") % MOST_STEPS)
    elif len(sent.get("text", "")) > MAX_MESSAGE:
        messages.warning(request, _("A message holds up to %s characters.") % MAX_MESSAGE)
    elif sent.get("choice"):
        chat.press(sent["choice"], draft)
    elif clean(sent.get("text", "")):
        chat.say(sent["text"], draft)
        if chat.shopper.is_known:
            checklist.note_a_trial()
    return _back(request, chat)


def _take_settings(request: HttpRequest, chat: Chat) -> None:
    form = SettingsForm(request.POST)
    if form.is_valid():
        chat.channel = form.cleaned_data["channel"]
        chat.days_ahead = (form.cleaned_data["day"] - timezone.localdate()).days
    else:
        messages.error(request, _("Choose a channel, and a day within ten years of today."))
