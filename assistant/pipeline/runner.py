"""One turn: admit, then understand, gather, decide and render, then record.

Only `record` writes, so a turn that loses a race is simply run again. A turn that needs another server is stored with a
holding reply, and a worker runs the same code where it may wait.
"""

import hashlib
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from django.db import DatabaseError, IntegrityError
from django.utils import timezone
from pydantic import TypeAdapter

from assistant.conversations import lookup, updates
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue import codes
from assistant.dialogue.machine import take_turn
from assistant.dialogue.state import State
from assistant.dialogue.turn import Heard, LinkProof, Turn, person_button, phrase
from assistant.pipeline import release
from assistant.pipeline.record import record, store
from assistant.pipeline.shop import code_digest
from assistant.pipeline.unanswered import leave_to_staff
from assistant.understanding.reading import ModelUse
from common import jobs
from common.database import group_commit
from common.database.transactions import Stale
from common.errors import NeedsNetwork, Refused, Unavailable
from common.outside import network
from common.text import clean, storable
from orders.access import Shopper
from workflows.content import Language

logger = logging.getLogger(__name__)
MOST_RUNS = 50
MOST_WAITING = 20
WAITING_ATTEMPTS = 3  # half a minute: the shopper is watching


@dataclass(frozen=True, slots=True)
class Caller:
    channel: str
    shopper: Shopper = field(default_factory=Shopper)
    visitor: str = ""  # tells one guest from another
    client: str = ""  # the network address, where no key vouches for the caller
    in_widget: bool = False
    link: LinkProof = ""

    @property
    def owner(self) -> str:
        shopper = self.shopper
        names = {
            "customer": shopper.customer_id,
            "email": shopper.email,
            "phone": shopper.phone,
            "visitor": self.visitor,
        }
        return next((f"{kind}:{name}" for kind, name in names.items() if name), "guest")

    @property
    def is_nameless(self) -> bool:
        """Only a conversation's id tells such a guest from the next."""
        return self.owner == "guest"

    def may_use(self, conversation: Conversation) -> bool:
        return (conversation.owner, conversation.channel) == (self.owner, self.channel)


@dataclass(frozen=True, slots=True)
class Message:
    text: str = ""
    choice: str = ""
    conversation_id: str = ""
    message_id: str = ""
    language: Language | None = None  # overrides the language of the text
    likely_language: Language = "en"  # for a new conversation whose text shows none
    received_at: datetime = field(default_factory=timezone.now)


@dataclass(frozen=True, slots=True)
class _Unanswered:
    heard: Heard
    client: str


_UNANSWERED = TypeAdapter(_Unanswered)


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


def _message_key(caller: Caller, conversation: Conversation, message: Message) -> str | None:
    """Per shopper, so that nobody can fetch another's answer by guessing its id."""
    if not message.message_id:
        return None
    sender = f"conversation:{conversation.id}" if caller.is_nameless else caller.owner
    return hashlib.sha256(f"{caller.link}{caller.channel}\0{sender}\0{message.message_id}".encode()).hexdigest()[:32]


def _admit(caller: Caller, conversation: Conversation, state: State, message: Message, key: str | None) -> StoredTurn:
    heard = hear(message, state, caller.link)
    conversation.last_id += 1
    row = StoredTurn(
        conversation_id=conversation.id,
        message_key=key,
        message_id=storable(message.message_id),
        position=conversation.last_id,
        link=caller.link,
        text=heard.text or next((choice.label for choice in state.choices if choice.id == heard.choice), ""),
    )
    needed = ""
    if not conversation.waiting:
        try:
            with network.forbidden():
                _take(conversation, row, heard, caller.client, ModelUse())
            return row
        except NeedsNetwork as need:
            needed = need.service
    _leave_for_a_worker(conversation, row, _Unanswered(heard, caller.client), needed)
    return row


def _open(caller: Caller, message: Message) -> tuple[Conversation, State]:
    if message.conversation_id:
        conversation = lookup.get(message.conversation_id)
        if not caller.may_use(conversation):
            raise lookup.not_found()
        return conversation, conversation.state
    shopper, state = caller.shopper, State(language=message.likely_language)
    conversation = Conversation(
        owner=caller.owner,
        channel=caller.channel,
        in_widget=caller.in_widget,
        customer_id=shopper.customer_id,
        email=shopper.email,
        phone=shopper.phone,
        state_document=state.model_dump_json(exclude_defaults=True),
    )
    return conversation, state


def hear(message: Message, state: State, link: LinkProof = "") -> Heard:
    """While a code is awaited, one in the text gives way to its digest before anything is stored or read."""
    choice = "" if link == "unverified" else storable(message.choice)
    heard = Heard(storable(message.text), message.received_at, choice, language=message.language, link=link)
    if (state.challenge or state.asking_for == "code") and (found := codes.hidden(clean(heard.text))):
        text, code = found
        return replace(heard, text=text, code_digest=code_digest(code))
    return heard


def _take(conversation: Conversation, row: StoredTurn, heard: Heard, client: str, model_use: ModelUse) -> None:
    turn, trace = run_turn(lambda: _new_turn(conversation, heard, client, model_use), conversation.id)
    record(conversation, row, turn, trace)


def run_turn(new_turn: Callable[[], Turn], conversation_id: str) -> tuple[Turn, dict[str, Any]]:
    """The finished turn and its trace. It writes nothing, so the playground and scenarios run it too."""
    started = time.perf_counter()
    turn = new_turn()
    came_from = turn.state.mode
    try:
        take_turn(turn)
    except (NeedsNetwork, DatabaseError):
        raise
    except Exception as error:
        if not isinstance(error, Unavailable):
            logger.exception("A turn failed in conversation %s", conversation_id)
        turn = new_turn()
        _apologise(turn, "error.unavailable" if isinstance(error, Unavailable) else "error.reply")
    return turn, trace_of(turn, came_from, time.perf_counter() - started)


def _new_turn(conversation: Conversation, heard: Heard, client: str, model_use: ModelUse) -> Turn:
    context, reader = release.context(conversation.channel, in_widget=conversation.in_widget)
    guess_keys = [f"conversation:{conversation.id}", *([f"client:{client}"] if client else [])]
    state, shopper = conversation.state, conversation.shopper
    return Turn(context, reader, state, heard, shopper, guess_keys, conversation.in_widget, model_use)


def _apologise(turn: Turn, key: str) -> None:
    """The apology asks a question of its own, so a yes after it must not confirm an earlier proposal."""
    turn.event = "error"
    if turn.state.mode != "human":
        turn.state.settle()
        turn.choose_language()
        turn.say(phrase(key), buttons=[person_button(turn.state.last_order, "error")])
        turn.state.choices = turn.choices


def trace_of(turn: Turn, came_from: str, seconds: float) -> dict[str, Any]:
    reading, steps = turn.reading, turn.seconds | {"gather": turn.context.shop.seconds}
    steps["decide"] = seconds - sum(steps.values())
    trace: dict[str, Any] = {
        "from": came_from,
        "language": turn.state.language,
        "decisions": turn.context.decisions,
        "finished": turn.finished,
        "ms": {step: round(took * 1000, 3) for step, took in steps.items()},
        **turn.notes,
    }
    if reading:
        trace["reading"] = {
            "intent": reading.intent,
            "confidence": reading.confidence,
            "suggestions": reading.suggestions,
        }
    if any(choice.kind == "person" for choice in turn.choices):
        trace["offered_staff"] = True
    if turn.model_use.calls:
        trace["model"] = turn.model_use.calls
    return trace


def _leave_for_a_worker(conversation: Conversation, row: StoredTurn, unanswered: _Unanswered, needed: str) -> None:
    if conversation.waiting >= MOST_WAITING:
        raise Refused("busy", "Too many messages wait in this conversation. Send this one again shortly.", 429)
    turn = _new_turn(conversation, unanswered.heard, unanswered.client, ModelUse())
    is_first = not conversation.waiting
    if turn.state.mode != "human":
        turn.choose_language()
        turn.say(phrase("talk.working"))
    updates.number(conversation, turn.replies)
    conversation.waiting += 1
    row.replies, row.state, row.unanswered = turn.replies, "working", _UNANSWERED.dump_python(unanswered, mode="json")

    def write() -> None:
        store(conversation, row)
        if is_first:
            job = answer_with_the_model if needed == "model" else answer_waiting_messages
            jobs.enqueue(job, conversation_id=conversation.id)

    group_commit.submit(write)


@jobs.handler(queue="model", attempts=WAITING_ATTEMPTS, give_up=leave_to_staff)
def answer_with_the_model(conversation_id: str) -> None:
    """On threads of its own: a yes that must read the remote shop does not queue behind a slow model."""
    answer_waiting_messages(conversation_id)


@jobs.handler(queue="turns", attempts=WAITING_ATTEMPTS, give_up=leave_to_staff)
def answer_waiting_messages(conversation_id: str) -> None:
    uses: dict[int, ModelUse] = {}  # a turn that is run again finds its reading cached, and must still count its cost
    while conversation := Conversation.objects.filter(id=conversation_id, waiting__gt=0).first():
        row = conversation.turns.filter(unanswered__isnull=False).order_by("position").first()
        if row is None:  # another worker has just answered it
            return
        unanswered = _UNANSWERED.validate_python(row.unanswered)
        conversation.waiting -= 1
        with suppress(Stale):
            _take(conversation, row, unanswered.heard, unanswered.client, uses.setdefault(row.pk, ModelUse()))
