"""Adding the tracking number of a parcel that was sent back."""

from assistant.dialogue.changes.amendments import require_owner, which_request
from assistant.dialogue.changes.proposals import agreed
from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.effects import AddTracking
from assistant.dialogue.facts import said
from assistant.dialogue.slots.order import visible
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, phrase
from assistant.understanding.entities.numbers import order_numbers
from languages.words import Topic
from orders.types import SENT_BACK, Request

_SENT_BACK = Topic("changes").pattern("SENT_BACK")
_TRACKING = Topic("changes").pattern("TRACKING_NUMBER")
_LENGTHS = range(8, 41)  # of a tracking number


def add_tracking(turn: Turn, task: Task) -> None:
    if not task.tracking_number:
        task.tracking_number = _tracking_number(turn, task.text)
        task.numbers = [number for number in task.numbers if number != task.tracking_number]
        task.number_is_likely = any(len(number) > 3 for number in task.numbers)
    order, request, facts = which_request(turn, task, _awaits_parcel)
    facts["typed"] = said(number=task.tracking_number)
    fingerprint = request.id + task.tracking_number
    proposal = agreed(turn, order, "add_tracking", fingerprint, [phrase("propose.add_tracking", **facts)])
    require_owner(turn, task, order)
    turn.effects.append(AddTracking(order, request.id, task.tracking_number, proposal.shown))
    turn.say(phrase("outcome.tracking_added", **facts))


def _is_asked_for(turn: Turn) -> bool:
    """A bare "tracking number" counts only where the order last discussed awaits a parcel."""
    if _SENT_BACK.search(turn.folded):
        return bool(_tracking_number(turn, turn.text))
    last = turn.state.last_order
    if not (last and _TRACKING.search(turn.folded) and _tracking_number(turn, turn.text)):
        return False
    discussed = visible(turn, [last])
    return discussed is not None and any(map(_awaits_parcel, discussed.requests))


def _tracking_number(turn: Turn, text: str) -> str:
    """The last long number that is none of the shopper's orders."""
    for number in reversed(order_numbers(text)):
        has_the_shape = len(number.text) in _LENGTHS and not number.text.startswith("#")
        if has_the_shape and not visible(turn, [number.text]):
            return number.text
    return ""


def _awaits_parcel(request: Request) -> bool:
    return request.is_open and request.kind in SENT_BACK


FLOW = Flow(
    intent="add_tracking",
    title=_("Add a return's tracking number"),
    position=100,
    run=add_tracking,
    slots=("order",),
    asks_for_a_yes=True,
    recognises=_is_asked_for,
    reported_as="refund_status",
    replies=(
        ReplyEntry(
            "propose",
            "propose.add_tracking",
            _("Adding a tracking number"),
            "order request typed",
            shows="typed.number",
        ),
        ReplyEntry("outcome", "outcome.tracking_added", _("The tracking number is added"), "order request typed"),
    ),
)
