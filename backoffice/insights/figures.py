"""What each figure is called, for the pages and for Prometheus. `counting` says how each comes about."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from assistant.catalogue.replies import reply_title
from assistant.pipeline import release
from assistant.tickets.models import TICKET_REASONS
from backoffice.inbox.models import Review
from backoffice.insights.counting import FIRST_REPLY_SECONDS
from backoffice.studio import labels

OUTCOMES = {
    "resolved": _("Resolved"),
    "helped": _("Helped, less than a day ago"),
    "request": _("Left a request for staff"),
    "staff": _("Handed to staff"),
    "came_back": _("Came back about it"),
    "not_helped": _("Not helped"),
    "gave_up": _("Left without answering"),
    "no_request": _("Nothing to finish"),
    "open": _("Still going"),
}
TIERS = {
    "pattern": _("Pattern"),
    "classifier": _("Classifier"),
    "model": _("Model"),
    "none": _("Unsure"),
    "flow": _("Buttons and answers"),
}
STEPS = {"understand": _("Understand"), "gather": _("Gather"), "decide": _("Decide"), "render": _("Render")}
_QUESTIONS = {
    "order": _("which order"),
    "contact": _("email or phone"),
    "code": _("one-time code"),
    "items": _("which items"),
    "variant": _("which variant"),
    "address": _("new address"),
    "reason": _("reason"),
    "product": _("which product"),
    "intent": _("After not being understood"),
    "confirmation": _("yes or no"),
}
_WAITS = (_("1 minute"), _("3 minutes"), _("15 minutes"), _("1 hour"), _("4 hours"), _("1 day"))
FIRST_REPLIES = dict(zip(map(str, FIRST_REPLY_SECONDS), _WAITS, strict=True)) | {"later": _("Longer")}


def intent_title(intent: str) -> str:
    return labels.intent_title(intent, release.live()[1].snapshot.content)


def _where_left(label: str) -> str:
    flow, _slash, question = label.partition("/")
    asked = str(_QUESTIONS.get(question, question))
    return f"{intent_title(flow)}: {asked}" if flow else asked


def _branch(key: str) -> str:
    if key == "template":
        return gettext("A reply could not be filled in")
    return reply_title(key)


def _among(titles: Mapping[str, Any]) -> Callable[[str], str]:
    return lambda label: str(titles.get(label, label))


@dataclass(frozen=True)
class Family:
    """The figures "name:label" of one name, or a single figure if `label` is empty."""

    title: Any
    metric: str
    label: str = ""
    title_of: Callable[[str], str] = str
    can_fall: bool = False  # a recount may move a conversation elsewhere
    unit: float = 1  # in Prometheus's base units


FAMILIES = {
    "conversations": Family(_("Conversations"), "conversations"),
    "in_widget": Family(_("Conversations in the widget"), "widget_conversations"),
    "channel": Family(_("Channels"), "channel_conversations", "channel"),
    "outcome": Family(_("How they ended"), "outcomes", "outcome", _among(OUTCOMES), can_fall=True),
    "intent": Family(_("What shoppers ask for"), "intents", "intent", intent_title),
    "gave_up": Family(_("Where shoppers give up"), "give_ups", "at", _where_left),
    "hand_off": Family(_("Hand-offs"), "hand_offs", "reason", _among(TICKET_REASONS)),
    "error": Family(_("Error branches"), "error_branches", "branch", _branch),
    "turns": Family(_("Messages"), "turns"),
    "step_us": Family(_("Time per step"), "step_seconds", "step", _among(STEPS), unit=1e-6),
    "first_reply": Family(_("First staff reply within"), "first_replies", "within", _among(FIRST_REPLIES)),
    "first_reply_seconds": Family(_("Time to the first staff reply"), "first_reply_seconds"),
    "rating": Family(_("Ratings"), "ratings", "score", "{} ★".format, can_fall=True),
    "tier": Family(_("Who read the message"), "readings", "tier", _among(TIERS)),
    "model_calls": Family(_("Model calls"), "model_calls"),
    "model_cached": Family(_("Answers from the cache"), "model_cached"),
    "model_tokens": Family(_("Tokens"), "model_tokens"),
    "model_ms": Family(_("Time waiting for the model"), "model_seconds", unit=1e-3),
    "model_unusable": Family(_("Parse failures"), "model_parse_failures"),
    "model_unanswered": Family(_("Failed calls"), "model_unanswered"),
    "reviewed": Family(_("Reviewed by staff"), "reviewed_turns", "tier", _among(TIERS), can_fall=True),
    "wrong": Family(_("Wrong or off topic"), "wrong_turns", "tier", _among(TIERS), can_fall=True),
    "verdict": Family(_("Staff verdicts"), "verdicts", "verdict", _among(Review.VERDICTS), can_fall=True),
}


def title(figure: str) -> str:
    name, _colon, label = figure.partition(":")
    family = FAMILIES[name]
    return f"{family.title}: {family.title_of(label)}" if label else str(family.title)
