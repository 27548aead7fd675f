"""From a message to the requests in it, and from a request to its flow."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from assistant.dialogue import words
from assistant.dialogue.flows import (
    address,
    answers,
    cancel,
    person,
    problem,
    products,
    refunds,
    requests,
    returns,
    status,
    swap,
)
from assistant.dialogue.slots.order import note_numbers
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Done, Turn
from assistant.dialogue.verdict import CHANGES, INTENT_OF, is_switched_off
from assistant.understanding.entities import numbers, reasons
from assistant.understanding.entities.addresses import delivery
from assistant.understanding.reading import Reading
from common.text import fold

MOST_TASKS = 5
LIKELY = 0.35  # enough where an order backs it up: a change is still read back before it is made

FLOWS: dict[str, Callable[[Turn, Task], None]] = {
    "order_status": status.order_status,
    "cancel_order": cancel.cancel,
    "change_address": address.change_address,
    "change_order": swap.swap,
    "return_refund": returns.return_items,
    "exchange": swap.swap,
    "order_problem": problem.report_problem,
    "refund_status": refunds.refund_status,
    "withdraw": requests.withdraw,
    "add_tracking": requests.add_tracking,
    "stock": products.stock,
    "product_question": products.product_question,
    "faq": answers.faq,
    "small_talk": answers.small_talk,
    "human": person.person,
}
ABOUT_AN_ORDER = ("order_status", "refund_status", *CHANGES)


def advance(turn: Turn) -> None:
    """Run the tasks in order, until one pauses or none is left."""
    state = turn.state
    while state.tasks:
        task = state.tasks[0]
        turn.intent = turn.intent or task.intent
        if is_switched_off(turn.context, task.intent):
            person.hand_off(turn, "switched_off", order=task.order)
        with suppress(Done):
            FLOWS.get(task.intent, answers.own_intent)(turn, task)
        finish_task(turn)
    state.mode, state.asking_for, state.proposal, state.challenge = "idle", None, None, None
    state.question, state.failed_tries = "", 0


def finish_task(turn: Turn) -> None:
    task = turn.state.tasks.pop(0)
    turn.finished.append(task.intent)
    if task.intent in CHANGES:
        # A yes that this task did not use must not pass to the next.
        turn.accepted, turn.state.proposal = False, None


def new_task(intent: str, text: str) -> Task:
    """With every answer that the text gives before it is asked for."""
    task = Task(intent=intent, text=text)
    if intent not in ABOUT_AN_ORDER:
        return task
    rest = text
    if intent == "change_address":
        given = delivery(text)
        address.note_delivery(task, given)
        task.description = rest = given.rest
    elif intent in CHANGES:
        task.unread, task.reason, task.problem = [text], reasons.reason(text), reasons.problem(text)
        rest = reasons.without_reason(text) if numbers.order_numbers(reasons.without_reason(text)) else text
        if intent == "cancel_order":
            task.problem = None
    task.contact = numbers.contact(rest)
    task.contact_is_new = bool(task.contact)
    note_numbers(task, rest)
    if len(task.numbers) > 1 and not words.listed_together(fold(rest), task.numbers):
        note_numbers(task, rest[words.acting_clause(fold(rest), intent)])
    return task


def requests_in(turn: Turn, intent: str | None) -> list[Task]:
    """A task for each request in the message. `intent` is what the whole of it was read as."""
    parts = _by_clause(turn)
    if len(parts) < 2:
        intent = intent or (parts[0][0] if parts else None)
        parts = [(intent, turn.text)] if intent else []
    tasks = [task for meant, text in parts for task in _one_per_order(_as_meant(meant, fold(text)), text)]
    # Questions are answered first, so that the message ends on whatever waits for the shopper.
    return sorted(tasks, key=lambda task: task.intent in (*CHANGES, "human"))[:MOST_TASKS]


def _by_clause(turn: Turn) -> list[tuple[str, str]]:
    """Each clause that is certainly a request, with the clauses after it that are none."""
    text = reasons.without_reason(turn.text)
    starts = words.clause_starts(fold(text))
    if len(starts) < 2:
        return []
    found: list[tuple[str, int]] = []
    several_orders = sum(number.likely for number in numbers.order_numbers(text)) > 1
    for start, end in pairwise([*starts[:20], len(text)]):
        clause = text[start:end]
        intent = turn.understanding.certain(clause) or (_about_its_own_order(turn, clause) if several_orders else None)
        if (
            found
            and found[-1][0] == "change_address"
            and delivery(text[found[-1][1] : end]).rest.count(clause[:8]) == 0
        ):
            continue  # a command word inside an address is only text
        is_request = intent not in (None, "other", "small_talk") and not words.negates(fold(clause), intent or "")
        if intent and is_request and (not found or intent != found[-1][0]):
            found.append((intent, start if found else 0))
    # "It's broken, I want a refund" is one request with its reason, and "it's late, cancel it" one with its cause.
    intents = {intent for intent, _ in found}
    if "order_problem" in intents and (remedy := intents & {"return_refund", "exchange"}):
        return [(min(remedy), turn.text)]
    if intents == {"cancel_order", "return_refund"} and len(numbers.order_numbers(text)) < 2:
        return [("cancel_order", turn.text)]
    ends = [*(start for _, start in found[1:]), len(turn.text)]
    return [(intent, turn.text[start:end]) for (intent, start), end in zip(found, ends, strict=False)]


def _about_its_own_order(turn: Turn, clause: str) -> str | None:
    """A clause that says something of an order of its own stands by itself, even if no pattern knows its wording."""
    named = [number.text for number in numbers.order_numbers(clause) if number.likely]
    if len(named) != 1 or len(clause.replace(named[0], "").replace("order", "").strip(" ,.").encode()) < 9:
        return None
    return likeliest_about_an_order(turn.understanding.read(clause, None), fold(clause))


def likeliest_about_an_order(reading: Reading, folded: str) -> str | None:
    """For a text that names an order. That settles a likely intent, and a question on it can only get its status."""
    best = reading.intent or next(iter(reading.suggestions), None)
    if words.negates(folded, "cancel_order"):
        return "order_status"
    if best in ABOUT_AN_ORDER and reading.confidence >= LIKELY:
        return best
    return "order_status" if words.is_question(folded) else None


def _as_meant(intent: str, folded: str) -> str:
    """A change that is only asked about, or refused, is a question on how things stand."""
    if intent in INTENT_OF.values() and intent != "order_problem":
        if words.supposes(folded):
            return "faq"
        if words.asks_about_a_change(folded):
            return "refund_status" if intent in ("return_refund", "exchange") else "order_status"
        if words.negates(folded, intent):
            return "order_status" if words.is_question(folded) or numbers.order_numbers(folded) else "small_talk"
    return intent


def _one_per_order(intent: str, text: str) -> list[Task]:
    """ "Cancel #1042 and #1043" is two requests. In "#1043, not #1042" the second is not one."""
    task = new_task(intent, text)
    if len(task.numbers) < 2 or intent not in ("order_status", "refund_status", "cancel_order"):
        return [task]
    listed = words.listed_together(fold(text), task.numbers, in_a_row=intent in CHANGES)
    return [task.model_copy(update={"numbers": [number]}, deep=True) for number in listed] or [task]
