"""A message that answers nothing."""

import re

from assistant.dialogue import words
from assistant.dialogue.events import hints
from assistant.dialogue.events.clauses import requests_in
from assistant.dialogue.events.event import Event, request_for
from assistant.dialogue.registry import all_flows
from assistant.dialogue.slots.order import likely_numbers
from assistant.dialogue.tasks import new_task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities import numbers
from assistant.understanding.reading import Reading
from common.text import fold
from languages.words import Topic

_AROUND_A_NUMBER = re.compile(rf"(?:\W|{Topic('order_numbers').either('FILLER')})*")
_LONGEST_LIST_OF_NUMBERS = 80


def with_nothing_asked(turn: Turn, *, with_model: bool = True) -> Event:
    state = turn.state
    if state.active_at and not state.tasks:
        if words.is_no(turn.folded) and not _recognised_intent(turn):
            return Event("no")
        if words.is_yes(turn.folded):
            return Event("yes")
    if intent := _recognised_intent(turn):
        return Event("request", [new_task(intent, turn.text)])
    if is_only_order_numbers(turn):
        turn.reading = Reading("order_status", 1.0, "pattern")
    reading = turn.read(with_model=with_model)
    tasks = requests_in(turn, hints.intent_of(turn, reading))
    if not tasks and state.last_order and words.means_another(turn.folded):
        tasks = [new_task("order_status", turn.text)]
    return request_for(tasks)


def _recognised_intent(turn: Turn) -> str | None:
    """Of the flows that have a test of their own."""
    for flow in all_flows().values():
        if flow.recognises and flow.recognises(turn):
            return flow.intent
    return None


def is_only_order_numbers(turn: Turn) -> bool:
    if len(turn.text) > _LONGEST_LIST_OF_NUMBERS:
        return False
    found = likely_numbers(turn.text)
    if not found:
        return False
    rest = turn.folded
    if email := numbers.email(turn.text):
        rest = rest.replace(fold(email), " ")
    for number in found:
        rest = rest.replace(fold(number.lstrip("#")), " ")
    return _AROUND_A_NUMBER.fullmatch(rest) is not None
