"""The guest check. Nothing in it depends on whether the order exists, so a wrong guess teaches nothing."""

import re
from typing import NoReturn

from assistant.dialogue import codes
from assistant.dialogue.effects import Spend
from assistant.dialogue.facts import said
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, person_button, phrase
from assistant.understanding.entities import numbers
from orders.access import Shopper, proves
from orders.lookup_keys import number_key
from orders.types import Order

WRONG_GUESSES = {"order": 8, "conversation": 5, "client": 20}  # in an hour
_BARE_PHONE = re.compile(r"(?:\d[-.]?){10,11}")


def hear_contact(turn: Turn, task: Task, *, expected: bool) -> bool:
    contact = numbers.contact(turn.text, expected=expected)
    if contact:
        _note_contact(task, contact)
    return bool(contact)


def prove(turn: Turn, task: Task) -> Order:
    _find_contact(turn, task)
    typed = task.order or task.numbers[0]
    facts = said(number=typed)
    if not task.contact_is_new:
        key = "guest.not_on_account" if turn.shopper.is_known else "guest.ask_contact"
        turn.ask("contact", phrase(key, typed=facts))
    task.contact_is_new = False
    spellings = [typed, *(number for number in task.numbers if number.endswith(typed))]  # "1042", and "SO 1042"
    limits = _limits(turn, spellings)
    if not turn.context.shop.within(limits):
        turn.finish(phrase("guest.too_many"), buttons=[person_button(reason="unverified")])
    found = turn.context.shop.orders_numbered(spellings, fresh=True)
    order = next((each for each in found if proves(task.contact, each)), None)
    turn.effects.append(Spend(limits, count=0 if order else 1))
    if order is None:
        turn.ask("contact", phrase("guest.no_match", typed=facts))
    turn.state.proven.append(order.number)
    turn.state.contact = task.contact
    return order


def _note_contact(task: Task, contact: str) -> None:
    task.contact = contact
    task.contact_is_new = bool(contact)


def _find_contact(turn: Turn, task: Task) -> None:
    """Where none was given as such: a phone among the numbers, or the contact that proved another order."""
    if task.contact:
        return
    phones = [number for number in task.numbers if _BARE_PHONE.fullmatch(number)]
    if len(phones) == 1 and len(task.numbers) == 2:  # "1042, 2025550117"
        task.numbers.remove(phones[0])
        _note_contact(task, phones[0])
    elif turn.state.proven:
        _note_contact(task, turn.state.contact)


def _limits(turn: Turn, spellings: list[str]) -> dict[str, int]:
    keys = [*(f"order:{number_key(number)}" for number in spellings), *turn.guess_keys]
    return {f"guess:{key}": WRONG_GUESSES[key.partition(":")[0]] for key in keys}


def ask_for_number(turn: Turn, task: Task) -> NoReturn:
    """A guest who has no number can give their email instead, and gets a code there."""
    if "@" in task.contact and _can_go_by_email(turn):
        challenge = turn.state.challenge
        if challenge and challenge.email == task.contact:
            codes.ask(turn)
        has_orders = bool(turn.context.shop.recent_orders(Shopper(email=task.contact)))
        codes.send(turn, task.contact, deliver=has_orders, for_order=False)
    has_no_orders = turn.shopper.is_known and not task.not_orders
    key = "order.none_on_account" if has_no_orders else "order.ask_number"
    turn.ask("order", phrase(key), buttons=[Button(phrase("button.no_number"), "no_number")])


def without_number(turn: Turn) -> NoReturn:
    if _can_go_by_email(turn):
        turn.ask("contact", phrase("guest.ask_email"))
    turn.finish(phrase("guest.needs_staff"), buttons=[person_button(reason="unverified")])


def _can_go_by_email(turn: Turn) -> bool:
    return turn.context.shop.can_mail() and not turn.state.verified_email
