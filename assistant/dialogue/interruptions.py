"""What staff, faults and erasure do to a conversation. The machine's table says which mode follows."""

from typing import Literal

from assistant.dialogue.handoff import open_ticket
from assistant.dialogue.machine import interrupt
from assistant.dialogue.state import State
from assistant.dialogue.turn import Turn, person_button, phrase

type Ending = Literal["handed_back", "resolved"]


def apologise(turn: Turn, key: str) -> None:
    """The apology asks a question of its own, so a yes after it must not confirm an earlier proposal."""
    turn.event = "error"
    if turn.state.mode != "human":
        interrupt(turn.state, "error")
        turn.choose_language()
        turn.say(phrase(key), buttons=[person_button(turn.state.last_order, "error")])
        turn.state.choices = turn.choices


def leave_unanswered(turn: Turn, *, asked: str, email: str) -> None:
    """Staff get the messages that could not be answered. `email` serves if the shopper has left no contact."""
    state = turn.state
    turn.event = "error"
    if state.mode != "human":
        turn.say(phrase("error.unanswered"))
        open_ticket(turn, "error", asked=asked, reached_at=next(iter(state.left), email))
        interrupt(state, "unanswered")
        state.choices = turn.choices


def take_over(state: State, ticket_id: str) -> None:
    interrupt(state, "taken")
    state.ticket = ticket_id
    state.staffed = True
    # Any other button would end the chat when the shopper's answer to staff happens to spell it.
    _keep_only_the_way_back(state)


def return_to_the_assistant(state: State, ending: Ending) -> None:
    interrupt(state, ending)
    state.staffed = False
    state.choices = []


def erase_pending(state: State) -> None:
    interrupt(state, "erased")
    _keep_only_the_way_back(state)


def _keep_only_the_way_back(state: State) -> None:
    state.choices = [choice for choice in state.choices if choice.kind == "resume"]
