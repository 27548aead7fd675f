"""Taking a message as the answer to the pending question, or as a correction of an earlier answer."""

from assistant.dialogue import words
from assistant.dialogue.flows.address import note_delivery
from assistant.dialogue.flows.returns import note_reason
from assistant.dialogue.flows.swap import kind_of_swap
from assistant.dialogue.slots import guest, items
from assistant.dialogue.slots.order import hear_order, note_numbers, visible
from assistant.dialogue.slots.variant import hear_variant
from assistant.dialogue.state import Choice, Task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities import numbers, reasons
from assistant.understanding.entities.addresses import delivery
from assistant.understanding.entities.descriptions import described
from assistant.understanding.entities.items import mentioned
from languages.words import Topic
from orders.changes.items import available
from orders.types import Order, Problem

_ORDER = Topic("references").pattern("ORDER")
_CORRECTS_THE_ORDER = Topic("references").pattern("CORRECTS_THE_ORDER")
_WITH_ITEMS = ("return_refund", "exchange", "change_order", "order_problem")
_PROBLEMS: dict[str, Problem] = {
    "damaged": "damaged",
    "wrong": "wrong",
    "missing": "missing",
    "never_came": "never_came",
}


def hear_answer(turn: Turn, task: Task) -> bool:
    """Whether the message answers the question. If so, the task now holds the answer."""
    order = visible(turn, [task.order]) if task.order else None
    match turn.state.asking_for:
        case "order":
            return hear_order(turn, task)
        case "contact":
            has_contact = guest.hear_contact(turn, task, expected=True)
            return _hear_number_again(turn, task) or has_contact
        case "items" if order:
            heard = items.hear_items(task, order, _left(task, order), reasons.without_reason(turn.text))
            note_reason(task, reasons.reason(turn.text) if heard else "")
            return heard
        case "variant" if order:
            return any(
                hear_variant(turn, order, pick) for pick in [pick for pick in task.picks if not pick.new_sku][:1]
            )
        case "address":
            return note_delivery(task, delivery(turn.text, answering=task.address_part))
        case "reason" if not words.is_yes(turn.folded):
            note_reason(task, turn.text)
            return bool(turn.text)
        case "product" if turn.context.shop.products_named(turn.text):
            task.description = turn.text
            return True
    return False


def _hear_number_again(turn: Turn, task: Task) -> bool:
    """Beside the contact, or in its place: it may have been the number that was wrong."""
    rest = turn.text.replace(task.contact, " ") if task.contact else turn.text
    length = len(task.numbers[0]) if task.numbers else 0
    # The last digits of a phone are no order number, unless they look like the one given before.
    alike = [one for one in numbers.order_numbers(rest) if one.named or (one.likely and len(one.text) >= length - 1)]
    return bool(alike) and "*" not in rest and note_numbers(task, rest)


def hear_button(turn: Turn, task: Task, choice: Choice) -> None:
    match choice.kind:
        case "order":
            task.order = choice.value
        case "item":
            items.choose(task, choice.value)
        case "all_items" if order := visible(turn, [task.order]):
            items.pick_all(task, _left(task, order))
        case "variant":
            for pick in [pick for pick in task.picks if not pick.new_sku][:1]:
                pick.new_sku = choice.value
        case "reason" | "problem":
            task.reason, task.problem = choice.label, _PROBLEMS.get(choice.value)
        case "product":
            task.subject = choice.value


def hear_other_order(turn: Turn, task: Task) -> bool:
    """ "Sorry, I meant #1043." Digits in an address or a reason count only if they are an order of the shopper's."""
    if not task.order:
        return False
    found = numbers.order_numbers(words.without_denied(turn.text))
    is_free_text = turn.state.asking_for in ("address", "reason", "variant") or task.intent == "change_address"
    if task.intent == "change_address" and delivery(turn.text, "address").parts.address:
        return False
    if is_free_text and not (words.corrects(turn.folded) or len(turn.text) < 30):
        return False
    other = visible(turn, [number.text for number in found if number.likely])
    if other and other.number != task.order:
        _move(task, other.number)
        return True
    says_order = _CORRECTS_THE_ORDER.search(turn.folded)
    if not other and any(number.likely for number in found) and (says_order or not is_free_text):
        _move(task, "")
        return note_numbers(task, turn.text)
    return False


def hear_the_other_one(turn: Turn, task: Task) -> bool:
    order = visible(turn, [task.order]) if task.order else None
    if not order or not words.means_another(turn.folded) or len(turn.text) > 60:
        return False
    others = [sku for sku in _left(task, order) if all(pick.sku != sku for pick in task.picks)]
    if task.picks and others and not _ORDER.search(turn.folded):
        task.picks, task.among = [], [others] if len(others) > 1 else []
        if len(others) == 1:
            items.add(task, others[0], 1, "")
    else:
        task.not_orders.append(task.order)
        _move(task, "")
    return True


def hear_correction(turn: Turn, task: Task) -> bool:
    """Other items, another variant or another address, or an order by its description."""
    order = visible(turn, [task.order]) if task.order else None
    if order is None or words.asks_for_facts(turn.folded):
        return False
    if task.intent == "change_address":
        given = delivery(turn.text, answering=task.address_part if any(map(str.isdigit, turn.text)) else "")
        if note_delivery(task, given):
            return True
    if task.intent in _WITH_ITEMS:
        swaps = task.intent in ("exchange", "change_order") and len(task.picks) == 1
        named = {item.sku for mention in mentioned(turn.text, order.items) for item in mention.items}
        if swaps and named <= {task.picks[0].sku} and hear_variant(turn, order, task.picks[0]):
            return True
        if items.hear_items(task, order, _left(task, order), turn.text):
            return True
    elif mentioned(turn.text, order.items):
        task.unread.append(turn.text)
        return True
    orders = turn.context.shop.recent_orders(turn.shopper) if words.corrects(turn.folded) else []
    fitting = described(turn.text, orders, turn.context.now)
    if fitting and all(other.number != order.number for other in fitting):
        task.not_orders.append(order.number)
        _move(task, "")
        task.description, task.unread = turn.text, [turn.text]
        return True
    return False


def _move(task: Task, order: str) -> None:
    task.order, task.numbers, task.number_is_likely, task.description = order, [], False, " "
    task.picks, task.among, task.unread = [], [], [task.text]


def _left(task: Task, order: Order) -> dict[str, int]:
    if task.intent in ("exchange", "change_order"):
        return available(order, kind_of_swap(task, order))
    return available(order, "problem" if task.intent == "order_problem" else "return")
