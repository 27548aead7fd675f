"""Admitting a message: into its conversation, once however often it comes, and answered now or left for a worker."""

import hashlib
from contextlib import suppress
from dataclasses import replace

from django.db import IntegrityError

from assistant.conversations import lookup
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue import codes
from assistant.dialogue.state import State
from assistant.dialogue.turn import Heard, LinkProof
from assistant.pipeline import runner, slow_turns
from assistant.pipeline.messages import Caller, Message
from assistant.pipeline.shop import code_digest
from assistant.understanding.reading import ModelUse
from common.database.transactions import Stale
from common.errors import NeedsNetwork, Refused
from common.outside import network
from common.text import clean, storable

MOST_RUNS = 50


def handle(caller: Caller, message: Message) -> StoredTurn:
    """The stored turn. For a `message_id` that was seen before, it is the first one, and nothing is done again."""
    for _ in range(MOST_RUNS):
        conversation, state = _open(caller, message)
        key = _message_key(caller, conversation, message)
        try:
            with suppress(Stale):
                return _admit(caller, conversation, state, message, key)
        except IntegrityError:
            # Repeats are rare, so the unique key finds them, rather than a look-up before every turn.
            first = StoredTurn.objects.filter(message_key=key).first() if key else None
            if first is None:
                raise
            if message.conversation_id not in ("", first.conversation_id):
                raise Refused("message_id_reused", "That message_id was used in another conversation.") from None
            return first
    raise Refused("busy", "Too many messages arrived at once in this conversation. Send this one again.", 429)


def _open(caller: Caller, message: Message) -> tuple[Conversation, State]:
    if message.conversation_id:
        conversation = lookup.get(message.conversation_id)
        if not caller.may_use(conversation):
            raise lookup.not_found()
        return conversation, conversation.state
    state = State(language=message.likely_language)
    conversation = caller.new_conversation()
    conversation.keep_state(state)
    return conversation, state


def _message_key(caller: Caller, conversation: Conversation, message: Message) -> str | None:
    """Per shopper, so that nobody can fetch another's answer by guessing its id."""
    if not message.message_id:
        return None
    sender = f"conversation:{conversation.id}" if caller.is_nameless else caller.owner
    name = f"{caller.link}{caller.channel}\0{sender}\0{message.message_id}"
    return hashlib.sha256(name.encode()).hexdigest()[:32]


def _admit(caller: Caller, conversation: Conversation, state: State, message: Message, key: str | None) -> StoredTurn:
    heard = hear(message, state, caller.link)
    conversation.last_id += 1
    row = StoredTurn(
        conversation_id=conversation.id,
        message_key=key,
        message_id=storable(message.message_id),
        position=conversation.last_id,
        link=caller.link,
        text=heard.text or _label_of(heard.choice, state),
    )
    incoming = runner.Incoming(heard, caller.client)
    if conversation.waiting:
        slow_turns.leave_for_a_worker(conversation, state, row, incoming)
        return row
    try:
        with network.forbidden():
            runner.answer(conversation, state, row, incoming, ModelUse())
    except NeedsNetwork as need:
        stored_state = conversation.state  # the turn that was cut short has changed `state`
        slow_turns.leave_for_a_worker(conversation, stored_state, row, incoming, need.service)
    return row


def _label_of(choice_id: str, state: State) -> str:
    return next((choice.label for choice in state.choices if choice.id == choice_id), "")


def hear(message: Message, state: State, link: LinkProof = "") -> Heard:
    """While a code is awaited, one in the text gives way to its digest before anything is stored or read."""
    choice = "" if link == "unverified" else storable(message.choice)
    heard = Heard(storable(message.text), message.received_at, choice, language=message.language, link=link)
    awaits_a_code = state.challenge or state.asking_for == "code"
    if awaits_a_code and (found := codes.hidden(clean(heard.text))):
        text, code = found
        return replace(heard, text=text, code_digest=code_digest(code))
    return heard
