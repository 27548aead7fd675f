"""The flow diagram, alone or with the path that one conversation took."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from assistant.conversations.models import Conversation, StoredTurn
from backoffice.studio import graphs, labels, rule_lists
from backoffice.studio.frame import show, studio_page
from common.text import storable
from workflows import draft
from workflows.content import Content

MOST_STEPS = 200


@studio_page
def diagram(request: HttpRequest) -> HttpResponse:
    content = draft.content()
    flow = request.GET.get("flow", "")
    wanted = storable(request.GET.get("conversation", "")).strip()
    conversation = Conversation.objects.filter(id=wanted).first() if wanted else None
    if wanted and not conversation:
        messages.warning(request, _("There is no such conversation. It may have been deleted."))
    turns: list[StoredTurn] = []
    if conversation:
        newest = conversation.turns.filter(kind="shopper").exclude(event="").order_by("-last_id")
        turns = list(newest[:MOST_STEPS])[::-1]
        walked = {each: own for each in graphs.flows(content) if (own := graphs.turns_in(each, turns))}
        drawn = [
            *(graphs.FlowGraph(each, content, own).graph for each, own in walked.items()),
            graphs.overview(content, turns),
        ]
    elif flow in graphs.flows(content):
        drawn = [graphs.FlowGraph(flow, content).graph]
    else:
        flow = ""
        drawn = [graphs.overview(content)]
    return show(
        request,
        "diagram",
        _("Flow diagram"),
        graphs=drawn,
        flow=flow,
        flows=[(each, labels.intent_title(each, content)) for each in graphs.flows(content)],
        conversation=conversation,
        steps=[_step(turn, content) for turn in turns],
    )


def _step(turn: StoredTurn, content: Content) -> dict[str, Any]:
    return {
        "text": turn.text,
        "event": graphs.EVENTS.get(turn.event, turn.event),
        "intent": labels.intent_title(turn.intent, content),
        "state": graphs.STATES.get(turn.state, turn.state),
        "rulings": [_ruling(taken, content) for taken in turn.trace.get("decisions", [])],
        "replies": [graphs.reply_link(key, content) for key in turn.templates.split()],
    }


def _ruling(taken: dict[str, Any], content: Content) -> graphs.Link:
    decision = taken["decision"]
    rule_id = taken["rule"]
    title = f"{labels.decision_title(decision)} → {labels.outcome_title(decision, taken['outcome'])}"
    if rule_lists.find(content, decision, rule_id):
        return graphs.Link(title, reverse("studio:rule", args=[decision, rule_id]))
    return graphs.Link(title, labels.edit_url(("rules", decision)))
