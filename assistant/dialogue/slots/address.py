"""The new recipient, phone or address."""

from typing import NoReturn

from assistant.dialogue.facts import order_facts
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, phrase
from assistant.understanding.entities.addresses import Delivery
from orders.types import Order, ShipTo


def ask_for_address(turn: Turn, task: Task, order: Order) -> NoReturn:
    key = "address.fragment" if task.address_is_fragment else f"address.ask_{task.address_part}"
    turn.ask("address", phrase(key, order=order_facts(order, turn.context.now)))


def note_delivery(task: Task, delivery: Delivery) -> bool:
    """Keep the parts given. Returns whether there were any, or at least a fragment of an address."""
    parts = {part: value for part, value in delivery.parts if value}
    if parts:
        task.new_address = (task.new_address or ShipTo()).model_copy(update=parts)
    if delivery.fragment:
        task.address_is_fragment = True
        task.address_part = "address"
    elif delivery.parts.address:
        task.address_is_fragment = False
    elif delivery.asked and not parts:
        task.address_part = delivery.asked
    return bool(parts) or delivery.fragment
