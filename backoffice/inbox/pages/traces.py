"""What the assistant did in one turn, in an operator's words."""

from typing import Any

from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.catalogue import CATALOGUE
from assistant.catalogue.replies import reply_title
from assistant.conversations.models import StoredTurn
from backoffice.studio import labels
from backoffice.studio.graphs import EVENTS, STATES
from workflows.content import Content
from workflows.facts import Receipt

_TIERS = {
    "pattern": gettext_lazy("A pattern"),
    "classifier": gettext_lazy("The classifier"),
    "model": gettext_lazy("The model"),
}
_STEPS = {
    "understand": gettext_lazy("understand"),
    "gather": gettext_lazy("gather facts"),
    "decide": gettext_lazy("decide"),
    "render": gettext_lazy("write"),
}


def explain(turn: StoredTurn, content: Content) -> dict[str, Any]:
    trace = turn.trace
    reading = trace.get("reading", {})
    took = trace.get("ms", {})
    return {
        "intent": labels.intent_title(turn.intent, content) if turn.intent else "",
        "tier": _TIERS.get(turn.tier, turn.tier),
        "confidence": f"{reading['confidence']:.0%}" if reading.get("confidence") else "",
        "suggestions": [labels.intent_title(each, content) for each in reading.get("suggestions", ())],
        "move": _move(trace["from"], turn) if "from" in trace else "",
        "rules": [rule(taken) for taken in trace.get("decisions", ())],
        "templates": [(key, _template_title(key)) for key in turn.templates.split()],
        "failed_templates": trace.get("failed_templates", ()),
        "facts": [receipt(each) for reply in turn.replies for each in reply.get("facts", ())],
        "steps": [(title, took[step]) for step, title in _STEPS.items() if step in took],
        "calls": [call | {"title": labels.PROMPT_TITLES.get(call.get("for"), "")} for call in trace.get("model", ())],
    }


def rule(taken: dict[str, Any]) -> dict[str, Any]:
    return taken | {
        "title": labels.decision_title(taken["decision"]),
        "result": labels.outcome_title(taken["decision"], taken["outcome"]),
        "facts": [
            (labels.fact_label(name), ", ".join(value) if isinstance(value, list) else value)
            for name, value in taken.get("facts", {}).items()
            if value not in (None, [], "")
        ],
    }


def receipt(fact: Receipt) -> dict[str, Any]:
    label = CATALOGUE.reply_facts.get(fact["name"])
    return {**fact, "label": _(label) if label else fact["name"], "read_at": parse_datetime(fact["read_at"])}


def _move(before: str, turn: StoredTurn) -> str:
    return f"{STATES.get(before, before)} → {STATES.get(turn.state, turn.state)} ({EVENTS.get(turn.event, turn.event)})"


def _template_title(key: str) -> str:
    return reply_title(key) if key in CATALOGUE.replies else ""
