"""The decisions that rules take: each flow's, and the review. `assistant.dialogue.rule_facts` supplies the facts."""

from typing import get_args

from django.utils.translation import gettext_noop as _

from assistant.dialogue.declaration import DecisionEntry, Flow
from assistant.dialogue.registry import all_flows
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

_REVIEW = DecisionSpec(
    _("Must staff review an allowed change?"),
    tuple(RULE_FACTS),
    {"allow": _("No review"), "staff": _("Staff must approve")},
    default="allow",
    unknown="staff",
    replies={"staff": "propose.staff"},
)


def _spec(flow: Flow, entry: DecisionEntry) -> DecisionSpec:
    facts = RULE_FACTS if flow.kind else _OF_AN_ORDER
    return DecisionSpec(entry.title, tuple(facts), entry.outcomes, entry.default, entry.unknown, entry.replies)


DECISIONS = {flow.decision.key: _spec(flow, flow.decision) for flow in all_flows().values() if flow.decision}
DECISIONS["review"] = _REVIEW
