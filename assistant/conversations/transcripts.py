"""A conversation as callers read it: its lines, and the answer to a message."""

from typing import Any, TypedDict

from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue.state import State
from assistant.dialogue.turn import Reply


class Answer(TypedDict):
    conversation_id: str
    intent: str | None
    state: str
    asking_for: str | None
    tokens: int
    replies: list[Reply]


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
    turns = _turns_after(conversation, after)
    state = conversation.state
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


def lines(conversation: Conversation, after: int = 0) -> list[dict[str, Any]]:
    """Both sides' lines, in order."""
    every = (line for turn in _turns_after(conversation, after) for line in lines_of(turn))
    return sorted((line for line in every if after < line["id"] <= conversation.last_id), key=lambda line: line["id"])
