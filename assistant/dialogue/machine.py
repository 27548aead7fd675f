"""The state machine. `TRANSITIONS` is all of it: the admin draws its diagram from this table."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from assistant.dialogue import actions
from assistant.dialogue.events import Event, Name, event_of
from assistant.dialogue.flows import answers
from assistant.dialogue.flows.person import hand_off
from assistant.dialogue.slots import contact
from assistant.dialogue.state import Mode
from assistant.dialogue.turn import Pause, Turn, person_button, phrase
from assistant.dialogue.verdict import FOLLOW_UPS

# After this long, what was pending is dropped, and a guest must prove their order again.
FORGET_AFTER = timedelta(hours=1)


class Transition(NamedTuple):
    action: Callable[[Turn, Event], None]
    leads_to: tuple[Mode, ...]


ANY: tuple[Mode, ...] = ("idle", "asking", "confirming", "human")  # wherever the flow comes to rest

# fmt: off
TRANSITIONS: dict[tuple[Mode, Name], Transition] = {
    ("idle", "request"):          Transition(actions.start,             ANY),
    ("idle", "unclear"):          Transition(actions.offer_intents,     ("asking",)),
    ("idle", "yes"):              Transition(actions.nod,               ("idle",)),
    ("idle", "no"):               Transition(actions.nod,               ("idle",)),
    ("idle", "person"):           Transition(actions.call_staff,        ("human",)),
    ("idle", "urgent"):           Transition(actions.call_staff,        ("human",)),
    ("idle", "contact"):          Transition(actions.keep_contact,      ("idle",)),
    ("idle", "for_staff"):        Transition(actions.pass_to_staff,     ("human",)),
    ("idle", "old_button"):       Transition(actions.ignore_button,     ("idle",)),

    ("asking", "answer"):         Transition(actions.go_on,             ANY),
    ("asking", "correction"):     Transition(actions.start_again,       ANY),
    ("asking", "request"):        Transition(actions.start,             ANY),
    ("asking", "unclear"):        Transition(actions.ask_again,         ANY),
    ("asking", "code"):           Transition(actions.check_code,        ANY),
    ("asking", "new_code"):       Transition(actions.send_new_code,     ANY),
    ("asking", "no_number"):      Transition(actions.do_without_number, ANY),
    ("asking", "yes"):            Transition(actions.nod,               ("idle",)),
    ("asking", "no"):             Transition(actions.drop,              ANY),
    ("asking", "person"):         Transition(actions.call_staff,        ("human",)),
    ("asking", "urgent"):         Transition(actions.call_staff,        ("human",)),
    ("asking", "contact"):        Transition(actions.keep_contact,      ANY),
    ("asking", "for_staff"):      Transition(actions.pass_to_staff,     ("human",)),
    ("asking", "old_button"):     Transition(actions.ignore_button,     ANY),

    ("confirming", "yes"):        Transition(actions.accept,            ANY),
    ("confirming", "no"):         Transition(actions.drop,              ANY),
    ("confirming", "correction"): Transition(actions.start_again,       ANY),
    ("confirming", "request"):    Transition(actions.start,             ANY),
    ("confirming", "unclear"):    Transition(actions.ask_again,         ANY),
    ("confirming", "person"):     Transition(actions.call_staff,        ("human",)),
    ("confirming", "urgent"):     Transition(actions.call_staff,        ("human",)),
    ("confirming", "contact"):    Transition(actions.keep_contact,      ANY),
    ("confirming", "for_staff"):  Transition(actions.pass_to_staff,     ("human",)),
    ("confirming", "old_button"): Transition(actions.ignore_button,     ANY),

    ("human", "message"):         Transition(actions.stay_silent,       ("human",)),
    ("human", "old_button"):      Transition(actions.stay_silent,       ("human",)),
    ("human", "urgent"):          Transition(actions.raise_priority,    ("human",)),
    ("human", "contact"):         Transition(actions.keep_contact,      ("human",)),
    ("human", "for_staff"):       Transition(actions.pass_to_staff,     ("human",)),
    ("human", "resume"):          Transition(actions.resume,            ("idle",)),
}
# fmt: on


def take_turn(turn: Turn) -> None:
    """Leaves the new state, the replies and the effects in `turn`."""
    state = turn.state
    _prepare(turn)
    with suppress(Pause):
        if turn.context.brake.mode == "off" and state.mode != "human":
            turn.event = "person"
            hand_off(turn, "assistant_off", asked=turn.text)
        event = event_of(turn)
        if (state.mode, event.name) not in TRANSITIONS:  # a button left over from another state
            event = Event("old_button")
        turn.event = event.name
        transition = TRANSITIONS[state.mode, event.name]
        if event.name == "request":
            answers.notice(turn)
        if event.given:
            contact.take(turn, event.given)
        with suppress(Pause):
            transition.action(turn, event)
        assert state.mode in transition.leads_to, f"{event.name} led to {state.mode}"
    _conclude(turn)


def _prepare(turn: Turn) -> None:
    state = turn.state
    if state.active_at and turn.context.now - state.active_at > FORGET_AFTER:
        state.proven = []
        state.verified_email = state.verified_by_link = state.last_order = ""
        if state.mode != "human":
            state.settle()
            state.choices = []
    turn.choose_language()
    heard = _digest(turn.folded) if turn.text else ""
    if heard and heard == state.last_heard:
        turn.notes["repeated"] = True
    state.last_heard = heard


def _conclude(turn: Turn) -> None:
    state = turn.state
    said = _digest("".join(reply["text"] for reply in turn.replies))
    is_stuck = (
        said == state.last_said and state.mode == "idle" and turn.event == "request" and turn.intent != "small_talk"
    )
    if is_stuck and not any(choice.kind == "person" for choice in turn.choices):
        turn.say(phrase("person.offer"), buttons=[person_button(state.last_order, "stuck")])
    if turn.replies:
        state.choices = turn.choices
    state.last_said, state.active_at = said, turn.context.now
    if turn.intent in FOLLOW_UPS:
        turn.intent = "refund_status"


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"
