"""A message while a question is open: its answer, a correction, giving up, or something else."""

from assistant.dialogue import words
from assistant.dialogue.events.event import Event
from assistant.dialogue.events.side_requests import is_about_something_else, side_request
from assistant.dialogue.slots.answers import hear_answer
from assistant.dialogue.slots.corrections import hear_correction, hear_other_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities import reasons
from languages.words import Topic

_NO_AS_A_REASON = Topic("consent").pattern("NO_AS_A_REASON")
_CORRECTS_THE_ITEMS = Topic("references").pattern("CORRECTS_THE_ITEMS")
_QUESTION_ENDINGS = ("?", *Topic("questions").words("ENDINGS"))
_LONGEST_REFUSAL = 49  # characters; a longer text with a "don't" in it has more to say


def while_asking(turn: Turn, task: Task) -> Event:
    awaits_a_code = turn.state.asking_for == "code"
    if awaits_a_code and turn.heard.code_digest:
        return Event("code")
    if _gives_up(turn, task):
        return Event("no")
    if awaits_a_code and words.wants_a_new_code(turn.folded):
        return Event("new_code")
    if is_about_something_else(turn, task):
        return side_request(turn, task)
    return _about_the_task(turn, task) or side_request(turn, task)


def _gives_up(turn: Turn, task: Task) -> bool:
    if words.gives_up(turn.folded, task.intent):
        return True
    is_a_reason = turn.state.asking_for == "reason" and _NO_AS_A_REASON.search(turn.folded)
    return words.is_no(turn.folded) and not is_a_reason


def _about_the_task(turn: Turn, task: Task) -> Event | None:
    question = turn.state.asking_for
    may_refuse = question != "items" and len(turn.text) <= _LONGEST_REFUSAL
    if may_refuse and words.negates(turn.folded, task.intent):
        return Event("no")
    if question not in ("order", "contact") and hear_other_order(turn, task):
        return Event("correction")
    if question == "reason":
        return _about_the_reason(turn, task)
    if hear_answer(turn, task):
        return Event("answer")
    if hear_correction(turn, task):
        return Event("correction")
    if question == "order" and words.lacks_the_number(turn.folded):
        return Event("no_number")
    return None


def _about_the_reason(turn: Turn, task: Task) -> Event | None:
    """Almost any text is a reason, so the other readings are tried first."""
    if _CORRECTS_THE_ITEMS.search(turn.folded) and hear_correction(turn, task):
        return Event("correction")
    is_a_side_question = turn.folded.endswith(_QUESTION_ENDINGS) and not reasons.reason(turn.text)
    if not is_a_side_question and hear_answer(turn, task):
        return Event("answer")
    return None
