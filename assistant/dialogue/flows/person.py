"""Handing the conversation to staff."""

import uuid
from typing import NoReturn

from assistant.dialogue.effects import OpenTicket
from assistant.dialogue.facts import said
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Pause, Turn, phrase
from assistant.entities import numbers
from orders.access import Access, access
from orders.types import reference

_OPENINGS = {"cannot_do": "person.cannot_do", "urgent": "person.urgent", "switched_off": "person.cannot_do"}


def person(turn: Turn, task: Task) -> None:
    hand_off(turn, "asked", order=task.order, asked=task.text)


def hand_off(turn: Turn, reason: str, *, order: str = "", asked: str = "") -> NoReturn:
    open_ticket(turn, reason, order=order, asked=asked, contact=numbers.contact(turn.text) or _known_contact(turn))
    raise Pause


def open_ticket(turn: Turn, reason: str, *, order: str = "", asked: str = "", contact: str = "") -> None:
    state = turn.state
    asked = "\n".join(dict.fromkeys(filter(None, [*(task.text for task in state.tasks), state.unclear_text, asked])))
    state.settle("human")
    state.ticket, state.staffed = state.ticket or uuid.uuid4().hex, False
    turn.effects.append(OpenTicket(state.ticket, reason, asked, order or state.last_order, contact, reason == "urgent"))
    if reason in _OPENINGS:
        turn.say(phrase(_OPENINGS[reason]))
    if turn.context.shop.staff_present():
        turn.say(phrase("person.coming", ticket=said(reference=reference(state.ticket))), buttons=[resume_button()])
    else:
        nobody_there(turn, has_contact=bool(contact))


def nobody_there(turn: Turn, *, has_contact: bool) -> None:
    turn.state.wants_contact = not has_contact
    away = phrase("person.away", ticket=said(reference=reference(turn.state.ticket)))
    turn.say(away, *([] if has_contact else [phrase("person.ask_contact")]), buttons=[resume_button()])


def resume_button() -> Button:
    return Button(phrase("button.resume"), "resume")


def _known_contact(turn: Turn) -> str:
    shopper = turn.shopper
    if contact := shopper.email or shopper.phone or turn.state.contact:
        return contact
    orders = turn.context.shop.recent_orders(shopper, ask=False)  # a person must be in reach when the service is down
    buyers = (order.customer for order in orders if access(shopper, order) == Access.FULL)
    return next((known for buyer in buyers if (known := buyer.email or buyer.phone) and "*" not in known), "")
