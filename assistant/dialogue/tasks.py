"""A task is one request of the shopper's. This starts one, and runs each through its flow."""

from contextlib import suppress

from assistant.dialogue import words
from assistant.dialogue.brake import is_switched_off
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots.address import note_delivery
from assistant.dialogue.slots.order import note_numbers
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Done, Turn
from assistant.understanding.entities import numbers, reasons
from assistant.understanding.entities.addresses import delivery
from common.text import fold

MOST_TASKS = 5


def advance(turn: Turn) -> None:
    """Run the tasks in order, until one pauses or none is left."""
    state = turn.state
    while state.tasks:
        task = state.tasks[0]
        turn.intent = turn.intent or task.intent
        if is_switched_off(turn.context, task.intent):
            hand_off(turn, "switched_off", order=task.order)
        with suppress(Done):
            flow_for(task.intent).run(turn, task)
        finish_task(turn)
    state.drop_question()


def finish_task(turn: Turn) -> None:
    task = turn.state.tasks.pop(0)
    turn.finished.append(task.intent)
    if flow_for(task.intent).is_a_change:
        # A yes that this task did not use must not pass to the next.
        turn.accepted = False
        turn.state.proposal = None


def new_task(intent: str, text: str) -> Task:
    """With every answer that the text gives before it is asked for."""
    task = Task(intent=intent, text=text)
    flow = flow_for(intent)
    if "address" in flow.slots:
        _note_the_order(task, _note_the_address(task))
    elif flow.is_a_change:
        _note_the_order(task, _note_the_reason(task))
    elif flow.is_about_an_order:
        _note_the_order(task, text)
    return task


def _note_the_address(task: Task) -> str:
    """Returns the rest of the text."""
    given = delivery(task.text)
    note_delivery(task, given)
    task.description = given.rest
    return given.rest


def _note_the_reason(task: Task) -> str:
    """Returns the part of the text that may name the order."""
    text = task.text
    task.unread = [text]
    task.reason = reasons.reason(text)
    if task.intent != "cancel_order":
        task.problem = reasons.problem(text)
    rest = reasons.without_reason(text)
    return rest if numbers.order_numbers(rest) else text


def _note_the_order(task: Task, text: str) -> None:
    task.contact = numbers.contact(text)
    task.contact_is_new = bool(task.contact)
    note_numbers(task, text)
    if len(task.numbers) > 1 and not words.listed_together(fold(text), task.numbers):
        clause = words.acting_clause(fold(text), task.intent)
        note_numbers(task, text[clause])
