"""A conversation as its shopper sees it."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from assistant.channels.widget import photos
from assistant.channels.widget.identity import Visit
from assistant.channels.widget.kind import KIND
from assistant.channels.widget.links import Link
from assistant.channels.widget.models import ReadMark
from assistant.conversations import transcripts
from assistant.conversations.models import Conversation
from assistant.dialogue.state import State
from common.database.transactions import writing
from orders.models import Request
from orders.types import STILL_OPEN

IDLE_FOR = timedelta(hours=24)  # then the widget starts afresh, unless something is still open
MOST_HISTORY = 300
_CANDIDATES = 10
_FOR_THE_SHOPPER = ("id", "from", "author", "text", "at", "message_id", "choices", "cards")
_FAREWELLS = {"talk.thanks", "talk.goodbye"}


def shown(lines: Iterable[dict[str, Any]], link: Link | None = None) -> list[dict[str, Any]]:
    """Without the receipts, which are for staff and services."""
    if link and not link.is_verified:
        lines = [line | {"choices": []} for line in lines if link.shows(line)]
    return [{name: line[name] for name in _FOR_THE_SHOPPER if name in line} for line in lines]


def current(visit: Visit) -> Conversation | None:
    """The conversation that this person would expect to find, in any tab or on any device."""
    if visit.only:
        return visit.conversation(visit.only)
    caller = visit.caller
    theirs = Conversation.objects.filter(owner=caller.owner, channel=caller.channel, channel_kind=KIND.name)
    latest = theirs.select_related("read_mark").order_by("-id")[:_CANDIDATES]
    return next(filter(_is_going_on, sorted(latest, key=lambda each: each.updated_at, reverse=True)), None)


def read_mark(conversation: Conversation) -> ReadMark:
    return getattr(conversation, "read_mark", None) or ReadMark()


def _is_going_on(conversation: Conversation) -> bool:
    mark = read_mark(conversation)
    return conversation.last_id > mark.closed_id and (
        conversation.updated_at > timezone.now() - IDLE_FOR
        or conversation.state.mode == "human"
        or conversation.turns.filter(last_id__gt=mark.last_id).exclude(kind="shopper").exists()
        or Request.objects.filter(conversation_id=conversation.id, status__in=STILL_OPEN).exists()
    )


def update(conversation_id: str, after: int, link: Link | None = None) -> dict[str, Any] | None:
    """The lines after `after`, and all else as it stands now. None once it is erased, or the link is void."""
    conversation = Conversation.objects.select_related("read_mark", "rating").filter(id=conversation_id).first()
    if conversation is None or (link and not link.holds_for(conversation)):
        return None
    state = conversation.state
    rated = hasattr(conversation, "rating")
    sent = list(conversation.photos.order_by("created_at").values("id", "after", "width", "height"))
    lines = transcripts.lines(conversation, after or max(conversation.last_id - MOST_HISTORY, 0))
    standing: dict[str, Any] = {
        "conversation_id": conversation.id,
        "version": conversation.version,
        "last_id": conversation.last_id,
        "read_id": read_mark(conversation).last_id,
        "rewrites": read_mark(conversation).rewrites,
        "lines": shown(lines, link),
        "state": transcripts.state_name(conversation, state),
        "asking_for": state.asking_for,
        "staffed": state.mode == "human" and state.staffed,
        "language": state.language,
        "choices": [choice.id for choice in state.choices],
        "photos": sent,
        "may_attach": len(sent) < photos.MOST_PHOTOS and photos.are_wanted(conversation, state),
        "rated": rated,
        "has_ended": not rated and _has_ended(conversation, state),
    }
    if link and not link.is_verified:
        standing |= {"read_id": read_mark(conversation).link_id, "asking_for": None, "choices": [], "photos": []}
    return standing


def _has_ended(conversation: Conversation, state: State) -> bool:
    """The shopper said thanks or goodbye, or staff have just finished with them."""
    if state.mode != "idle" or conversation.waiting:
        return False
    kind, templates = conversation.turns.order_by("-last_id").values_list("kind", "templates").first() or ("", "")
    if kind == "shopper":
        return not _FAREWELLS.isdisjoint(templates.split())
    return conversation.tickets.filter(status="resolved").exists()


def mark_read(conversation: Conversation, last_id: int, link: Link | None = None, *, close: bool = False) -> None:
    """The mark never moves back, nor past the last line."""
    seen = min(last_id, conversation.last_id)
    with writing():
        ReadMark.objects.bulk_create([ReadMark(conversation=conversation)], ignore_conflicts=True)
        mark = ReadMark.objects.filter(conversation=conversation)
        if link and not link.is_verified:
            mark.filter(link_id__lt=seen).update(link_id=seen)
            return
        mark.filter(last_id__lt=seen).update(last_id=seen)
        if close:
            mark.update(closed_id=seen)
