"""Reading a conversation, and adding to it what no message asked for: staff replies and notices."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from assistant.conversations import watcher
from assistant.conversations.lookup import locked
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue.state import State
from assistant.dialogue.turn import Button, Heard, Reply, Turn
from assistant.pipeline import release
from assistant.signals import shopper_told
from common.database.transactions import writing
from workflows.facts import Phrase

NEWS = "news"  # the event of a notice that must reach the shopper, and that no mail carries yet


def number(conversation: Conversation, replies: Sequence[Reply]) -> None:
    for reply in replies:
        conversation.last_id += 1
        reply["id"] = conversation.last_id


@contextmanager
def changing(conversation_id: str) -> Iterator[tuple[Conversation, State]]:
    """The conversation, locked, and its state to change. A turn that was running meanwhile is run again."""
    with writing():
        conversation = locked(conversation_id)
        state = conversation.state
        yield conversation, state
        conversation.keep_state(state)
        conversation.version += 1
        conversation.updated_at = timezone.now()
        conversation.save()
        transaction.on_commit(watcher.poke)


def append(conversation: Conversation, replies: list[Reply], **columns: Any) -> StoredTurn:
    """Inside `changing`."""
    number(conversation, replies)
    turn = StoredTurn.objects.create(
        conversation=conversation, replies=replies, last_id=conversation.last_id, **columns
    )
    shopper_told.send(None, conversation=conversation, turn=turn)
    return turn


def unprompted_turn(conversation: Conversation, state: State) -> Turn:
    """One that answers no message."""
    context, reader = release.context(conversation.channel, conversation.kind)
    return Turn(context, reader, state, Heard("", context.now), conversation.shopper)


@contextmanager
def speaking(conversation: Conversation, state: State, event: str = "") -> Iterator[Turn]:
    """Inside `changing`: what is said in this turn becomes a notice. Its buttons join those already on offer."""
    turn = unprompted_turn(conversation, state)
    yield turn
    state.choices += turn.choices
    if state.proposal:
        state.proposal.stands_alone = False
    columns = {"release": turn.context.release.number, "templates": " ".join(turn.templates), "event": event}
    append(conversation, turn.replies, kind="notice", **columns)


def tell(conversation_id: str, phrases: Sequence[Phrase], buttons: Sequence[Button] = (), event: str = "") -> None:
    with writing():
        if Conversation.objects.filter(id=conversation_id).exists():  # it may have been erased
            with changing(conversation_id) as (conversation, state), speaking(conversation, state, event) as turn:
                turn.say(*phrases, buttons=buttons)
