"""What a review found, as sentences: for its page, and for the commands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from assistant.catalogue import CATALOGUE
from assistant.dialogue.registry import all_flows
from backoffice.language_labels import admin_language
from backoffice.review.intent_changes import Drift
from backoffice.review.replay import CANNOT_TELL, GOES_ON, Shift
from backoffice.review.rule_check import Finding
from backoffice.review.scenarios.script import Behaviour
from backoffice.studio import labels
from orders.models import KINDS, REQUEST_STATUSES
from workflows.content import Content
from workflows.draft import Conflict
from workflows.facts import Money, write_money
from workflows.snapshot import Snapshot

_CASES = {flow.decision.key: flow.decision.cases for flow in all_flows().values() if flow.decision}
# By outcome: what the live rules do, and what would happen instead.
_OUTCOMES = {
    "allow": (gettext_lazy("approve"), gettext_lazy("be approved at once")),
    "staff": (gettext_lazy("send to staff"), gettext_lazy("wait for staff")),
    GOES_ON: (gettext_lazy("do not refuse"), gettext_lazy("go ahead, perhaps after a review")),
    "refuse": (gettext_lazy("refuse"), gettext_lazy("be refused")),
    "refuse_shipped": (gettext_lazy("refuse as shipped"), gettext_lazy("be refused as shipped")),
    "refuse_window": (gettext_lazy("refuse as too late"), gettext_lazy("be refused as too late")),
    "refuse_final_sale": (gettext_lazy("refuse as a final sale"), gettext_lazy("be refused as a final sale")),
    "normal": (gettext_lazy("answer plainly"), gettext_lazy("get a plain answer")),
    "late": (gettext_lazy("answer with an apology"), gettext_lazy("get an apology and an offer of a person")),
    "person": (gettext_lazy("answer with an offer of a person"), gettext_lazy("get an offer of a person")),
}
STATES = {
    "idle": gettext_lazy("Nothing is pending"),
    "confirming": gettext_lazy("Waits for a yes"),
    "human": gettext_lazy("Hands over to staff"),
    "order": gettext_lazy("Asks which order"),
    "contact": gettext_lazy("Asks for an email or phone"),
    "code": gettext_lazy("Asks for the code"),
    "items": gettext_lazy("Asks which items"),
    "variant": gettext_lazy("Asks which variant"),
    "address": gettext_lazy("Asks for the address"),
    "reason": gettext_lazy("Asks for the reason"),
    "product": gettext_lazy("Asks which product"),
    "intent": gettext_lazy("Asks what is meant"),
}


def shift_sentence(shift: Shift) -> str:
    count = len(shift.turns)
    singular, plural = _CASES[shift.decision]
    parts: dict[str, Any] = {"cases": ngettext(singular, plural, count) % {"count": f"{count:,}"}}
    if shift.now == CANNOT_TELL:
        return _("Cannot tell for %(cases)s.") % parts
    parts |= {"was": _OUTCOMES[shift.was][0], "now": _OUTCOMES[shift.now][1], "money": _money(shift)}
    if not shift.money:
        return _("%(cases)s that the live rules %(was)s would now %(now)s.") % parts
    return _("%(cases)s that the live rules %(was)s would now %(now)s, worth %(money)s.") % parts


def _money(shift: Shift) -> str:
    sums = (Money(amount, currency or None) for currency, amount in sorted(shift.money.items()))
    return " + ".join(write_money(each, admin_language()) for each in sums)


def shift_causes(shift: Shift, release: Snapshot) -> list[tuple[str, int]]:
    def cause(name: str) -> str:
        if shift.now == CANNOT_TELL:
            return _("A rule reads %s, which was not recorded.") % labels.fact_label(name)
        return rule_words(name, release)

    return [(cause(name), count) for name, count in shift.causes.most_common(3)]


def drift_sentence(drift: Drift, live: Content, draft: Content) -> str:
    def named(intent: str, content: Content) -> str:
        return f"“{labels.intent_title(intent, content)}”" if intent else _("unclear")

    count = len(drift.turns)
    return ngettext(
        "%(count)s message that the live release reads as %(was)s would be read as %(now)s.",
        "%(count)s messages that the live release reads as %(was)s would be read as %(now)s.",
        count,
    ) % {"count": f"{count:,}", "was": named(drift.was, live), "now": named(drift.now, draft)}


def rule_words(name: str, release: Snapshot) -> str:
    """`name` is DECISION.ID, as a turn records it."""
    decision, _dot, key = name.partition(".")
    rules = release.rules(decision) if decision in CATALOGUE.decisions else []
    if rule := next((rule for rule in rules if rule.id == key), None):
        return labels.rule_sentence(decision, rule, release.policy)
    return _("No rule applies.") if key == "default" else _("The rule “%s”, which is gone.") % key


@dataclass(frozen=True)
class IdleRule:
    title: str
    verdict: str
    sentence: str
    in_the_way: list[str]
    is_fault: bool  # a rule that waits for a policy value is as it should be
    url: str


def idle_rules(findings: Sequence[Finding], release: Snapshot) -> list[IdleRule]:
    named = {}
    for decision in {finding.decision for finding in findings}:
        for position, rule in enumerate(release.rules(decision), 1):
            named[decision, rule.id] = _("Rule %s") % position, labels.rule_sentence(decision, rule, release.policy)
    return [
        IdleRule(
            f"{labels.decision_title(finding.decision)} › {named[finding.decision, finding.rule][0]}",
            _verdict(finding),
            named[finding.decision, finding.rule][1],
            [": ".join(named[finding.decision, other]) for other in finding.in_the_way],
            finding.kind != "unset",
            labels.edit_url(("rules", finding.decision)),
        )
        for finding in findings
    ]


def _verdict(finding: Finding) -> str:
    if finding.kind == "hidden":
        return _("It never gets its turn: every case that it covers is decided further up. Move it up, or remove it.")
    if finding.kind == "unset":
        return _("It sleeps until “%s” is set on the policy page.") % labels.POLICY_TITLES[finding.about]
    return _("It can never fire: here, %s can never be what it asks for.") % labels.fact_label(finding.about)


def reply_title(key: str, content: Content) -> str:
    return labels.place_title(labels.place_of_reply(key), content)


def behaviour_words(behaviour: Behaviour, content: Content) -> dict[str, list[str]]:
    def pairs(names: Iterable[str]) -> list[tuple[str, str]]:
        return [name.partition(".")[::2] for name in names]

    return {
        _("Understood as"): [labels.intent_title(behaviour.intent, content)] if behaviour.intent else [],
        _("Order"): [behaviour.order] if behaviour.order else [],
        _("Outcome"): [labels.outcome_title(decision, outcome) for decision, outcome in pairs(behaviour.outcomes)],
        _("Request"): [
            f"{KINDS.get(kind, kind)}: {REQUEST_STATUSES.get(status, status)}"
            for kind, status in pairs(behaviour.changes)
        ],
        _("Replies"): [reply_title(key, content) for key in behaviour.replies],
        _("Broken replies"): [reply_title(key, content) for key in behaviour.broken],
        _("Then"): [str(STATES.get(behaviour.state, behaviour.state))],
    }


def departures(expected: Behaviour, found: Behaviour, content: Content) -> list[tuple[str, list[str], list[str]]]:
    """For each aspect that differs: its name, what was expected and what was found."""
    wanted = behaviour_words(expected, content)
    got = behaviour_words(found, content)
    return [(aspect, wanted[aspect], got[aspect]) for aspect in wanted if wanted[aspect] != got[aspect]]


def conflict_words(conflict: Conflict, content: Content) -> str:
    parts = {"author": conflict.author, "place": labels.place_title(conflict.place, content)}
    return (
        _("The file would overwrite an unpublished edit by %(author)s: %(place)s. Publish or discard it first.") % parts
    )
