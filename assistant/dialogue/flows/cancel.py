"""Cancelling a whole order."""

from assistant.dialogue import words
from assistant.dialogue.flows.person import hand_off
from assistant.dialogue.proposals import propose_change, require_possible
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities.items import means_everything, mentioned
from assistant.understanding.entities.reasons import without_reason
from common.text import fold
from languages.words import Topic
from orders.changes.items import items_by_sku
from orders.types import UNSHIPPED, Change, Order

_OUT_OF_IT = Topic("changes").pattern("PART_OF_AN_ORDER")


def is_unshipped(order: Order) -> bool:
    return order.status in (*UNSHIPPED, "partly_shipped")


def cancel(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_unshipped, fresh=True)
    require_possible(turn, task, order, "cancel")
    if is_unshipped(order) and any(_means_a_part(order, without_reason(text), task) for text in task.unread):
        hand_off(turn, "cannot_do", order=order.number, asked=turn.text)
    propose_change(turn, task, order, Change(kind="cancel", reason=task.reason or None))


def _means_a_part(order: Order, text: str, task: Task) -> bool:
    """ "Cancel just the mug" must not cancel the rest. "Cancel the mug order" only says which order."""
    items = items_by_sku(order)
    found = mentioned(text, list(items.values()))
    if any(mention.kept or (mention.quantity or 10**6) < mention.items[0].quantity for mention in found):
        return True
    named = {item.sku for mention in found for item in mention.items}
    singled_out = words.limits(fold(text)) or _OUT_OF_IT.search(fold(text)) is not None
    singled_out = singled_out or (task.number_is_likely and not means_everything(text))
    return bool(named) and len(named) < len(items) and singled_out
