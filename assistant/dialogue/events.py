"""What a message is to the state machine, given what is pending. This is done once, for every flow."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from assistant.dialogue import hints, words
from assistant.dialogue.flows.requests import follow_up
from assistant.dialogue.slots import contact, slot_answers
from assistant.dialogue.slots.order import visible
from assistant.dialogue.state import Choice, Task
from assistant.dialogue.tasks import ABOUT_AN_ORDER, new_task, requests_in
from assistant.dialogue.turn import Turn
from assistant.dialogue.verdict import CHANGES
from assistant.understanding.entities import numbers, reasons
from assistant.understanding.entities.addresses import delivery
from assistant.understanding.reading import Reading
from common.text import clean, fold
from languages.words import Topic

type Name = Literal[
    "request", "unclear", "answer", "correction", "yes", "no", "code", "new_code", "no_number",
    "person", "urgent", "old_button", "resume", "contact", "for_staff", "message",
]  # fmt: skip

_BY_BUTTON: dict[str, Name] = {
    "yes": "yes",
    "no": "no",
    "person": "person",
    "resume": "resume",
    "resend": "new_code",
    "no_number": "no_number",
}
_SECOND_THOUGHTS = Topic("consent").pattern("SECOND_THOUGHTS")
_NOD = Topic("consent").pattern("NOD")
_NO_AS_A_REASON = Topic("consent").pattern("NO_AS_A_REASON")
_CORRECTS_THE_ITEMS = Topic("references").pattern("CORRECTS_THE_ITEMS")
_INSTEAD = Topic("changes").pattern("INSTEAD")
_PROGRESS = Topic("questions").pattern("PROGRESS")
_QUESTION_ENDINGS = ("?", *Topic("questions").words("ENDINGS"))
_NUMBER_LABEL = Topic("order_numbers").either("LABEL")
_ORDER_NOUN = Topic("order_numbers").either("NOUN_AFTER_WORDS")
_AROUND_A_NUMBER = re.compile(rf"(?:\W|{Topic('order_numbers').either('FILLER')})*")
_SURE_ENOUGH_TO_LEAVE = 0.9
_NOT_A_REQUEST = (None, "other", "small_talk")


@dataclass(frozen=True, slots=True)
class Event:
    name: Name
    tasks: list[Task] = field(default_factory=list)
    choice: Choice | None = None
    given: contact.Given | None = None  # whatever else the message is, this is taken first


def event_of(turn: Turn) -> Event:
    state = turn.state
    if turn.heard.link == "unverified":
        return Event("for_staff")
    if turn.heard.choice:
        choice = next((choice for choice in state.choices if choice.id == turn.heard.choice), None)
        return _pressed(turn, choice) if choice else Event("old_button")
    if _is_urgent(turn):
        return Event("urgent", given=contact.given_in(turn, turn.text) if state.mode == "human" else None)
    if state.mode == "human":
        return _with_staff(turn)
    given = _contact_for_staff(turn)
    if given and given.is_all and not any(number.likely for number in numbers.order_numbers(turn.text)):
        return Event("contact", given=given)
    event = _with_the_assistant(turn)
    return replace(event, given=given) if given and given.left and state.ticket else event


def _with_the_assistant(turn: Turn) -> Event:
    state = turn.state
    if state.mode == "confirming":
        return _while_confirming(turn, state.tasks[0])
    if choice := _typed_button(turn):
        return _pressed(turn, choice)
    return _while_asking(turn, state.tasks[0]) if state.tasks else _fresh(turn)


def _with_staff(turn: Turn) -> Event:
    state, typed = turn.state, _labelled(turn)
    if typed and typed.kind in ("resume", "contact"):
        return _pressed(turn, typed)
    if words.wants_the_assistant(turn.folded):
        return Event("resume", given=contact.given_in(turn, turn.text))
    offer = next((choice for choice in state.choices if choice.kind == "contact"), None)
    if offer and words.is_yes(turn.folded) and not words.is_a_nod(turn.folded):
        return _pressed(turn, offer)
    given = contact.given_in(turn, turn.text)
    return Event("contact", given=given) if given else Event("message")


def _contact_for_staff(turn: Turn) -> contact.Given | None:
    """Staff may still owe an answer after the shopper has gone back to the assistant."""
    state = turn.state
    has_email = "@" in turn.text
    if state.asking_for in ("order", "contact", "address"):
        return None
    if not (state.ticket or state.left or (has_email and not state.tasks)):
        return None
    may_correct_the_recipient = not has_email and any(task.intent == "change_address" for task in state.tasks)
    return None if may_correct_the_recipient else contact.given_in(turn, turn.text)


def _is_urgent(turn: Turn) -> bool:
    found = words.urgent_phrases(turn.folded, turn.context.release.policy.urgent_phrases)
    return any(not _is_only_text(turn, phrase) for phrase in found)


def _is_only_text(turn: Turn, phrase: str) -> bool:
    """Whether an urgent phrase is part of an address, or an order's number."""
    is_awaited = any(task.intent == "change_address" for task in turn.state.tasks)
    if phrase in fold(delivery(turn.text, "address" if is_awaited else "").parts.address or ""):
        return True
    if not phrase.isdigit():
        return False
    is_the_answer = turn.state.asking_for == "order" and _is_only_numbers(turn)
    return bool(is_the_answer or re.search(rf"{_NUMBER_LABEL}\W*{phrase}", turn.folded) or visible(turn, [phrase]))


def _labelled(turn: Turn) -> Choice | None:
    typed = turn.folded.strip(" .!。")
    return next((choice for choice in turn.state.choices if fold(clean(choice.label)).strip(" .!。") == typed), None)


def _typed_button(turn: Turn) -> Choice | None:
    """Every button can be typed: its label, its place in the row, or yes to an offer."""
    choices, typed = turn.state.choices, turn.folded.strip(" .!。")
    if not choices:
        return None
    if labelled := _labelled(turn):
        return labelled
    row = [choice for choice in choices if choice.kind not in _BY_BUTTON]
    if (
        (at := words.position(typed))
        and at <= len(row)
        and not (typed.isdigit() and turn.state.asking_for == "variant")
    ):
        return row[at - 1]
    offers = [choice for choice in choices if choice.offered]
    # "Ok" after an offer is only a nod.
    return offers[0] if offers and words.is_yes(typed) and not _NOD.search(typed) else None


def _pressed(turn: Turn, choice: Choice) -> Event:
    state = turn.state
    if choice.kind == "intent":
        about = state.unclear_text if state.asking_for == "intent" else ""
        if about:
            turn.notes["chose"] = choice.value
        task = new_task(choice.value, about)
        task.order = choice.order
        return Event("request", [task])
    if choice.kind == "faq":
        return Event("request", [Task(intent="faq", subject=choice.value)])
    if choice.kind == "contact":
        return Event("contact", given=contact.Given([choice.value]))
    if choice.kind in _BY_BUTTON:
        return Event(_BY_BUTTON[choice.kind], choice=choice)
    if not state.tasks:
        return Event("old_button")
    slot_answers.hear_button(turn, state.tasks[0], choice)
    return Event("answer")


def _fresh(turn: Turn, *, with_model: bool = True) -> Event:
    """A message that answers nothing."""
    if turn.state.active_at and not turn.state.tasks:
        if words.is_no(turn.folded) and not follow_up(turn):
            return Event("no")
        if words.is_yes(turn.folded):
            return Event("yes")
    if step := follow_up(turn):
        return Event("request", [new_task(step, turn.text)])
    if _is_only_numbers(turn):
        turn.reading = Reading("order_status", 1.0, "pattern")
    tasks = requests_in(turn, hints.intent_of(turn, turn.read(with_model=with_model)))
    if not tasks and turn.state.last_order and words.means_another(turn.folded):
        tasks = [new_task("order_status", turn.text)]
    return Event("request", tasks) if tasks else Event("unclear")


def _is_only_numbers(turn: Turn) -> bool:
    if len(turn.text) > 80 or not (found := [one for one in numbers.order_numbers(turn.text) if one.likely]):
        return False
    rest = turn.folded.replace(fold(numbers.email(turn.text)) or "\0", " ")
    for number in found:
        rest = rest.replace(fold(number.text.lstrip("#")), " ")
    return _AROUND_A_NUMBER.fullmatch(rest) is not None


def _while_confirming(turn: Turn, task: Task) -> Event:
    proposal = turn.state.proposal
    assert proposal is not None
    # Naming the proposal's own order does not make a yes less plain.
    plain = re.sub(rf"{_ORDER_NOUN}? ?#?{re.escape(fold(proposal.order.lstrip('#')))}(?![a-z0-9])", "", turn.folded)
    typed = _labelled(turn)
    if words.is_yes(plain, proposal.action) or (typed and typed.kind == "yes"):
        may_acknowledge = not typed and not proposal.stands_alone and words.is_a_nod(plain, proposal.action)
        return Event("unclear" if may_acknowledge or answers_two_questions(turn) else "yes")
    if typed:
        return _pressed(turn, typed)
    if words.is_no(turn.folded) or words.gives_up(turn.folded, task.intent) or _SECOND_THOUGHTS.fullmatch(turn.folded):
        return Event("no")
    if words.is_bare_cancel(turn.folded):
        return Event("unclear")  # the order, or this request?
    named = visible(turn, [number.text for number in numbers.order_numbers(turn.text) if number.likely])
    if named and named.number != proposal.order and words.adds(turn.folded) and task.intent == "cancel_order":
        return Event("request", requests_in(turn, turn.understanding.certain(turn.text) or task.intent))
    other = _other_request(turn, task)
    is_negated = not other and words.negates(turn.folded, task.intent)
    if not other and _corrected(turn, task):
        # "Don't return the mug" leaves the other items, if there are any.
        return Event("no" if is_negated and task.order == proposal.order and not task.picks else "correction")
    if is_negated:
        return Event("no")
    if words.hedges(turn.folded) and not words.is_question(turn.folded):
        return Event("unclear")
    return _aside(turn, task)


def answers_two_questions(turn: Turn) -> bool:
    """A side answer or a notice may have asked "shall I?" too, and a bare yes could mean either."""
    return any(choice.offered for choice in turn.state.choices) and words.is_yes(turn.folded)


def _while_asking(turn: Turn, task: Task) -> Event:
    question = turn.state.asking_for
    if question == "code" and turn.heard.code_digest:
        return Event("code")
    if words.gives_up(turn.folded, task.intent) or (words.is_no(turn.folded) and not _is_a_reason(turn)):
        return Event("no")
    if question == "code" and words.wants_a_new_code(turn.folded):
        return Event("new_code")
    if not _other_request(turn, task):
        if words.negates(turn.folded, task.intent) and question != "items" and len(turn.text) < 50:
            return Event("no")
        if question not in ("order", "contact") and slot_answers.hear_other_order(turn, task):
            return Event("correction")
        if question != "reason" and slot_answers.hear_answer(turn, task):
            return Event("answer")
        if (question != "reason" or _corrects_the_items(turn)) and _corrected(turn, task):
            return Event("correction")
        if question == "reason" and not _is_a_side_question(turn) and slot_answers.hear_answer(turn, task):
            return Event("answer")
        if question == "order" and words.lacks_the_number(turn.folded):
            return Event("no_number")
    return _aside(turn, task)


def _is_a_reason(turn: Turn) -> bool:
    return turn.state.asking_for == "reason" and _NO_AS_A_REASON.search(turn.folded) is not None


def _is_a_side_question(turn: Turn) -> bool:
    return turn.folded.endswith(_QUESTION_ENDINGS) and not reasons.reason(turn.text)


def _corrects_the_items(turn: Turn) -> bool:
    return _CORRECTS_THE_ITEMS.search(turn.folded) is not None


def _corrected(turn: Turn, task: Task) -> bool:
    return (
        slot_answers.hear_other_order(turn, task)
        or slot_answers.hear_the_other_one(turn, task)
        or slot_answers.hear_correction(turn, task)
    )


def _other_request(turn: Turn, task: Task) -> bool:
    """Whether the message is certainly about something else than the task in hand."""
    intent, question = turn.understanding.certain(turn.text), turn.state.asking_for
    if intent in _NOT_A_REQUEST or intent == task.intent or {intent, task.intent} == {"exchange", "change_order"}:
        return False
    if question in ("address", "reason"):
        # A command word inside an address or a reason is only text.
        is_address = question == "address" and delivery(turn.text, "address").parts.address
        names_an_order = intent in CHANGES and any(number.named for number in numbers.order_numbers(turn.text))
        instead = intent in CHANGES and _INSTEAD.search(turn.folded)
        asks_for_staff = intent == "human" and len(turn.text) < 40
        return not is_address and bool(words.is_question(turn.folded) or asks_for_staff or names_an_order or instead)
    if words.is_question(turn.folded) or intent == "human":
        return True
    if intent == "order_problem":  # why they ask, more often than a new request
        return task.intent not in ("return_refund", "exchange")
    if intent == "order_status":  # "order 1042" and "the one that shipped" only name an order
        return _PROGRESS.search(turn.folded) is not None
    return intent in ABOUT_AN_ORDER or question not in ("items", "variant", "product", None)


def _is_a_misreading(turn: Turn, task: Task, other: Task) -> bool:
    """A side question costs nothing if it is wrong. Giving up the task in hand for another needs more."""
    if other.number_is_likely or other.intent not in (*CHANGES, "human"):
        return False
    if (task.intent, other.intent) == ("cancel_order", "return_refund"):
        return True  # "will I get my money back?"
    return turn.reading is not None and turn.reading.confidence < _SURE_ENOUGH_TO_LEAVE


def _aside(turn: Turn, task: Task) -> Event:
    """Neither an answer nor a correction: a new request, or nothing that can be used."""
    private = turn.state.asking_for in ("address", "code", "contact") or task.intent == "change_address"
    if words.is_yes(turn.folded):
        return Event("unclear")
    event = _fresh(turn, with_model=not private)
    tasks = [other for other in event.tasks if other.intent != "small_talk" and not _is_a_misreading(turn, task, other)]
    if turn.state.asking_for == "product" and not turn.context.shop.products_named(turn.text):
        tasks = [other for other in tasks if other.intent not in ("stock", "product_question")]
    if len(tasks) == 1 and tasks[0].intent == task.intent and not tasks[0].number_is_likely:
        return Event("unclear")
    return Event("request", tasks) if tasks else Event("unclear")
