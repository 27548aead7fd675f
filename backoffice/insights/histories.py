"""All that is counted of a conversation, read for many at once and without the cost of model objects."""

import json
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from assistant.channels.kinds import kind_named
from assistant.channels.widget.models import Rating
from assistant.conversations.models import Conversation, StoredTurn
from assistant.tickets.models import Ticket
from backoffice.inbox.models import Review


class Said(NamedTuple):
    """The columns of a `StoredTurn` that are counted."""

    id: int
    kind: str
    created_at: datetime
    release: int | None
    state: str
    asking_for: str
    event: str
    intent: str
    tier: str
    templates: str
    tokens: int
    trace: dict[str, Any]


@dataclass(slots=True)
class History:
    id: str
    version: int
    owner: str
    channel: str
    channel_kind: str
    started_at: datetime
    waiting: int  # messages that are not answered yet
    state_document: InitVar[str]
    order: str = ""  # the last that it was about
    turns: list[Said] = field(default_factory=list)  # the shopper's, once they are answered
    staff_replies: list[datetime] = field(default_factory=list)
    tickets: list[tuple[datetime, str]] = field(default_factory=list)  # when, and why
    ratings: list[int] = field(default_factory=list)
    verdicts: dict[int, str] = field(default_factory=dict)  # of staff, by turn

    def __post_init__(self, state_document: str) -> None:
        self.order = json.loads(state_document).get("last_order", "")

    @property
    def shopper(self) -> str:
        """Empty for a guest who cannot be told from the next."""
        return "" if self.owner == "guest" else self.owner

    @property
    def intents(self) -> set[str]:
        return {turn.intent for turn in self.turns} - {"", "small_talk"}

    @property
    def forgets_after(self) -> timedelta:
        return kind_named(self.channel_kind).forgets_after

    @property
    def last_heard_at(self) -> datetime:
        return self.turns[-1].created_at if self.turns else self.started_at


def read(ids: Sequence[str]) -> list[History]:
    """The conversation is read first, so whatever happens meanwhile leaves its version behind, and is counted again."""
    columns = ("id", "version", "owner", "channel", "channel_kind", "created_at", "waiting", "state_document")
    rows = Conversation.objects.filter(id__in=ids).values_list(*columns)
    histories = {row[0]: History(*row) for row in rows}
    turns = StoredTurn.objects.filter(conversation__in=histories, unanswered__isnull=True).order_by("position", "id")
    for conversation_id, *values in turns.values_list("conversation", *Said._fields):
        history = histories[conversation_id]
        turn = Said(*values)
        if turn.kind == "shopper":
            history.turns.append(turn)
        elif turn.kind == "staff":
            history.staff_replies.append(turn.created_at)
    tickets = Ticket.objects.filter(conversation__in=histories)
    for conversation_id, opened_at, reason in tickets.values_list("conversation", "created_at", "reason"):
        histories[conversation_id].tickets.append((opened_at, reason))
    for conversation_id, score in Rating.objects.filter(conversation__in=histories).values_list(
        "conversation", "score"
    ):
        histories[conversation_id].ratings.append(score)
    reviews = Review.objects.filter(turn__conversation__in=histories)
    for conversation_id, turn_id, verdict in reviews.values_list("turn__conversation", "turn", "verdict"):
        histories[conversation_id].verdicts[turn_id] = verdict
    return list(histories.values())
