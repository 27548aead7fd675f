"""Deciding requests. `orders.actions` checks the order again and changes it; this adds what is asked of staff."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext as _

from backoffice.inbox.agents import Agent
from backoffice.inbox.models import Handling
from common.database.transactions import Stale, writing
from common.errors import Refused
from common.text import clean, storable
from orders import actions, models, money
from orders.types import SENT_BACK, Request

type Step = Literal["approve", "decline", "done", "received", "dealt_with"]
LONGEST_NOTE = 2000
LONGEST_CHECK = 500


@dataclass(frozen=True)
class Details:
    note: str = ""  # for the shopper
    checked: str = ""  # how staff made sure that an unverified shopper owns the order
    amount: Decimal | None = None


def stored(request_id: str) -> models.Request:
    found = models.Request.objects.filter(id=storable(request_id)).select_related("order", "handling").first()
    if found is None:
        raise Refused("not_found", _("There is no such request."), 404)
    return found


def decide(request_id: str, step: Step, agent: Agent, details: Details) -> models.Request:
    """Repeating a step changes nothing."""
    try:
        with writing():
            models.Order.objects.select_for_update().get(pk=stored(request_id).order_id)
            _take_step(stored(request_id).data, step, agent, details)
    except Stale:
        raise Refused("out_of_stock", _("That variant is out of stock.")) from None
    return stored(request_id)


def _take_step(request: Request, step: Step, agent: Agent, details: Details) -> None:
    checked = clean(details.checked)
    if step in ("approve", "done") and needs_a_check(request) and not checked:
        raise Refused("unverified", _("The shopper is not verified. Say how you checked that the order is theirs."))
    # The log's "asked by" is where it keeps how a shopper was verified.
    asked_by = f"checked by staff: {checked}" if checked else ""
    audit = actions.Audit(actor=agent.login, asked_by=asked_by, note=storable(details.note).strip())
    match step:
        case "approve":
            actions.approve(request.id, audit, _in_whole_coins(details.amount, request.currency))
        case "decline":
            actions.decline(request.id, audit)
        case "done":
            actions.mark_done(request.id, audit)
        case "received":
            _receive_goods(request, agent)
        case "dealt_with":
            Handling.objects.filter(request_id=request.id).update(overtaken=False, mail_due=False)


def needs_a_check(request: Request) -> bool:
    return not request.verified and request.status == "pending"


def _in_whole_coins(amount: Decimal | None, currency: str | None) -> Decimal | None:
    if amount is not None and money.rounded(amount, currency) != amount:
        raise Refused("invalid_request", _("The amount has more decimal places than the currency."), 400)
    return amount and money.rounded(amount, currency)


def _receive_goods(request: Request, agent: Agent) -> None:
    if request.kind not in SENT_BACK or request.status not in ("approved", "done"):
        raise Refused("not_awaited", _("Only an approved return or exchange has goods to receive."))
    Handling.objects.get_or_create(request_id=request.id)
    not_yet = Handling.objects.filter(request_id=request.id, goods_received_at=None)
    not_yet.update(goods_received_at=timezone.now(), goods_received_by=agent.name)
