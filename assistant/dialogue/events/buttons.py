"""A button that was pressed, or typed."""

from assistant.dialogue import words
from assistant.dialogue.events.event import Event, EventName
from assistant.dialogue.slots.answers import hear_button
from assistant.dialogue.slots.contact import Given
from assistant.dialogue.state import Choice, Task
from assistant.dialogue.tasks import new_task
from assistant.dialogue.turn import Turn
from common.text import clean, fold
from languages.words import Topic

_EVENTS: dict[str, EventName] = {
    "yes": "yes",
    "no": "no",
    "person": "person",
    "resume": "resume",
    "resend": "new_code",
    "no_number": "no_number",
}
_NOD = Topic("consent").pattern("NOD")
_ENDINGS = " .!。"


def clicked(turn: Turn) -> Event:
    choice = next((choice for choice in turn.state.choices if choice.id == turn.heard.choice), None)
    return pressed(turn, choice) if choice else Event("old_button")


def labelled(turn: Turn) -> Choice | None:
    """The button whose label the message is."""
    text = turn.folded.strip(_ENDINGS)
    for choice in turn.state.choices:
        if fold(clean(choice.label)).strip(_ENDINGS) == text:
            return choice
    return None


def typed(turn: Turn) -> Choice | None:
    """Every button can be typed: its label, its place in the row, or yes to an offer."""
    if not turn.state.choices:
        return None
    text = turn.folded.strip(_ENDINGS)
    return labelled(turn) or _by_place(turn, text) or _accepted_offer(turn, text)


def _by_place(turn: Turn, text: str) -> Choice | None:
    if text.isdigit() and turn.state.asking_for == "variant":  # it may be a size
        return None
    row = [choice for choice in turn.state.choices if choice.kind not in _EVENTS]
    place = words.position(text)
    return row[place - 1] if place and place <= len(row) else None


def _accepted_offer(turn: Turn, text: str) -> Choice | None:
    """ "Ok" after an offer is only a nod."""
    offer = next((choice for choice in turn.state.choices if choice.offered), None)
    if offer and words.is_yes(text) and not _NOD.search(text):
        return offer
    return None


def pressed(turn: Turn, choice: Choice) -> Event:
    if choice.kind == "intent":
        return Event("request", [_chosen_task(turn, choice)])
    if choice.kind == "faq":
        return Event("request", [Task(intent="faq", faq=choice.value)])
    if choice.kind == "contact":
        return Event("contact", given=Given([choice.value]))
    if choice.kind in _EVENTS:
        return Event(_EVENTS[choice.kind], choice=choice)
    if not turn.state.tasks:
        return Event("old_button")
    hear_button(turn, turn.state.tasks[0], choice)
    return Event("answer")


def _chosen_task(turn: Turn, choice: Choice) -> Task:
    """An intent that was offered for an unclear message takes that message's details."""
    state = turn.state
    text = state.unclear_text if state.asking_for == "intent" else ""
    if text:
        turn.notes["chose"] = choice.value
    task = new_task(choice.value, text)
    task.order = choice.order
    return task
