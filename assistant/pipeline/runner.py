"""One turn: understand, gather, decide and render, then record.

Only `record` stores what the turn said and did, so a turn that loses a race is simply run again. Before that, a worker
stores what holds whatever becomes of the turn: the tokens that it spent, and what other servers said of parcels,
products and orders. Like any new data, a refreshed order may settle an earlier request.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError

from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue.interruptions import apologise
from assistant.dialogue.machine import take_turn
from assistant.dialogue.state import State
from assistant.dialogue.turn import Heard, Turn
from assistant.pipeline import release
from assistant.pipeline.record import record
from assistant.understanding.reading import ModelUse
from common.errors import NeedsNetwork, Unavailable

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Incoming:
    """An admitted message. While it waits for a worker, this is its turn's `unanswered`."""

    heard: Heard
    client: str


def answer(conversation: Conversation, state: State, row: StoredTurn, incoming: Incoming, model_use: ModelUse) -> None:
    """Run the turn, which changes `state`, and record it in `row`."""

    def start_over() -> Turn:
        return new_turn(conversation, conversation.state, incoming, model_use)

    turn = new_turn(conversation, state, incoming, model_use)
    turn, trace = run_turn(turn, start_over, conversation.id)
    record(conversation, row, turn, trace)


def new_turn(conversation: Conversation, state: State, incoming: Incoming, model_use: ModelUse) -> Turn:
    context, reader = release.context(conversation.channel, conversation.kind)
    guess_keys = [f"conversation:{conversation.id}"]
    if incoming.client:
        guess_keys.append(f"client:{incoming.client}")
    return Turn(context, reader, state, incoming.heard, conversation.shopper, guess_keys, model_use)


def run_turn(turn: Turn, start_over: Callable[[], Turn], conversation_id: str) -> tuple[Turn, dict[str, Any]]:
    """The finished turn and its trace. It records nothing, so the playground and scenarios run it too.

    A turn that fails may have left its state half changed, so the apology is made in the one that `start_over` gives.
    """
    started = time.perf_counter()
    came_from = turn.state.mode
    try:
        take_turn(turn)
    except (NeedsNetwork, DatabaseError):
        raise
    except Unavailable:
        turn = start_over()
        apologise(turn, "error.unavailable")
    except Exception:
        logger.exception("A turn failed in conversation %s", conversation_id)
        turn = start_over()
        apologise(turn, "error.reply")
    return turn, _trace(turn, came_from, time.perf_counter() - started)


def _trace(turn: Turn, came_from: str, seconds: float) -> dict[str, Any]:
    steps = turn.seconds | {"gather": turn.context.shop.seconds}
    steps["decide"] = seconds - sum(steps.values())
    trace: dict[str, Any] = {
        "from": came_from,
        "language": turn.state.language,
        "decisions": turn.context.decisions,
        "finished": turn.finished,
        "ms": {step: round(took * 1000, 3) for step, took in steps.items()},
        **turn.notes,
    }
    if reading := turn.reading:
        trace["reading"] = {
            "intent": reading.intent,
            "confidence": reading.confidence,
            "suggestions": reading.suggestions,
        }
    if turn.offers_a_person:
        trace["offered_staff"] = True
    if turn.model_use.calls:
        trace["model"] = turn.model_use.calls
    return trace
