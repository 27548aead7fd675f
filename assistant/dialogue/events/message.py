"""From a message to its event: what comes first in any mode, and then the reading that the mode calls for."""

from dataclasses import replace

from assistant.dialogue import words
from assistant.dialogue.events import buttons
from assistant.dialogue.events.answers import while_asking
from assistant.dialogue.events.event import Event
from assistant.dialogue.events.new_requests import with_nothing_asked
from assistant.dialogue.events.urgent_phrases import is_urgent
from assistant.dialogue.events.yes_or_no import while_confirming
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots import contact
from assistant.dialogue.slots.order import likely_numbers
from assistant.dialogue.turn import Turn


def event_of(turn: Turn) -> Event:
    state = turn.state
    is_with_staff = state.mode == "human"
    if turn.context.brake.mode == "off" and not is_with_staff:
        return Event("while_off")
    if turn.heard.link == "unverified":
        return Event("for_staff")
    if turn.heard.choice:
        return buttons.clicked(turn)
    if is_urgent(turn):
        given = contact.given_in(turn, turn.text) if is_with_staff else None
        return Event("urgent", given=given)
    return _with_staff(turn) if is_with_staff else _with_the_assistant(turn)


def _with_the_assistant(turn: Turn) -> Event:
    given = _contact_for_staff(turn)
    if given and given.is_all and not likely_numbers(turn.text):
        return Event("contact", given=given)
    event = _by_what_is_pending(turn)
    if given and given.left and turn.state.ticket:
        return replace(event, given=given)
    return event


def _by_what_is_pending(turn: Turn) -> Event:
    state = turn.state
    if state.mode == "confirming":
        return while_confirming(turn, state.tasks[0])
    if choice := buttons.typed(turn):
        return buttons.pressed(turn, choice)
    if state.tasks:
        return while_asking(turn, state.tasks[0])
    return with_nothing_asked(turn)


def _with_staff(turn: Turn) -> Event:
    typed = buttons.labelled(turn)
    if typed and typed.kind in ("resume", "contact"):
        return buttons.pressed(turn, typed)
    if words.wants_the_assistant(turn.folded):
        return Event("resume", given=contact.given_in(turn, turn.text))
    offer = next((choice for choice in turn.state.choices if choice.kind == "contact"), None)
    if offer and words.is_yes(turn.folded) and not words.is_a_nod(turn.folded):
        return buttons.pressed(turn, offer)
    given = contact.given_in(turn, turn.text)
    return Event("contact", given=given) if given else Event("message")


def _contact_for_staff(turn: Turn) -> contact.Given | None:
    """Staff may still owe an answer after the shopper has gone back to the assistant."""
    state = turn.state
    if state.asking_for in ("order", "contact", "address"):
        return None
    has_email = "@" in turn.text
    is_unprompted_email = has_email and not state.tasks
    if not (state.ticket or state.left or is_unprompted_email):
        return None
    awaits_an_address = any("address" in flow_for(task.intent).slots for task in state.tasks)
    if awaits_an_address and not has_email:  # a phone may be the recipient's
        return None
    return contact.given_in(turn, turn.text)
