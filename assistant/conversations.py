"""Reading a conversation, and adding to it what no message asked for: staff replies and notices."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypedDict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from assistant import live, release
from assistant.dialogue.state import State
from assistant.dialogue.turn import Button, Heard, Reply, Turn
from assistant.models import Conversation, StoredTurn
from assistant.signals import shopper_told
from common.db import writing
from common.errors import Refused
from workflows.facts import Phrase

NEWS = "news"  # the event of a notice that must reach the shopper, and that no mail carries yet


class Answer(TypedDict):
    conversation_id: str
    intent: str | None
    state: str
    asking_for: str | None
    tokens: int
    replies: list[Reply]


def not_found() -> Refused:
    """Somebody else's conversation looks the same as none."""
    return Refused("not_found", "There is no such conversation for this shopper.", 404)


def get(conversation_id: str, among: QuerySet[Conversation] | None = None) -> Conversation:
    rows = Conversation.objects if among is None else among
    found = rows.filter(id=conversation_id).first() if conversation_id.isalnum() else None
    if found is None:
        raise not_found()
    return found


def answer_of(turn: StoredTurn) -> Answer:
    return Answer(
        conversation_id=turn.conversation_id,
        intent=turn.intent or None,
        state=turn.state,
        asking_for=turn.asking_for or None,
        tokens=turn.tokens,
        replies=turn.replies,
    )


def _turns_after(conversation: Conversation, after: int) -> list[StoredTurn]:
    return list(conversation.turns.filter(last_id__gt=after).defer("trace").order_by("last_id"))


def state_name(conversation: Conversation, state: State) -> str:
    """The `state` that callers are told."""
    return "working" if conversation.waiting or state.sending else state.mode


def answer_after(conversation: Conversation, after: int = 0) -> Answer:
    turns, state = _turns_after(conversation, after), conversation.state
    # A reply that came after the conversation was read belongs to a later state, and to the caller's next call.
    replies = [reply for turn in turns for reply in turn.replies if after < reply["id"] <= conversation.last_id]
    name = state_name(conversation, state)
    return Answer(
        conversation_id=conversation.id,
        intent=conversation.intent or None,
        state=name,
        asking_for=None if name == "working" else state.asking_for,
        tokens=sum(turn.tokens for turn in turns),
        replies=sorted(replies, key=lambda reply: reply["id"]),
    )


def lines_of(turn: StoredTurn) -> list[dict[str, Any]]:
    """Each line has `id`, `from` (shopper, assistant or staff), `text` and `at`, and `link` if the turn came by one."""
    at = turn.created_at.isoformat()
    said = {"id": turn.position, "from": "shopper", "text": turn.text, "at": at, "message_id": turn.message_id}
    link = {"link": turn.link} if turn.link else {}
    speaker = {"from": "staff", "author": turn.author} if turn.kind == "staff" else {"from": "assistant"}
    replies = [reply | speaker | link | {"at": at} for reply in turn.replies]
    return [said | link, *replies] if turn.position else replies


def transcript(conversation: Conversation, after: int = 0) -> list[dict[str, Any]]:
    """Both sides' lines, in order."""
    lines = (line for turn in _turns_after(conversation, after) for line in lines_of(turn))
    return sorted((line for line in lines if after < line["id"] <= conversation.last_id), key=lambda line: line["id"])


def number(conversation: Conversation, replies: Sequence[Reply]) -> None:
    for reply in replies:
        conversation.last_id += 1
        reply["id"] = conversation.last_id


def locked(conversation_id: str) -> Conversation:
    """Inside a transaction. Lock any order or ticket first."""
    return get(conversation_id, Conversation.objects.select_for_update())


@contextmanager
def changing(conversation_id: str) -> Iterator[tuple[Conversation, State]]:
    """The conversation, locked, and its state to change. A turn that was running meanwhile is run again."""
    with writing():
        conversation = locked(conversation_id)
        state = conversation.state
        yield conversation, state
        conversation.state_document = state.model_dump_json(exclude_defaults=True)
        conversation.version, conversation.updated_at = conversation.version + 1, timezone.now()
        conversation.save()
        transaction.on_commit(live.poke)


def append(conversation: Conversation, replies: list[Reply], **columns: Any) -> StoredTurn:
    """Inside `changing`."""
    number(conversation, replies)
    turn = StoredTurn.objects.create(
        conversation=conversation, replies=replies, last_id=conversation.last_id, **columns
    )
    shopper_told.send(None, conversation=conversation, turn=turn)
    return turn


@contextmanager
def speaking(conversation: Conversation, state: State, event: str = "") -> Iterator[Turn]:
    """Inside `changing`: what is said in this turn becomes a notice. Its buttons join those already on offer."""
    context, reader = release.context(conversation.channel)
    turn = Turn(context, reader, state, Heard("", context.now), conversation.shopper)
    yield turn
    state.choices += turn.choices
    if state.proposal:
        state.proposal.stands_alone = False
    columns = {"release": context.release.number, "templates": " ".join(turn.templates), "event": event}
    append(conversation, turn.replies, kind="notice", **columns)


def tell(conversation_id: str, phrases: Sequence[Phrase], buttons: Sequence[Button] = (), event: str = "") -> None:
    with writing():
        if Conversation.objects.filter(id=conversation_id).exists():  # it may have been erased
            with changing(conversation_id) as (conversation, state), speaking(conversation, state, event) as turn:
                turn.say(*phrases, buttons=buttons)
