"""Another variant in place of an item: a change before it ships, an exchange after."""

from assistant.dialogue.early_refusal import refuse_early
from assistant.dialogue.flows.cancel import is_unshipped
from assistant.dialogue.flows.person import hand_off
from assistant.dialogue.flows.returns import is_returnable
from assistant.dialogue.proposals import propose_change
from assistant.dialogue.slots.items import lines, which_items
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.slots.variant import which_variant
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from assistant.dialogue.verdict import INTENT_OF, is_switched_off
from common.text import fold
from languages.words import Topic
from orders.types import UNSHIPPED, Change, Kind, Order

_BEYOND_A_SWAP = Topic("changes").pattern("BEYOND_A_SWAP")


def kind_of_swap(task: Task, order: Order) -> Kind:
    """Shoppers say "exchange" and "change" for either. The order's status settles it."""
    if order.status in UNSHIPPED:
        return "change_order"
    return "exchange" if order.status == "delivered" or task.intent == "exchange" else "change_order"


def swap(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_returnable if task.intent == "exchange" else is_unshipped, fresh=True)
    kind = kind_of_swap(task, order)
    names = " ".join(fold(item.name) for item in order.items)
    beyond = any(match[0] not in names for match in _BEYOND_A_SWAP.finditer(fold(task.text)))
    if (task.intent == "change_order" and beyond) or is_switched_off(turn.context, INTENT_OF[kind]):
        hand_off(turn, "cannot_do", order=order.number, asked=task.text)
    if not task.picks:
        refuse_early(turn, task, order, kind)
    picks = which_items(turn, task, order, kind)
    for pick in picks:
        which_variant(turn, task, order, pick, kind)
    problem = task.problem if kind == "exchange" else None
    propose_change(
        turn, task, order, Change(kind=kind, items=lines(picks), reason=task.reason or None, problem=problem)
    )
