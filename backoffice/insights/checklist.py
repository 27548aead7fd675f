"""What a new shop has still to do. No step is ticked by hand: each is read from what is really there."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.channels.widget.models import Widget
from assistant.pipeline import release
from assistant.tickets import hours
from assistant.understanding.llm import model
from backoffice.insights.models import Setup, Total
from common.database.transactions import writing
from orders.models import Order
from orders.sources.service.models import OrderService
from orders.types import COPY
from workflows import starter
from workflows.content import Text

_NEWEST_LOOKED_AT = 2000
# Where each step is done, and who may go there.
_PAGES = {
    "policy": ("studio:policy", "workflows.view_edit"),
    "orders": ("admin:orders_upload_add", "orders.add_upload"),
    "faq": ("studio:faqs", "workflows.view_edit"),
    "hours": ("inbox:hours", "assistant.view_desk"),
    "try": ("review:playground", "workflows.view_edit"),
    "widget": ("admin:widget_widget_changelist", "widget.view_widget"),
    "model": ("studio:prompts", "workflows.view_edit"),
}


@dataclass
class Step:
    key: str
    title: str
    done: bool
    state: str
    optional: bool = False
    link: str = ""


def steps(setup: Setup, user: Any) -> list[Step]:
    listed = [_policy(), _orders(), _faq(), _hours(), _mail(setup), _trial(setup), _widget(), _model()]
    for step in listed:
        page, permission = _PAGES.get(step.key, ("", ""))
        if page and user.has_perm(permission):
            step.link = reverse(page)
    return listed


def note_a_trial() -> None:
    """Somebody has chatted in the playground as one of the shop's customers."""
    if not Setup.current().tried_at:
        with writing():
            Setup.objects.update_or_create(id=1, defaults={"tried_at": timezone.now()})


def stale_orders_since() -> datetime | None:
    """The time of the newest copy, if even that is older than the policy trusts. Own orders cannot go stale."""
    newest = Order.objects.order_by("-as_of").values_list("as_of", "source")[:_NEWEST_LOOKED_AT]
    as_of = next((as_of for as_of, source in newest if source == COPY), None)
    trusted = timedelta(hours=release.live()[1].snapshot.policy.fresh_hours)
    if as_of is None or timezone.now() - as_of <= trusted:
        return None
    return None if _has_an_order_service() else as_of


def _has_an_order_service() -> bool:
    return OrderService.objects.filter(enabled=True).exists()


def _policy() -> Step:
    done = release.live()[0].policy_is_the_shops
    state = _("The policy is the shop's own.") if done else _("Until then, staff approve every change from the widget.")
    return Step("policy", _("Review the policy"), done, state)


def _orders() -> Step:
    if _has_an_order_service():
        return Step("orders", _("Connect your orders"), True, _("They come from your order service."))
    done = Order.objects.exists()
    state = _("Orders are stored.") if done else _("Upload an export, push them over REST, or set an order service.")
    return Step("orders", _("Connect your orders"), done, state)


def _faq() -> Step:
    faqs = release.live()[1].snapshot.content.faqs
    answered = {key: faq.answer for key, faq in faqs.items() if not faq.answer.is_empty}
    done = any(answer != _starter_answers().get(key) for key, answer in answered.items())
    state = _("%(answered)s of %(all)s have a published answer. The others are offered to staff.")
    return Step("faq", _("Fill in the FAQ"), done, state % {"answered": len(answered), "all": len(faqs)})


@cache
def _starter_answers() -> dict[str, Text]:
    return {key: Text(**faq.get("answer", {})) for key, faq in starter.section("faqs").items()}


def _hours() -> Step:
    done = hours.are_set()
    state = (
        _("Shoppers are told when staff are there.") if done else _("Until then, shoppers hear that nobody is there.")
    )
    return Step("hours", _("Set opening hours"), done, state)


def _mail(setup: Setup) -> Step:
    done = bool(settings.MAIL_CONFIGURED and setup.mail_tested_at)
    if not settings.MAIL_CONFIGURED:
        state = _("No mail server is set. Set EMAIL_URL and SHOPCLERK_MAIL_FROM, then restart.")
    else:
        state = _("The mail server took the last test.") if done else _("One-time codes and news for shoppers need it.")
    return Step("mail", _("Send a test mail"), done, state)


def _trial(setup: Setup) -> Step:
    state = _("The playground reads their real orders, and changes nothing.")
    return Step("try", _("Try it as one of your customers"), bool(setup.tried_at), state)


def _widget() -> Step:
    exists = Widget.objects.exists()
    done = exists and Total.objects.filter(figure="in_widget", value__gt=0).exists()
    if done:
        state = _("Messages have come through the widget.")
    else:
        state = _("No message has come through it yet.") if exists else _("Add a widget to get its tag.")
    return Step("widget", _("Paste the widget's tag into your site"), done, state)


def _model() -> Step:
    done = model.is_on()
    state = (
        settings.MODEL if done else _("The assistant works without one. A model reads more of the unusual messages.")
    )
    return Step("model", _("Add a model"), done, state, optional=True)
