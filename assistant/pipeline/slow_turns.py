"""A message that needs another server is stored with a holding reply, and a worker runs its turn where it may wait."""

from contextlib import suppress

from pydantic import TypeAdapter

from assistant.conversations import updates
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue.state import State
from assistant.dialogue.turn import phrase
from assistant.pipeline import runner
from assistant.pipeline.record import store
from assistant.pipeline.unanswered import leave_to_staff
from assistant.understanding.reading import ModelUse
from common import jobs
from common.database import group_commit
from common.database.transactions import Stale
from common.errors import Refused

MOST_WAITING = 20
ATTEMPTS = 3  # half a minute: the shopper is watching

_INCOMING = TypeAdapter(runner.Incoming)


def leave_for_a_worker(
    conversation: Conversation, state: State, row: StoredTurn, incoming: runner.Incoming, service: str = ""
) -> None:
    """`service` is the one that it needs. A message that only waits behind others has none."""
    if conversation.waiting >= MOST_WAITING:
        raise Refused("busy", "Too many messages wait in this conversation. Send this one again shortly.", 429)
    turn = runner.new_turn(conversation, state, incoming, ModelUse())
    if state.mode != "human":
        turn.choose_language()
        turn.say(phrase("talk.working"))
    updates.number(conversation, turn.replies)
    is_first = not conversation.waiting
    conversation.waiting += 1
    row.replies = turn.replies
    row.state = "working"
    row.unanswered = _INCOMING.dump_python(incoming, mode="json")

    def write() -> None:
        store(conversation, row)
        if is_first:
            job = answer_with_the_model if service == "model" else answer_waiting_messages
            jobs.enqueue(job, conversation_id=conversation.id)

    group_commit.submit(write)


@jobs.handler(queue="model", attempts=ATTEMPTS, give_up=leave_to_staff)
def answer_with_the_model(conversation_id: str) -> None:
    """On threads of its own: a yes that must read the remote shop does not queue behind a slow model."""
    answer_waiting_messages(conversation_id)


@jobs.handler(queue="turns", attempts=ATTEMPTS, give_up=leave_to_staff)
def answer_waiting_messages(conversation_id: str) -> None:
    uses: dict[int, ModelUse] = {}  # a turn that is run again finds its reading cached, and must still count its cost
    while conversation := Conversation.objects.filter(id=conversation_id, waiting__gt=0).first():
        row = conversation.turns.filter(unanswered__isnull=False).order_by("position").first()
        if row is None:  # another worker has just answered it
            return
        incoming = _INCOMING.validate_python(row.unanswered)
        model_use = uses.setdefault(row.pk, ModelUse())
        conversation.waiting -= 1
        with suppress(Stale):
            runner.answer(conversation, conversation.state, row, incoming, model_use)
