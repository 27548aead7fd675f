"""The decisions, and the ordered rules of each."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from assistant.catalogue import CATALOGUE
from backoffice.studio import usage
from backoffice.studio.frame import gone, show, studio_page
from backoffice.studio.labels import decision_title, outcome_title, rule_sentence
from backoffice.studio.recipes import recipes
from workflows import draft
from workflows.content import Content, Policy, Rule
from workflows.draft import Place
from workflows.rules import POLICY_VALUES, policy_value
from workflows.snapshot import rules_of

SHOWN_IN_BRIEF = 4


@studio_page
def decisions(request: HttpRequest) -> HttpResponse:
    content = draft.content()
    edited = draft.unpublished()
    cards = []
    for key, spec in CATALOGUE.decisions.items():
        rules = rules_of(content, key)
        cards.append(
            {
                "key": key,
                "title": decision_title(key),
                "rules": [(rule.id, rule_sentence(key, rule, content.policy)) for rule in rules[:SHOWN_IN_BRIEF]],
                "more": len(rules[SHOWN_IN_BRIEF:]),
                "otherwise": outcome_title(key, spec.default),
                "is_edited": ("rules", key) in edited,
            }
        )
    return show(request, "decisions", _("Rules"), cards=cards, recipes=recipes())


@studio_page
def decision(request: HttpRequest, key: str) -> HttpResponse:
    if key not in CATALOGUE.decisions:
        return gone(request, "studio:rules")
    if request.method == "POST":
        rule_id = request.POST.get("up") or request.POST.get("down", "")
        step = -1 if "up" in request.POST else 1
        draft.revise(request.user.get_username(), lambda content: _moved(content, key, rule_id, step))
        return redirect(f"{request.path}#rule-{rule_id[:60] if rule_id.isidentifier() else ''}")
    content = draft.content()
    spec = CATALOGUE.decisions[key]
    fired = usage.uses_lately("rules")
    published = {rule.id: rule for rule in rules_of(draft.live_content(), key)}
    rows = [
        {
            "id": rule.id,
            "sentence": rule_sentence(key, rule, content.policy),
            "fired": fired[f"{key}.{rule.id}"],
            "is_new": rule.id not in published,
            "is_edited": published.get(rule.id) != rule,
            "is_dormant": _is_dormant(rule, content.policy),
        }
        for rule in rules_of(content, key)
    ]
    return show(
        request,
        "decision",
        decision_title(key),
        key=key,
        rows=rows,
        otherwise=outcome_title(key, spec.default),
        otherwise_fired=fired[f"{key}.default"],
        unknown=spec.unknown,
        days=usage.LATELY_DAYS,
    )


def _moved(content: Content, key: str, rule_id: str, step: int) -> dict[Place, Any]:
    rules = [rule.model_dump() for rule in rules_of(content, key)]
    position = next((position for position, rule in enumerate(rules) if rule["id"] == rule_id), None)
    if position is not None:
        rules.insert(max(position + step, 0), rules.pop(position))
    return {("rules", key): rules}


def _is_dormant(rule: Rule, policy: Policy) -> bool:
    """It reads a limit that the shop has not set."""
    return any(
        part.policy in POLICY_VALUES and policy_value(policy, part.policy) is None for part in rule.when if part.policy
    )
