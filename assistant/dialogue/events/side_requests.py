"""Another request, or a side question, while a task is in hand."""

from assistant.dialogue import words
from assistant.dialogue.events.event import Event, request_for
from assistant.dialogue.events.new_requests import with_nothing_asked
from assistant.dialogue.registry import flow_for
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities import numbers
from assistant.understanding.entities.addresses import delivery
from languages.words import Topic

_INSTEAD = Topic("changes").pattern("INSTEAD")
_PROGRESS = Topic("questions").pattern("PROGRESS")
_SURE_ENOUGH_TO_LEAVE = 0.9
_LONGEST_CALL_FOR_STAFF = 39  # characters, where an address or a reason was asked for
_NOT_A_REQUEST = (None, "other", "small_talk")
_PRIVATE_QUESTIONS = ("address", "code", "contact")  # whose answers no model may see


def is_about_something_else(turn: Turn, task: Task) -> bool:
    """Whether the message is certainly about something else than the task in hand."""
    intent = turn.understanding.certain(turn.text)
    if intent in _NOT_A_REQUEST or intent == task.intent:
        return False
    flow = flow_for(intent)
    in_hand = flow_for(task.intent)
    question = turn.state.asking_for
    if "variant" in flow.slots and "variant" in in_hand.slots:  # shoppers use either word for a swap
        return False
    if question in ("address", "reason"):
        return _breaks_off_free_text(turn, flow.intent)
    if words.is_question(turn.folded) or intent == "human":
        return True
    if intent == "order_problem":  # why they ask, more often than a new request
        return not in_hand.sends_goods_back
    if intent == "order_status":  # "order 1042" and "the one that shipped" only name an order
        return _PROGRESS.search(turn.folded) is not None
    return flow.is_about_an_order or question not in ("items", "variant", "product", None)


def _breaks_off_free_text(turn: Turn, intent: str) -> bool:
    """A command word inside an address or a reason is only text."""
    if turn.state.asking_for == "address" and delivery(turn.text, "address").parts.address:
        return False
    if words.is_question(turn.folded):
        return True
    if intent == "human":
        return len(turn.text) <= _LONGEST_CALL_FOR_STAFF
    if not flow_for(intent).is_a_change:
        return False
    names_an_order = any(number.named for number in numbers.order_numbers(turn.text))
    return names_an_order or _INSTEAD.search(turn.folded) is not None


def side_request(turn: Turn, task: Task) -> Event:
    """Neither an answer nor a correction: a new request, or nothing that can be used."""
    if words.is_yes(turn.folded):
        return Event("unclear")
    question = turn.state.asking_for
    is_private = question in _PRIVATE_QUESTIONS or "address" in flow_for(task.intent).slots
    event = with_nothing_asked(turn, with_model=not is_private)
    tasks = [other for other in event.tasks if other.intent != "small_talk"]
    tasks = [other for other in tasks if not _is_a_misreading(turn, task, other)]
    if question == "product" and not turn.context.shop.products_named(turn.text):
        tasks = [other for other in tasks if "product" not in flow_for(other.intent).slots]
    if len(tasks) == 1 and _only_repeats(task, tasks[0]):
        return Event("unclear")
    return request_for(tasks)


def _only_repeats(task: Task, other: Task) -> bool:
    return other.intent == task.intent and not other.number_is_likely


def _is_a_misreading(turn: Turn, task: Task, other: Task) -> bool:
    """A side question costs nothing if it is wrong. Giving up the task in hand for another needs more."""
    ends_the_task = flow_for(other.intent).is_a_change or other.intent == "human"
    if other.number_is_likely or not ends_the_task:
        return False
    if task.intent == "cancel_order" and other.intent == "return_refund":
        return True  # "will I get my money back?"
    return turn.reading is not None and turn.reading.confidence < _SURE_ENOUGH_TO_LEAVE
