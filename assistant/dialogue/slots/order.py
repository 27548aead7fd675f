"""Which order is meant."""

import re
from collections.abc import Callable, Sequence
from typing import NoReturn

from assistant.dialogue import words
from assistant.dialogue.cards import order_card
from assistant.dialogue.facts import order_facts
from assistant.dialogue.slots import guest
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Pause, Turn, phrase
from assistant.understanding.entities import numbers
from assistant.understanding.entities.descriptions import described
from common.text import fold
from languages.words import Topic
from orders.access import Access, access
from orders.changes.items import available
from orders.lookup_keys import number_key
from orders.types import SHIPPED, UNSHIPPED, Order

MOST_OFFERED = 5
_IN_EXCHANGE = Topic("references").pattern("IN_EXCHANGE")

type Suits = Callable[[Order], bool]


def is_unshipped(order: Order) -> bool:
    return order.status in (*UNSHIPPED, "partly_shipped")


def is_returnable(order: Order) -> bool:
    return order.status in SHIPPED and bool(available(order, "return"))


def which_order(turn: Turn, task: Task, suits: Suits, *, fresh: bool = False) -> Order:
    """By its number, else its description, else the one last discussed, else the only one that `suits` the request."""
    order = visible(turn, [task.order] if task.order else task.numbers, fresh=fresh)
    if order is None and (task.order or task.number_is_likely):
        order = _by_tracking_number(turn, task) or guest.prove(turn, task)
    if order is None:
        number = _choose(turn, task, suits).number
        order = visible(turn, [number], fresh=fresh) or _ask(turn, task, [])
    task.order = order.number
    turn.state.last_order = order.number
    turn.notes["order"] = order.number
    return order


def visible(turn: Turn, typed: Sequence[str], *, fresh: bool = False) -> Order | None:
    """The shopper's order that the first of these numbers means."""
    shopper = turn.shopper
    if not typed or not (shopper.is_known or shopper.proven):
        return None
    found = turn.context.shop.orders_numbered(typed, fresh=fresh)
    own = [order for order in found if access(shopper, order) > Access.NONE]
    if len(own) > 1:
        keys = [number_key(number) for number in typed]
        own.sort(key=lambda order: (keys.index(number_key(order.number)), order.number not in typed))
    return own[0] if own else None


def order_of(turn: Turn, task: Task) -> Order | None:
    return visible(turn, [task.order]) if task.order else None


def likely_numbers(text: str) -> list[str]:
    return [number.text for number in numbers.order_numbers(text) if number.likely]


def named_order(turn: Turn, text: str) -> Order | None:
    return visible(turn, likely_numbers(text))


def note_numbers(task: Task, text: str, *, expected: bool = False) -> bool:
    """Keep the order numbers in a text. Where one is `expected`, a lone word with a digit is taken for one."""
    found = list(numbers.order_numbers(words.without_denied(text)))
    if not found and expected and re.fullmatch(r"[A-Z]{6,20}", text):
        found = [numbers.Number(text, True, True)]
    if not found:
        return False
    found.sort(key=lambda number: (not number.named, not number.likely))
    best = found[0]
    stands_alone = len(text) <= len(best.text) + 2
    task.number_is_likely = best.likely or (expected and stands_alone)
    if best.likely:  # beside it, the 2 of "2 mugs" must not find order 2
        found = [number for number in found if number.likely or len(number.text) > 3]
    task.numbers = [number.text for number in found]
    task.order = ""
    task.contact_is_new = bool(task.contact)
    return True


def hear_order(turn: Turn, task: Task) -> bool:
    """Take the message as the answer to "which order?"."""
    has_contact = guest.hear_contact(turn, task, expected=False)
    heard = _hear_number(turn, task) or _hear_description(turn, task) or has_contact
    if heard:
        task.unread.append(turn.text)
    return heard


def _hear_number(turn: Turn, task: Task) -> bool:
    if not note_numbers(task, turn.text, expected=True):
        return False
    return task.number_is_likely or visible(turn, task.numbers) is not None


def _hear_description(turn: Turn, task: Task) -> bool:
    orders = turn.context.shop.recent_orders(turn.shopper)
    if described(turn.text, orders, turn.context.now) is None:
        return False
    task.description = turn.text
    return True


def _by_tracking_number(turn: Turn, task: Task) -> Order | None:
    keys = set(map(number_key, task.numbers))
    for order in turn.context.shop.recent_orders(turn.shopper):
        if any(number_key(shipment.tracking_number or "") in keys for shipment in order.shipments):
            return visible(turn, [order.number], fresh=True)
    return None


def _choose(turn: Turn, task: Task, suits: Suits) -> Order:
    last = turn.state.last_order
    text = task.description or task.text
    if last and not task.not_orders and _means_another_order(text):
        task.not_orders.append(last)
    recent = turn.context.shop.recent_orders(turn.shopper)
    orders = [order for order in recent if order.number not in task.not_orders]
    fitting = described(text, orders, turn.context.now)
    if fitting == []:
        _ask(turn, task, orders, "order.none_fits")
    candidates = fitting or orders
    suitable = [order for order in candidates if suits(order)]
    discussed = _last_discussed(turn, task, fitting)
    # "It" is the order last discussed, and so is any request that this order can take.
    if discussed and (suits(discussed) or words.refers_back(fold(text)) or not suitable):
        return discussed
    candidates = suitable or candidates
    if len(candidates) == 1:
        return candidates[0]
    return _ask(turn, task, candidates)


def _means_another_order(text: str) -> bool:
    return words.means_another(fold(text)) and not _IN_EXCHANGE.search(text)


def _last_discussed(turn: Turn, task: Task, fitting: list[Order] | None) -> Order | None:
    """Unless the shopper has ruled it out, or has described others."""
    last = turn.state.last_order
    if not last or last in task.not_orders:
        return None
    if fitting and all(order.number != last for order in fitting):
        return None
    return visible(turn, [last])


def _ask(turn: Turn, task: Task, orders: Sequence[Order], key: str = "order.which") -> NoReturn:
    if not orders:
        guest.ask_for_number(turn, task)
    shown = orders[:MOST_OFFERED]
    try:
        turn.ask("order", phrase(key), buttons=[_button(turn, order) for order in shown])
    except Pause:
        if turn.context.channel_kind.shows_cards:
            reply = turn.replies[-1]
            pairs = zip(shown, reply["choices"], strict=True)
            reply["cards"] = [order_card(turn, order) | {"choice": choice["id"]} for order, choice in pairs]
        raise


def _button(turn: Turn, order: Order) -> Button:
    label = phrase("button.order", order=order_facts(order, turn.context.now))
    return Button(label, "order", order.number)
