"""Handing the conversation to staff."""

import uuid
from typing import NoReturn

from assistant.dialogue.effects import OpenTicket
from assistant.dialogue.facts import said
from assistant.dialogue.slots import contact
from assistant.dialogue.state import State
from assistant.dialogue.turn import Button, Pause, Turn, phrase
from orders.types import reference
from workflows.facts import Facts

_OPENINGS = {"cannot_do": "person.cannot_do", "urgent": "person.urgent", "switched_off": "person.cannot_do"}


def hand_off(turn: Turn, reason: str, *, order: str = "", asked: str = "") -> NoReturn:
    state = turn.state
    earlier = "" if state.left else "\n".join(_unanswered_texts(state))
    given = contact.given_in(turn, turn.text, asks_for_a_person=True) or contact.given_in(turn, earlier)
    reached_at = given.left[0] if given and given.left else contact.known(turn)
    open_ticket(turn, reason, order=order, asked=asked, reached_at=reached_at, may_ask=given is None)
    if given:
        contact.take(turn, given)
    raise Pause("human")


def open_ticket(
    turn: Turn, reason: str, *, order: str = "", asked: str = "", reached_at: str = "", may_ask: bool = True
) -> None:
    state = turn.state
    texts = filter(None, [*_unanswered_texts(state), asked])
    all_asked = "\n".join(dict.fromkeys(texts))
    state.drop_pending()
    state.ticket = state.ticket or uuid.uuid4().hex
    state.staffed = False
    order = order or state.last_order
    turn.effects.append(OpenTicket(state.ticket, reason, all_asked, order, reached_at, urgent=reason == "urgent"))
    if reason in _OPENINGS:
        turn.say(phrase(_OPENINGS[reason]))
    if turn.context.shop.staff_present():
        turn.say(phrase("person.coming", ticket=_ticket_facts(state)), buttons=[resume_button()])
    else:
        nobody_there(turn, has_contact=bool(reached_at) or not may_ask)


def nobody_there(turn: Turn, *, has_contact: bool) -> None:
    turn.state.wants_contact = not has_contact
    lines = [phrase("person.away", ticket=_ticket_facts(turn.state))]
    if not has_contact:
        lines.append(phrase("person.ask_contact"))
    turn.say(*lines, buttons=[resume_button()])


def resume_button() -> Button:
    return Button(phrase("button.resume"), "resume")


def _unanswered_texts(state: State) -> list[str]:
    return [*(task.text for task in state.tasks), state.unclear_text]


def _ticket_facts(state: State) -> Facts:
    return said(reference=reference(state.ticket))
