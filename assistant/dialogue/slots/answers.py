"""Taking a message, or a button, as the answer to the pending question."""

from assistant.dialogue import words
from assistant.dialogue.changes.swaps import kind_of_swap
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots import guest, items
from assistant.dialogue.slots.address import note_delivery
from assistant.dialogue.slots.order import hear_order, note_numbers, order_of
from assistant.dialogue.slots.reason import PROBLEMS, note_reason
from assistant.dialogue.slots.variant import hear_variant
from assistant.dialogue.state import Choice, Pick, Task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities import numbers, reasons
from assistant.understanding.entities.addresses import delivery
from orders.changes.items import available
from orders.types import Order


def hear_answer(turn: Turn, task: Task) -> bool:
    """Whether the message answers the question. If so, the task now holds the answer."""
    order = order_of(turn, task)
    match turn.state.asking_for:
        case "order":
            return hear_order(turn, task)
        case "contact":
            has_contact = guest.hear_contact(turn, task, expected=True)
            return _hear_number_again(turn, task) or has_contact
        case "items" if order:
            heard = items.hear_items(task, order, items_left(task, order), reasons.without_reason(turn.text))
            if heard:
                note_reason(task, reasons.reason(turn.text))
            return heard
        case "variant" if order:
            pick = _pick_without_variant(task)
            return pick is not None and hear_variant(turn, order, pick)
        case "address":
            return note_delivery(task, delivery(turn.text, answering=task.address_part))
        case "reason" if not words.is_yes(turn.folded):
            note_reason(task, turn.text)
            return bool(turn.text)
        case "product" if turn.context.shop.products_named(turn.text):
            task.description = turn.text
            return True
    return False


def hear_button(turn: Turn, task: Task, choice: Choice) -> None:
    match choice.kind:
        case "order":
            task.order = choice.value
        case "item":
            items.choose(task, choice.value)
        case "all_items" if order := order_of(turn, task):
            items.pick_all(task, items_left(task, order))
        case "variant" if pick := _pick_without_variant(task):
            pick.new_sku = choice.value
        case "reason" | "problem":
            task.reason = choice.label
            task.problem = PROBLEMS.get(choice.value)
        case "product":
            task.product = choice.value


def items_left(task: Task, order: Order) -> dict[str, int]:
    """How many of each SKU the task's change can still cover."""
    flow = flow_for(task.intent)
    kind = kind_of_swap(task, order) if "variant" in flow.slots else flow.kind
    return available(order, kind) if kind else {}


def _pick_without_variant(task: Task) -> Pick | None:
    return next((pick for pick in task.picks if not pick.new_sku), None)


def _hear_number_again(turn: Turn, task: Task) -> bool:
    """Beside the contact, or in its place: it may have been the number that was wrong."""
    rest = turn.text.replace(task.contact, " ") if task.contact else turn.text
    if "*" in rest:
        return False
    # The last digits of a phone are no order number, unless they look like the one given before.
    shortest = len(task.numbers[0]) - 1 if task.numbers else 0
    for number in numbers.order_numbers(rest):
        if number.named or (number.likely and len(number.text) >= shortest):
            return note_numbers(task, rest)
    return False
