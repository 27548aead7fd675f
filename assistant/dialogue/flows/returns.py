"""Returning some or all of an order."""

from assistant.dialogue.early_refusal import refuse_early
from assistant.dialogue.flows.refunds import refund_status
from assistant.dialogue.proposals import propose_change
from assistant.dialogue.slots.items import lines, which_items
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, phrase
from assistant.understanding.entities import reasons
from orders.changes.items import available
from orders.types import CLOSED, SHIPPED, Change, Order

_REASONS = ("not_needed", "does_not_fit", "not_as_expected")
_LONG_ENOUGH_FOR_A_REASON = 60  # bytes: some twelve English words, or twenty Chinese characters


def is_returnable(order: Order) -> bool:
    return order.status in SHIPPED and bool(available(order, "return"))


def return_items(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_returnable, fresh=True)
    if order.status in CLOSED:  # "and my money?" after a cancellation
        refund_status(turn, task)
        return
    if not task.picks:
        refuse_early(turn, task, order, "return")
    picks = which_items(turn, task, order, "return")
    if not task.reason and turn.event == "request" and len(task.text.encode()) > _LONG_ENOUGH_FOR_A_REASON:
        note_reason(task, turn.understanding.extract("reason", task.text, turn.model_use) or "")
    left = available(order, "return")
    if not task.reason and all(pick.sku in left for pick in picks):
        buttons = [Button(phrase(f"button.{reason}"), "reason") for reason in _REASONS]
        turn.ask(
            "reason", phrase("reason.ask"), buttons=[*buttons, Button(phrase("button.damaged"), "problem", "damaged")]
        )
    change = Change(kind="return", items=lines(picks), reason=task.reason or None, problem=task.problem)
    propose_change(turn, task, order, change)


def note_reason(task: Task, reason: str) -> None:
    if reason:
        task.reason, task.problem = reason, reasons.problem(reason) or task.problem
