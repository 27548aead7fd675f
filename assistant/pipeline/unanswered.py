"""The ending for messages that a worker could not answer: an apology, and staff."""

from contextlib import suppress

from assistant.conversations.models import Conversation, StoredTurn
from assistant.conversations.updates import unprompted_turn
from assistant.dialogue.interruptions import leave_unanswered
from assistant.pipeline.record import record
from common import jobs
from common.database.transactions import Stale, writing


@jobs.handler(queue="turns", attempts=3, give_up=None)
def leave_to_staff(conversation_id: str) -> None:
    """It reads neither the messages nor an order, since either may be what failed."""
    while conversation := Conversation.objects.filter(id=conversation_id, waiting__gt=0).first():
        with suppress(Stale), writing():
            _apologise(conversation)


def _apologise(conversation: Conversation) -> None:
    """In the last of the waiting turns, so that the apology follows them all."""
    waiting = conversation.turns.filter(unanswered__isnull=False)
    rows = list(waiting.order_by("position"))
    turn = unprompted_turn(conversation, conversation.state)
    came_from = turn.state.mode
    leave_unanswered(turn, asked="\n".join(row.text for row in rows), email=conversation.email)
    conversation.waiting = 0
    last = rows[-1] if rows else StoredTurn(conversation=conversation, kind="notice")
    record(conversation, last, turn, {"from": came_from})
    waiting.update(unanswered=None, state="human", event="error")
