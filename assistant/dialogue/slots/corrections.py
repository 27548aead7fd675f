"""Taking a message as the correction of an earlier answer. Each function says whether it changed the task."""

from assistant.dialogue import words
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots import items
from assistant.dialogue.slots.address import note_delivery
from assistant.dialogue.slots.answers import items_left
from assistant.dialogue.slots.order import likely_numbers, note_numbers, order_of, visible
from assistant.dialogue.slots.variant import hear_variant
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities.addresses import delivery
from assistant.understanding.entities.descriptions import described
from assistant.understanding.entities.items import mentioned
from languages.words import Topic
from orders.types import Order

_ORDER = Topic("references").pattern("ORDER")
_CORRECTS_THE_ORDER = Topic("references").pattern("CORRECTS_THE_ORDER")
_LONGEST_BARE_NUMBER = 29  # characters, where free text was asked for
_LONGEST_OTHER_ONE = 60


def hear_correction(turn: Turn, task: Task) -> bool:
    if hear_other_order(turn, task):
        return True
    order = order_of(turn, task)
    if order is None:
        return False
    if _hear_the_other_one(turn, task, order):
        return True
    if words.asks_for_facts(turn.folded):
        return False
    return _hear_address(turn, task) or _hear_items(turn, task, order) or _hear_description(turn, task, order)


def hear_other_order(turn: Turn, task: Task) -> bool:
    """ "Sorry, I meant #1043." Digits in an address or a reason count only if they are an order of the shopper's."""
    if not task.order:
        return False
    takes_an_address = "address" in flow_for(task.intent).slots
    if takes_an_address and delivery(turn.text, "address").parts.address:
        return False
    is_free_text = takes_an_address or turn.state.asking_for in ("address", "reason", "variant")
    is_long = len(turn.text) > _LONGEST_BARE_NUMBER
    if is_free_text and is_long and not words.corrects(turn.folded):
        return False
    typed = likely_numbers(words.without_denied(turn.text))
    if other := visible(turn, typed):
        if other.number == task.order:
            return False
        _start_over(task, other.number)
        return True
    means_an_order = not is_free_text or _CORRECTS_THE_ORDER.search(turn.folded)
    if typed and means_an_order:
        _start_over(task)
        return note_numbers(task, turn.text)
    return False


def _hear_the_other_one(turn: Turn, task: Task, order: Order) -> bool:
    """The other item, where one was picked, and else the other order."""
    if not words.means_another(turn.folded) or len(turn.text) > _LONGEST_OTHER_ONE:
        return False
    picked = {pick.sku for pick in task.picks}
    others = [sku for sku in items_left(task, order) if sku not in picked]
    if not picked or not others or _ORDER.search(turn.folded):
        task.not_orders.append(task.order)
        _start_over(task)
        return True
    task.picks = []
    task.among = []
    if len(others) == 1:
        items.add(task, others[0], 1, "")
    else:
        task.among.append(others)
    return True


def _hear_address(turn: Turn, task: Task) -> bool:
    if "address" not in flow_for(task.intent).slots:
        return False
    has_digits = any(map(str.isdigit, turn.text))
    return note_delivery(task, delivery(turn.text, answering=task.address_part if has_digits else ""))


def _hear_items(turn: Turn, task: Task, order: Order) -> bool:
    """Other items, or another variant of the one that was picked."""
    slots = flow_for(task.intent).slots
    mentions = mentioned(turn.text, order.items)
    if "items" not in slots:
        if mentions:
            task.unread.append(turn.text)
        return bool(mentions)
    if "variant" in slots and len(task.picks) == 1:
        [pick] = task.picks
        named = {item.sku for mention in mentions for item in mention.items}
        if named <= {pick.sku} and hear_variant(turn, order, pick):
            return True
    return items.hear_items(task, order, items_left(task, order), turn.text)


def _hear_description(turn: Turn, task: Task, order: Order) -> bool:
    """Another order, by what is in it or when it was placed."""
    if not words.corrects(turn.folded):
        return False
    orders = turn.context.shop.recent_orders(turn.shopper)
    fitting = described(turn.text, orders, turn.context.now)
    if not fitting or any(other.number == order.number for other in fitting):
        return False
    task.not_orders.append(order.number)
    _start_over(task)
    task.description = turn.text
    task.unread = [turn.text]
    return True


def _start_over(task: Task, order: str = "") -> None:
    task.order = order
    task.numbers = []
    task.number_is_likely = False
    task.description = " "  # blank but not empty, or the first text would describe the old order again
    task.picks = []
    task.among = []
    task.unread = [task.text]
