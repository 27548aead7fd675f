"""The decision on a change, for its flow to declare: the outcomes that rules choose from, and the reply to each."""

from collections.abc import Mapping

from assistant.dialogue.declaration import DecisionEntry
from assistant.dialogue.declaration import gettext_noop as _
from orders.types import Kind

_ALLOW = {"allow": _("Allow it"), "staff": _("Staff must approve")}
_OWN_REFUSAL = {"refuse": _("Refuse, with a reason of my own")}

REFUSALS_BEFORE_SHIPPING = {"refuse_shipped": _("Refuse: it has shipped")}
REFUSALS_AFTER_DELIVERY = {
    "refuse_window": _("Refuse: too late to return"),
    "refuse_final_sale": _("Refuse: final sale"),
}


def decision_on(kind: Kind, title: str, cases: tuple[str, str], refusals: Mapping[str, str]) -> DecisionEntry:
    outcomes = {**_ALLOW, **refusals, **_OWN_REFUSAL}
    replies = {"allow": f"propose.{kind}", "staff": "propose.staff"}
    replies |= {outcome: reply_to_refusal(outcome) for outcome in (*refusals, *_OWN_REFUSAL)}
    return DecisionEntry(kind, title, cases, outcomes, default="allow", unknown="staff", replies=replies)


def reply_to_refusal(outcome: str) -> str:
    return "refuse.other" if outcome == "refuse" else outcome.replace("_", ".", 1)
