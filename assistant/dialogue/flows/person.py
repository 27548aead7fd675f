"""Handing the conversation to staff."""

import uuid
from typing import NoReturn

from assistant.dialogue.effects import OpenTicket
from assistant.dialogue.facts import said
from assistant.dialogue.slots import contact
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Pause, Turn, phrase
from orders.types import reference

_OPENINGS = {"cannot_do": "person.cannot_do", "urgent": "person.urgent", "switched_off": "person.cannot_do"}


def person(turn: Turn, task: Task) -> None:
    hand_off(turn, "asked", order=task.order, asked=task.text)


def hand_off(turn: Turn, reason: str, *, order: str = "", asked: str = "") -> NoReturn:
    state = turn.state
    earlier = "" if state.left else "\n".join([*(task.text for task in state.tasks), state.unclear_text])
    given = contact.given_in(turn, turn.text, asks_for_a_person=True) or contact.given_in(turn, earlier)
    reached_at = given.left[0] if given and given.left else contact.known(turn)
    open_ticket(turn, reason, order=order, asked=asked, reached_at=reached_at, may_ask=given is None)
    if given:
        contact.take(turn, given)
    raise Pause


def open_ticket(
    turn: Turn, reason: str, *, order: str = "", asked: str = "", reached_at: str = "", may_ask: bool = True
) -> None:
    state = turn.state
    asked = "\n".join(dict.fromkeys(filter(None, [*(task.text for task in state.tasks), state.unclear_text, asked])))
    state.settle("human")
    state.ticket, state.staffed = state.ticket or uuid.uuid4().hex, False
    order = order or state.last_order
    turn.effects.append(OpenTicket(state.ticket, reason, asked, order, reached_at, urgent=reason == "urgent"))
    if reason in _OPENINGS:
        turn.say(phrase(_OPENINGS[reason]))
    if turn.context.shop.staff_present():
        turn.say(phrase("person.coming", ticket=said(reference=reference(state.ticket))), buttons=[resume_button()])
    else:
        nobody_there(turn, has_contact=bool(reached_at) or not may_ask)


def nobody_there(turn: Turn, *, has_contact: bool) -> None:
    turn.state.wants_contact = not has_contact
    away = phrase("person.away", ticket=said(reference=reference(turn.state.ticket)))
    turn.say(away, *([] if has_contact else [phrase("person.ask_contact")]), buttons=[resume_button()])


def resume_button() -> Button:
    return Button(phrase("button.resume"), "resume")
