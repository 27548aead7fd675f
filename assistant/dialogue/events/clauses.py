"""The requests in a message, clause by clause."""

from itertools import pairwise
from typing import NamedTuple

from assistant.dialogue import words
from assistant.dialogue.events.hints import likeliest_about_an_order
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots.order import likely_numbers
from assistant.dialogue.state import Task
from assistant.dialogue.tasks import MOST_TASKS, new_task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities import numbers, reasons
from assistant.understanding.entities.addresses import delivery
from common.text import fold

MOST_CLAUSES = 20
_SHORTEST_STATEMENT = 9  # bytes, beside the order's number
_NOT_A_REQUEST = ("other", "small_talk")


class _Part(NamedTuple):
    intent: str
    text: str


class _Start(NamedTuple):
    intent: str
    at: int


def requests_in(turn: Turn, intent: str | None) -> list[Task]:
    """A task for each request in the message. `intent` is what the whole of it was read as."""
    parts = _parts(turn)
    if len(parts) < 2:
        if parts and not intent:
            intent = parts[0].intent
        parts = [_Part(intent, turn.text)] if intent else []
    tasks = []
    for part in parts:
        meant = _as_meant(part.intent, fold(part.text))
        tasks += _one_per_order(meant, part.text)
    # Questions are answered first, so that the message ends on whatever waits for the shopper.
    tasks.sort(key=lambda task: flow_for(task.intent).is_a_change or task.intent == "human")
    return tasks[:MOST_TASKS]


def _parts(turn: Turn) -> list[_Part]:
    """Each clause that is certainly a request, with the clauses after it that are none."""
    text = reasons.without_reason(turn.text)
    starts = _starts(turn, text)
    if not starts:
        return []
    if intent := _one_request_with_its_cause({start.intent for start in starts}, text):
        return [_Part(intent, turn.text)]
    ends = [*(start.at for start in starts[1:]), len(turn.text)]
    return [_Part(start.intent, turn.text[start.at : end]) for start, end in zip(starts, ends, strict=True)]


def _starts(turn: Turn, text: str) -> list[_Start]:
    cuts = words.clause_starts(fold(text))
    if len(cuts) < 2:
        return []
    names_several_orders = len(likely_numbers(text)) > 1
    found: list[_Start] = []
    for start, end in pairwise([*cuts[:MOST_CLAUSES], len(text)]):
        clause = text[start:end]
        intent = turn.understanding.certain(clause)
        if not intent and names_several_orders:
            intent = _about_its_own_order(turn, clause)
        if found and _continues_an_address(found[-1], text[:end], clause):
            continue
        if not intent or intent in _NOT_A_REQUEST or words.negates(fold(clause), intent):
            continue
        if not found:
            found.append(_Start(intent, 0))
        elif intent != found[-1].intent:
            found.append(_Start(intent, start))
    return found


def _continues_an_address(last: _Start, text: str, clause: str) -> bool:
    """A command word inside an address is only text."""
    if "address" not in flow_for(last.intent).slots:
        return False
    return clause[:8] not in delivery(text[last.at :]).rest


def _one_request_with_its_cause(intents: set[str], text: str) -> str | None:
    """ "It's broken, I want a refund" is one request, and so is "cancel it, I want my money back"."""
    remedies = [intent for intent in intents if flow_for(intent).sends_goods_back]
    if remedies and "order_problem" in intents:
        return min(remedies)
    if intents == {"cancel_order", "return_refund"} and len(numbers.order_numbers(text)) < 2:
        return "cancel_order"
    return None


def _about_its_own_order(turn: Turn, clause: str) -> str | None:
    """A clause that says something of an order of its own stands by itself, even if no pattern knows its wording."""
    named = likely_numbers(clause)
    if len(named) != 1:
        return None
    statement = clause.replace(named[0], "").replace("order", "").strip(" ,.")
    if len(statement.encode()) < _SHORTEST_STATEMENT:
        return None
    return likeliest_about_an_order(turn.understanding.read(clause, None), fold(clause))


def _as_meant(intent: str, folded: str) -> str:
    """A change that is only asked about, or refused, is a question on how things stand."""
    flow = flow_for(intent)
    if flow.kind in (None, "problem"):
        return intent
    if words.supposes(folded):
        return "faq"
    if words.asks_about_a_change(folded):
        return "refund_status" if flow.sends_goods_back else "order_status"
    if words.negates(folded, intent):
        still_asks = words.is_question(folded) or numbers.order_numbers(folded)
        return "order_status" if still_asks else "small_talk"
    return intent


def _one_per_order(intent: str, text: str) -> list[Task]:
    """ "Cancel #1042 and #1043" is two requests. In "#1043, not #1042" the second is not one."""
    flow = flow_for(intent)
    task = new_task(intent, text)
    if len(task.numbers) < 2 or not flow.takes_several_orders:
        return [task]
    listed = words.listed_together(fold(text), task.numbers, in_a_row=flow.is_a_change)
    return [task.model_copy(update={"numbers": [number]}, deep=True) for number in listed] or [task]
