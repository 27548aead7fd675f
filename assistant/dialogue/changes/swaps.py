"""Another variant in place of an item: a change before it ships, an exchange after."""

from typing import NoReturn

from assistant.dialogue.brake import is_switched_off
from assistant.dialogue.changes.proposals import propose_change
from assistant.dialogue.changes.refusals import refuse_early
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.registry import flow_for, flow_of_kind
from assistant.dialogue.slots.items import lines, which_items
from assistant.dialogue.slots.variant import which_variant
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from orders.types import SENT_BACK, UNSHIPPED, Change, Kind, Order


def kind_of_swap(task: Task, order: Order) -> Kind:
    """Shoppers say "exchange" and "change" for either. The order's status settles it."""
    if order.status in UNSHIPPED:
        return "change_order"
    if order.status == "delivered" or flow_for(task.intent).sends_goods_back:
        return "exchange"
    return "change_order"


def swap(turn: Turn, task: Task, order: Order) -> NoReturn:
    kind = kind_of_swap(task, order)
    if is_switched_off(turn.context, flow_of_kind(kind).intent):
        hand_off(turn, "cannot_do", order=order.number, asked=task.text)
    if not task.picks:
        refuse_early(turn, task, order, kind)
    picks = which_items(turn, task, order, kind)
    for pick in picks:
        which_variant(turn, task, order, pick, kind)
    problem = task.problem if kind in SENT_BACK else None
    change = Change(kind=kind, items=lines(picks), reason=task.reason or None, problem=problem)
    propose_change(turn, task, order, change)
