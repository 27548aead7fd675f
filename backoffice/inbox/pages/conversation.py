"""One conversation: the transcript with its traces, what is known of the shopper, and what an agent can do."""

import time
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseGone, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from assistant.conversations.contacts import contact_of
from assistant.conversations.models import Conversation, StoredTurn
from assistant.pipeline import release
from backoffice.admin_pages import admin_page
from backoffice.inbox import chats, saved_replies, unread, waiting
from backoffice.inbox.agents import Agent
from backoffice.inbox.models import LONGEST_TEXT, Review
from backoffice.inbox.pages import render_live, summary, traces
from common.database.transactions import writing
from common.errors import Refused
from workflows.content import Content

SHOWN_TURNS = 100
_REFRESH_SECONDS = 20  # for what changes outside the conversation, such as an order


@admin_page("assistant.view_conversation")
def show(request: HttpRequest, conversation_id: str) -> HttpResponse:
    if "X-Live" in request.headers and not Conversation.objects.filter(id=conversation_id).exists():
        return HttpResponseGone()  # the open page then drops it, which a proxy's 404 must not cause
    conversation = get_object_or_404(
        Conversation.objects.select_related("call_back", "rating", "read_mark"), id=conversation_id
    )
    read_id = unread.read_up_to(conversation)
    stamp = _stamp(conversation, read_id)
    if request.headers.get("X-Live") == stamp:
        return HttpResponse(status=204)
    newest = conversation.turns.select_related("review").order_by("-last_id")
    turns = list(newest if "all" in request.GET else newest[: SHOWN_TURNS + 1])[::-1]
    is_cut = "all" not in request.GET and len(turns) > SHOWN_TURNS
    ticket = waiting.latest_ticket(conversation)
    me = Agent.of_user(request.user)
    contact = contact_of(conversation)
    state = conversation.state
    content = release.live()[1].snapshot.content
    about = ticket.order if ticket else ""
    is_open = False
    is_mine = False
    holder = ""
    if ticket and ticket.status != "resolved":
        is_open = True
        is_mine = ticket.assignee == me.id
        holder = "" if is_mine else ticket.assignee_name
    return render_live(
        request,
        "inbox/conversation.html",
        contact.name or _("Conversation %(reference)s") % {"reference": conversation},
        conversation=conversation,
        state=state,
        stamp=stamp,
        read_id=read_id,
        entries=_entries(conversation, turns, content, is_cut),
        is_cut=is_cut,
        ticket=ticket,
        is_open=is_open,
        is_mine=is_mine,
        holder=holder,
        contact=contact,
        verification=summary.verification(conversation),
        summary=summary.summary(turns, content),
        orders=summary.orders(conversation, turns, about) if request.user.has_perm("orders.view_order") else [],
        saved_replies=saved_replies.filled(
            state.language, name=contact.name, order=about or state.last_order, agent=me.public_name
        ),
        verdicts=Review.VERDICTS,
        longest_text=LONGEST_TEXT,
    )


def _stamp(conversation: Conversation, read_id: int) -> str:
    """Differs whenever the page would."""
    # A note changes from "mailing" when its mail has gone.
    notes = conversation.notes.aggregate(every=Count("id"), mailing=Count("id", filter=Q(event="mailing")))
    added = (*notes.values(), conversation.photos.count(), hasattr(conversation, "rating"))
    parts = (conversation.version, read_id, *added, int(time.time() // _REFRESH_SECONDS))
    return ".".join(map(str, parts))


def _entries(
    conversation: Conversation, turns: Sequence[StoredTurn], content: Content, is_cut: bool
) -> list[dict[str, Any]]:
    """Lines by their ids, each followed by what belongs after it. A slow turn's lines need not be neighbours."""
    placed: list[tuple[tuple[int, int], dict[str, Any]]] = []
    for turn in turns:
        if turn.position:
            placed.append(((turn.position, 0), {"kind": "shopper", "id": turn.position, "turn": turn}))
        speaker = "staff" if turn.kind == "staff" else "assistant"
        placed += [((reply["id"], 0), {**reply, "kind": speaker, "turn": turn}) for reply in turn.replies]
        is_answered = turn.replies and not turn.unanswered
        if speaker == "assistant" and is_answered:
            placed.append(((turn.last_id, 1), {"kind": "trace", "turn": turn, **traces.explain(turn, content)}))
    first = turns[0].last_id if is_cut else 0
    photos = conversation.photos.filter(after__gte=first).defer("data").order_by("created_at")
    placed += [((photo.after, 2), {"kind": "photo", "photo": photo}) for photo in photos]
    notes = conversation.notes.filter(after_id__gte=first).order_by("id")
    placed += [((note.after_id, 3), {"kind": "note", "note": note}) for note in notes]
    return [entry for _place, entry in sorted(placed, key=lambda each: each[0])]


@admin_page("assistant.change_ticket")
@require_POST
def act(request: HttpRequest, conversation_id: str) -> HttpResponse:
    try:
        _act(conversation_id, Agent.of_user(request.user), request.POST.dict())
    except Refused as refusal:
        return JsonResponse({"error": refusal.message}, status=refusal.status)
    return JsonResponse({})


def _act(conversation_id: str, agent: Agent, sent: dict[str, Any]) -> None:
    text = sent.get("text", "")
    message_id = sent.get("message_id", "")
    match sent.get("do"):
        case "reply":
            chats.reply(conversation_id, agent, text, message_id)
        case "note":
            chats.note(conversation_id, agent, text, message_id)
        case "take" | "take_from_colleague" as how:
            chats.take(conversation_id, agent, force=how != "take")
        case "release":
            chats.put_back(conversation_id, agent)
        case "hand_back":
            chats.hand_back(conversation_id, agent)
        case "resolve":
            chats.resolve(conversation_id, agent, seen=_number(sent.get("seen", "")))
        case "contact":
            chats.set_contact(conversation_id, agent, sent.get("email", ""), sent.get("phone", ""))
        case "called":
            chats.called_back(conversation_id, agent)
        case _:
            raise Refused("invalid_request", _("There is no such action."), 400)


def _number(typed: str) -> int | None:
    if typed.isdecimal() and len(typed) < 10:
        return int(typed)
    return None


@admin_page("inbox.add_review")
@require_POST
def review(request: HttpRequest, turn_id: int) -> HttpResponse:
    """An empty verdict takes the last one back."""
    verdict = request.POST.get("verdict", "")
    if verdict and verdict not in Review.VERDICTS:
        return JsonResponse({"error": _("There is no such verdict.")}, status=400)
    with writing():
        turn = get_object_or_404(StoredTurn.objects.exclude(kind="staff").only("id"), id=turn_id)
        if verdict:
            details = {"verdict": verdict, "author": Agent.of_user(request.user).name, "created_at": timezone.now()}
            Review.objects.update_or_create(turn=turn, defaults=details)
        else:
            Review.objects.filter(turn=turn).delete()
    return JsonResponse({})
