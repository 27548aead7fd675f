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
from orders.keys import number_key
from orders.types import Order

WRONG_GUESSES = {"order": 8, "conversation": 5, "client": 20}  # in an hour
_BARE_PHONE = re.compile(r"(?:\d[-.]?){10,11}")


def hear_contact(turn: Turn, task: Task, *, expected: bool) -> bool:
    contact = numbers.contact(turn.text, expected=expected)
    if contact:
        task.contact, task.contact_is_new = contact, True
    return bool(contact)


def prove(turn: Turn, task: Task) -> Order:
    phones = [number for number in task.numbers if _BARE_PHONE.fullmatch(number)]
    if not task.contact and len(phones) == 1 and len(task.numbers) == 2:  # "1042, 2025550117"
        task.numbers.remove(phones[0])
        task.contact, task.contact_is_new = phones[0], True
    typed = task.order or task.numbers[0]
    facts = said(number=typed)
    if not task.contact and turn.state.proven:
        task.contact, task.contact_is_new = turn.state.contact, bool(turn.state.contact)
    if not task.contact_is_new:
        turn.ask(
            "contact", phrase("guest.not_on_account" if turn.shopper.is_known else "guest.ask_contact", typed=facts)
        )
    task.contact_is_new = False
    spellings = [typed, *(number for number in task.numbers if number.endswith(typed))]  # "1042", and "SO 1042"
    keys = [*(f"order:{number_key(number)}" for number in spellings), *turn.guess_keys]
    limits = {f"guess:{key}": WRONG_GUESSES[key.partition(":")[0]] for key in keys}
    if not turn.context.shop.within(limits):
        turn.finish(phrase("guest.too_many"), buttons=[person_button(reason="unverified")])
    order = next(
        (each for each in turn.context.shop.orders_numbered(spellings, fresh=True) if proves(task.contact, each)), None
    )
    turn.effects.append(Spend(limits, count=int(order is None)))
    if order is None:
        turn.ask("contact", phrase("guest.no_match", typed=facts))
    turn.state.proven.append(order.number)
    turn.state.contact = task.contact
    return order


def ask_for_number(turn: Turn, task: Task) -> NoReturn:
    """A guest who has no number can give their email instead, and gets a code there."""
    shop, challenge = turn.context.shop, turn.state.challenge
    if shop.can_mail() and "@" in task.contact and not turn.state.verified_email:
        if challenge and challenge.email == task.contact:
            codes.ask(turn)
        codes.send(turn, task.contact, deliver=bool(shop.recent_orders(Shopper(email=task.contact))), for_order=False)
    key = "order.none_on_account" if turn.shopper.is_known and not task.not_orders else "order.ask_number"
    turn.ask("order", phrase(key), buttons=[Button(phrase("button.no_number"), "no_number")])


def without_number(turn: Turn) -> NoReturn:
    if turn.context.shop.can_mail() and not turn.state.verified_email:
        turn.ask("contact", phrase("guest.ask_email"))
    turn.finish(phrase("guest.needs_staff"), buttons=[person_button(reason="unverified")])
