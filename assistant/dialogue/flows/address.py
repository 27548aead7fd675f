"""Changing an order's recipient, phone or address."""

from assistant.dialogue.early_refusal import refuse_early
from assistant.dialogue.facts import order_facts
from assistant.dialogue.flows.cancel import is_unshipped
from assistant.dialogue.proposals import propose_change
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, phrase
from assistant.understanding.entities.addresses import Delivery
from orders.access import Access, access
from orders.types import Change, ShipTo

_FRAGMENT = "fragment"


def change_address(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_unshipped, fresh=True)
    new = task.new_address
    is_owner = access(turn.shopper, order) == Access.FULL
    if new and is_owner and turn.event == "request" and new == ShipTo(address=order.ship_to.address):
        new = task.new_address = None  # they quoted the address that is wrong
    if new is None or task.subject == _FRAGMENT:
        refuse_early(turn, task, order, "change_address")
        key = "address.fragment" if task.subject == _FRAGMENT else f"address.ask_{task.address_part}"
        turn.ask("address", phrase(key, order=order_facts(order, turn.context.now)))
    if is_owner:
        new = ShipTo(**{part: value for part, value in new if value != getattr(order.ship_to, part)})
    propose_change(turn, task, order, Change(kind="change_address", new_address=new))


def note_delivery(task: Task, delivery: Delivery) -> bool:
    """Keep the parts given. Returns whether there were any, or at least a fragment of an address."""
    parts = {part: value for part, value in delivery.parts if value}
    if parts:
        task.new_address = (task.new_address or ShipTo()).model_copy(update=parts)
    if delivery.fragment:
        task.subject, task.address_part = _FRAGMENT, "address"
    elif delivery.parts.address:
        task.subject = ""
    elif delivery.asked and not parts:
        task.address_part = delivery.asked
    return bool(parts) or delivery.fragment
