"""Goods that are damaged, wrong or missing, or a parcel that never came. These always reach staff."""

from assistant.dialogue.proposals import propose_change, require_possible
from assistant.dialogue.slots.items import lines, which_items
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, phrase
from orders.types import SHIPPED, Change

_PROBLEMS = ("damaged", "wrong", "missing", "never_came")


def report_problem(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, lambda order: order.status in SHIPPED, fresh=True)
    require_possible(turn, task, order, "problem")
    if not task.problem and not task.reason:
        buttons = [Button(phrase(f"button.{problem}"), "problem", problem) for problem in _PROBLEMS]
        turn.ask("reason", phrase("problem.ask"), buttons=buttons)
    picks = [] if task.problem == "never_came" or not order.items else which_items(turn, task, order, "problem")
    change = Change(kind="problem", items=lines(picks), reason=task.reason or task.text, problem=task.problem)
    propose_change(turn, task, order, change)
