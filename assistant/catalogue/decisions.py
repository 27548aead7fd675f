"""The decisions that rules take. `assistant.dialogue.rule_facts` supplies the facts."""

from typing import get_args

from django.utils.translation import gettext_noop as _

from assistant.dialogue.rule_facts import WEEKDAYS
from orders.types import Kind, Status
from workflows.specs import DecisionSpec, FactSpec

_OF_AN_ORDER = {
    "order.status": FactSpec(_("the order's status"), "choice", get_args(Status.__value__)),
    "order.total": FactSpec(_("the order's total"), "number"),
    "order.currency": FactSpec(_("the order's currency")),
    "order.tags": FactSpec(_("the order's tags"), "list"),
    "order.is_copy": FactSpec(_("the order is a copy"), "yesno"),
    "order.placed_on": FactSpec(_("the day the order was placed"), "date"),
    "order.delivered_on": FactSpec(_("the day the order was delivered"), "date"),
    "order.hours_since_placed": FactSpec(_("hours since the order was placed"), "number"),
    "order.days_since_placed": FactSpec(_("days since the order was placed"), "number"),
    "order.days_since_delivery": FactSpec(_("days since delivery"), "number"),
    "order.before_ships_by": FactSpec(_("a promised shipping day is still ahead"), "yesno"),
    "items.tags": FactSpec(_("the items' tags"), "list"),
    "items.skus": FactSpec(_("the items' SKUs"), "list"),
    "customer.tags": FactSpec(_("the customer's tags"), "list"),
    "channel": FactSpec(_("the channel")),
    "time.today": FactSpec(_("today's date"), "date"),
    "time.weekday": FactSpec(_("the day of the week"), "choice", WEEKDAYS),
    "time.hour": FactSpec(_("the hour of the day"), "number"),
}
RULE_FACTS = _OF_AN_ORDER | {
    "customer.orders": FactSpec(_("the customer's number of orders"), "number"),
    "customer.returns": FactSpec(_("the customer's number of earlier returns"), "number"),
    "request.kind": FactSpec(_("the kind of request"), "choice", get_args(Kind.__value__)),
    "request.reason": FactSpec(_("the shopper's reason")),
    "request.amount": FactSpec(_("the refund"), "number"),
    "request.extra": FactSpec(_("the extra to pay"), "number"),
}

_ALLOW = {"allow": _("Allow it"), "staff": _("Staff must approve")}
_REFUSE = {"refuse": _("Refuse, with a reason of my own")}
_BEFORE_SHIPPING = _ALLOW | {"refuse_shipped": _("Refuse: it has shipped")} | _REFUSE
_AFTER_DELIVERY = (
    _ALLOW | {"refuse_window": _("Refuse: too late to return"), "refuse_final_sale": _("Refuse: final sale")} | _REFUSE
)


def _change(kind: str, title: str, outcomes: dict[str, str]) -> DecisionSpec:
    replies = {outcome: outcome.replace("_", ".", 1) for outcome in outcomes}
    replies |= {"allow": f"propose.{kind}", "staff": "propose.staff", "refuse": "refuse.other"}
    return DecisionSpec(title, tuple(RULE_FACTS), outcomes, default="allow", unknown="staff", replies=replies)


DECISIONS = {
    "status": DecisionSpec(
        _("What to add to an order's status"),
        tuple(_OF_AN_ORDER),
        {"normal": _("Nothing"), "late": _("Apologise, and offer a person"), "person": _("Offer a person")},
        default="normal",
        replies={"late": "status.late", "person": "status.person"},
    ),
    "cancel": _change("cancel", _("May the order be cancelled?"), _BEFORE_SHIPPING),
    "change_address": _change("change_address", _("May the address be changed?"), _BEFORE_SHIPPING),
    "change_order": _change("change_order", _("May an item be changed?"), _BEFORE_SHIPPING),
    "return": _change("return", _("May the items be returned?"), _AFTER_DELIVERY),
    "exchange": _change("exchange", _("May the items be exchanged?"), _AFTER_DELIVERY),
    "review": DecisionSpec(
        _("Must staff review an allowed change?"),
        tuple(RULE_FACTS),
        {"allow": _("No review"), "staff": _("Staff must approve")},
        default="allow",
        unknown="staff",
        replies={"staff": "propose.staff"},
    ),
}
