"""What counts as yes, or as no, to a proposal. The words themselves are each language's `consent`."""

import re

from assistant.dialogue import words
from assistant.dialogue.events import buttons
from assistant.dialogue.events.clauses import requests_in
from assistant.dialogue.events.event import Event
from assistant.dialogue.events.side_requests import is_about_something_else, side_request
from assistant.dialogue.slots.corrections import hear_correction
from assistant.dialogue.slots.order import named_order
from assistant.dialogue.state import Proposal, Task
from assistant.dialogue.turn import Turn
from common.text import fold
from languages.words import Topic

_SECOND_THOUGHTS = Topic("consent").pattern("SECOND_THOUGHTS")
_ORDER_NOUN = Topic("order_numbers").either("NOUN_AFTER_WORDS")


def while_confirming(turn: Turn, task: Task) -> Event:
    proposal = turn.state.proposal
    assert proposal is not None
    typed = buttons.labelled(turn)
    if typed and typed.kind == "yes":
        return _yes_unless_in_doubt(turn)
    plain = _without_the_order(turn.folded, proposal)
    if words.is_yes(plain, proposal.action):
        may_only_acknowledge = not typed and not proposal.stands_alone and words.is_a_nod(plain, proposal.action)
        return Event("unclear") if may_only_acknowledge else _yes_unless_in_doubt(turn)
    if typed:
        return buttons.pressed(turn, typed)
    if _is_no(turn, task):
        return Event("no")
    if words.is_bare_cancel(turn.folded):
        return Event("unclear")  # the order, or this request?
    if _adds_an_order(turn, task, proposal):
        intent = turn.understanding.certain(turn.text) or task.intent
        return Event("request", requests_in(turn, intent))
    return _neither_yes_nor_no(turn, task, proposal)


def answers_two_questions(turn: Turn) -> bool:
    """A side answer or a notice may have asked "shall I?" too, and a bare yes could mean either."""
    return any(choice.offered for choice in turn.state.choices) and words.is_yes(turn.folded)


def _yes_unless_in_doubt(turn: Turn) -> Event:
    return Event("unclear" if answers_two_questions(turn) else "yes")


def _without_the_order(folded: str, proposal: Proposal) -> str:
    """Naming the proposal's own order does not make a yes less plain."""
    number = re.escape(fold(proposal.order.lstrip("#")))
    return re.sub(rf"{_ORDER_NOUN}? ?#?{number}(?![a-z0-9])", "", folded)


def _is_no(turn: Turn, task: Task) -> bool:
    if words.is_no(turn.folded) or words.gives_up(turn.folded, task.intent):
        return True
    return _SECOND_THOUGHTS.fullmatch(turn.folded) is not None


def _adds_an_order(turn: Turn, task: Task, proposal: Proposal) -> bool:
    """ "And #1043 too", where a whole order is to be cancelled."""
    named = named_order(turn, turn.text)
    if named is None or named.number == proposal.order:
        return False
    return task.intent == "cancel_order" and words.adds(turn.folded)


def _neither_yes_nor_no(turn: Turn, task: Task, proposal: Proposal) -> Event:
    if not is_about_something_else(turn, task):
        is_negated = words.negates(turn.folded, task.intent)
        if hear_correction(turn, task):
            # "Don't return the mug" leaves the other items, if there are any.
            nothing_is_left = task.order == proposal.order and not task.picks
            return Event("no" if is_negated and nothing_is_left else "correction")
        if is_negated:
            return Event("no")
    if words.hedges(turn.folded) and not words.is_question(turn.folded):
        return Event("unclear")
    return side_request(turn, task)
