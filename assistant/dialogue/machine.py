"""The state machine. Its two tables are all of it: the mode is set nowhere else, and the admin draws them.

`TRANSITIONS` is what a shopper's message can do, and `INTERRUPTIONS` what staff, time and faults can.
"""

import zlib
from collections.abc import Callable
from typing import Literal, NamedTuple

from assistant.dialogue import actions
from assistant.dialogue.events.event import Event, EventName
from assistant.dialogue.events.message import event_of
from assistant.dialogue.registry import flow_for
from assistant.dialogue.shop_notice import say_notice
from assistant.dialogue.slots import contact
from assistant.dialogue.state import Mode, State
from assistant.dialogue.turn import Pause, Turn, person_button, phrase

type Interruption = Literal["expired", "error", "unanswered", "taken", "handed_back", "resolved", "erased"]


class Transition(NamedTuple):
    action: Callable[[Turn, Event], None]
    leads_to: tuple[Mode, ...]  # the first, unless the action pauses in another


ANY: tuple[Mode, ...] = ("idle", "asking", "confirming", "human")  # wherever the flow comes to rest

# fmt: off
TRANSITIONS: dict[tuple[Mode, EventName], Transition] = {
    ("idle", "request"):          Transition(actions.start,             ANY),
    ("idle", "unclear"):          Transition(actions.offer_intents,     ("asking",)),
    ("idle", "yes"):              Transition(actions.nod,               ("idle",)),
    ("idle", "no"):               Transition(actions.nod,               ("idle",)),
    ("idle", "person"):           Transition(actions.call_staff,        ("human",)),
    ("idle", "urgent"):           Transition(actions.call_staff,        ("human",)),
    ("idle", "contact"):          Transition(actions.keep_contact,      ("idle",)),
    ("idle", "for_staff"):        Transition(actions.pass_to_staff,     ("human",)),
    ("idle", "while_off"):        Transition(actions.stand_aside,       ("human",)),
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
    ("asking", "while_off"):      Transition(actions.stand_aside,       ("human",)),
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
    ("confirming", "while_off"):  Transition(actions.stand_aside,       ("human",)),
    ("confirming", "old_button"): Transition(actions.ignore_button,     ANY),

    ("human", "message"):         Transition(actions.stay_silent,       ("human",)),
    ("human", "old_button"):      Transition(actions.stay_silent,       ("human",)),
    ("human", "urgent"):          Transition(actions.raise_priority,    ("human",)),
    ("human", "contact"):         Transition(actions.keep_contact,      ("human",)),
    ("human", "for_staff"):       Transition(actions.pass_to_staff,     ("human",)),
    ("human", "resume"):          Transition(actions.resume,            ("idle",)),
}

# Each drops whatever was pending.
INTERRUPTIONS: dict[tuple[Mode, Interruption], Mode] = {
    ("idle", "expired"):          "idle",
    ("idle", "error"):            "idle",
    ("idle", "erased"):           "idle",
    ("idle", "unanswered"):       "human",
    ("idle", "taken"):            "human",

    ("asking", "expired"):        "idle",
    ("asking", "error"):          "idle",
    ("asking", "erased"):         "idle",
    ("asking", "unanswered"):     "human",
    ("asking", "taken"):          "human",

    ("confirming", "expired"):    "idle",
    ("confirming", "error"):      "idle",
    ("confirming", "erased"):     "idle",
    ("confirming", "unanswered"): "human",
    ("confirming", "taken"):      "human",

    ("human", "erased"):          "human",
    ("human", "taken"):           "human",
    ("human", "handed_back"):     "idle",
    ("human", "resolved"):        "idle",
}
# fmt: on


def take_turn(turn: Turn) -> None:
    """Leaves the new state, the replies and the effects in `turn`."""
    _prepare(turn)
    event = event_of(turn)
    if (turn.state.mode, event.name) not in TRANSITIONS:  # a button left over from another state
        event = Event("old_button")
    turn.event = event.name
    if event.name == "request":
        say_notice(turn)
    if event.given:
        contact.take(turn, event.given)
    _follow(TRANSITIONS[turn.state.mode, event.name], turn, event)
    _conclude(turn)


def interrupt(state: State, interruption: Interruption) -> None:
    mode = INTERRUPTIONS[state.mode, interruption]
    state.drop_pending()
    _enter(state, mode)


def _follow(transition: Transition, turn: Turn, event: Event) -> None:
    mode = transition.leads_to[0]
    try:
        transition.action(turn, event)
    except Pause as pause:
        mode = pause.mode
    assert mode in transition.leads_to, f"{event.name} led to {mode}"
    _enter(turn.state, mode)


def _enter(state: State, mode: Mode) -> None:
    state.mode = mode


def _prepare(turn: Turn) -> None:
    state = turn.state
    forgets_after = turn.context.channel_kind.forgets_after
    if state.active_at and turn.context.now - state.active_at > forgets_after:
        _forget(state)
    turn.choose_language()
    heard = _digest(turn.folded) if turn.text else ""
    if heard and heard == state.last_heard:
        turn.notes["repeated"] = True
    state.last_heard = heard


def _forget(state: State) -> None:
    state.proven = []
    state.verified_email = ""
    state.verified_by_link = ""
    state.last_order = ""
    if state.mode != "human":
        interrupt(state, "expired")
        state.choices = []


def _conclude(turn: Turn) -> None:
    state = turn.state
    said = _digest("".join(reply["text"] for reply in turn.replies))
    if said == state.last_said and _answered_a_request(turn) and not turn.offers_a_person:
        turn.say(phrase("person.offer"), buttons=[person_button(state.last_order, "stuck")])
    if turn.replies:
        state.choices = turn.choices
    state.last_said = said
    state.active_at = turn.context.now
    turn.intent = flow_for(turn.intent).reported_as or turn.intent


def _answered_a_request(turn: Turn) -> bool:
    return turn.event == "request" and turn.state.mode == "idle" and turn.intent != "small_talk"


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"
