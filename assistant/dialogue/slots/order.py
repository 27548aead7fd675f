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
from orders.keys import number_key
from orders.types import Order

MOST_OFFERED = 5
_IN_EXCHANGE = Topic("references").pattern("IN_EXCHANGE")


def which_order(turn: Turn, task: Task, suits: Callable[[Order], bool], *, fresh: bool = False) -> Order:
    """By its number, else its description, else the one last discussed, else the only one that `suits` the request."""
    order = visible(turn, [task.order] if task.order else task.numbers, fresh=fresh)
    if order is None and (task.order or task.number_is_likely):
        order = _by_tracking_number(turn, task) or guest.prove(turn, task)
    if order is None:
        number = _choose(turn, task, suits).number
        order = visible(turn, [number], fresh=fresh) or _ask(turn, task, [])
    task.order = turn.state.last_order = order.number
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


def note_numbers(task: Task, text: str, *, expected: bool = False) -> bool:
    """Keep the order numbers in a text. Where one is `expected`, a lone word with a digit is taken for one."""
    found = list(numbers.order_numbers(words.without_denied(text)))
    if not found and expected and re.fullmatch(r"[A-Z]{6,20}", text):
        found = [numbers.Number(text, True, True)]
    if not found:
        return False
    found.sort(key=lambda number: (not number.named, not number.likely))
    task.number_is_likely = found[0].likely or (expected and len(text) <= len(found[0].text) + 2)
    # Beside a likely number, the 2 of "2 mugs" must not find order 2.
    task.numbers = [number.text for number in found if number.likely or len(number.text) > 3 or not found[0].likely]
    task.order, task.contact_is_new = "", bool(task.contact)
    return True


def hear_order(turn: Turn, task: Task) -> bool:
    """Take the message as the answer to "which order?"."""
    heard = guest.hear_contact(turn, task, expected=False)
    if note_numbers(task, turn.text, expected=True) and (task.number_is_likely or visible(turn, task.numbers)):
        heard = True
    elif described(turn.text, turn.context.shop.recent_orders(turn.shopper), turn.context.now) is not None:
        task.description, heard = turn.text, True
    if heard:
        task.unread.append(turn.text)
    return heard


def _by_tracking_number(turn: Turn, task: Task) -> Order | None:
    keys = set(map(number_key, task.numbers))
    for order in turn.context.shop.recent_orders(turn.shopper):
        if any(number_key(shipment.tracking_number or "") in keys for shipment in order.shipments):
            return visible(turn, [order.number], fresh=True)
    return None


def _choose(turn: Turn, task: Task, suits: Callable[[Order], bool]) -> Order:
    last, text = turn.state.last_order, task.description or task.text
    if last and words.means_another(fold(text)) and not task.not_orders and not _IN_EXCHANGE.search(text):
        task.not_orders.append(last)
    orders = [order for order in turn.context.shop.recent_orders(turn.shopper) if order.number not in task.not_orders]
    fitting = described(text, orders, turn.context.now)
    if fitting == []:
        _ask(turn, task, orders, "order.none_fits")
    candidates = fitting or orders
    if last and last not in task.not_orders and (fitting is None or any(order.number == last for order in fitting)):
        # "It" is the order last discussed, and so is any request that this order can take.
        discussed = visible(turn, [last])
        if discussed and (suits(discussed) or words.refers_back(fold(text)) or not any(map(suits, candidates))):
            return discussed
    candidates = [order for order in candidates if suits(order)] or candidates
    if len(candidates) == 1:
        return candidates[0]
    return _ask(turn, task, candidates)


def _ask(turn: Turn, task: Task, orders: Sequence[Order], key: str = "order.which") -> NoReturn:
    if not orders:
        guest.ask_for_number(turn, task)
    shown, now = orders[:MOST_OFFERED], turn.context.now
    buttons = [Button(phrase("button.order", order=order_facts(order, now)), "order", order.number) for order in shown]
    try:
        turn.ask("order", phrase(key), buttons=buttons)
    except Pause:
        if turn.wants_cards:
            reply = turn.replies[-1]
            pairs = zip(shown, reply["choices"], strict=True)
            reply["cards"] = [order_card(turn, order) | {"choice": choice["id"]} for order, choice in pairs]
        raise
