"""Returning some or all of an order."""

from assistant.dialogue.changes.decisions import REFUSALS_AFTER_DELIVERY, decision_on
from assistant.dialogue.changes.proposals import propose_change
from assistant.dialogue.changes.refusals import refuse_early
from assistant.dialogue.declaration import Flow, ReplyEntry, ngettext_lazy
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.flows.refund_status import refund_status
from assistant.dialogue.slots.items import lines, which_items
from assistant.dialogue.slots.order import is_returnable, which_order
from assistant.dialogue.slots.reason import ask_for_reason, note_reason
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from orders.changes.items import available
from orders.types import CLOSED, Change

_LONG_ENOUGH_FOR_A_REASON = 60  # bytes: some twelve English words, or twenty Chinese characters


def return_items(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_returnable, fresh=True)
    if order.status in CLOSED:  # "and my money?" after a cancellation
        refund_status(turn, task)
        return
    if not task.picks:
        refuse_early(turn, task, order, "return")
    picks = which_items(turn, task, order, "return")
    if not task.reason and _may_hold_a_reason(turn, task):
        note_reason(task, turn.understanding.extract("reason", task.text, turn.model_use) or "")
    left = available(order, "return")
    if not task.reason and all(pick.sku in left for pick in picks):
        ask_for_reason(turn)
    change = Change(kind="return", items=lines(picks), reason=task.reason or None, problem=task.problem)
    propose_change(turn, task, order, change)


def _may_hold_a_reason(turn: Turn, task: Task) -> bool:
    return turn.event == "request" and len(task.text.encode()) > _LONG_ENOUGH_FOR_A_REASON


FLOW = Flow(
    intent="return_refund",
    title=_("Return or refund"),
    position=60,
    run=return_items,
    slots=("order", "items", "reason"),
    kind="return",
    tool="Propose returning items of a delivered order.",
    wants_photos=True,
    decision=decision_on(
        "return",
        _("May the items be returned?"),
        ngettext_lazy("%(count)s return", "%(count)s returns"),
        REFUSALS_AFTER_DELIVERY,
    ),
    replies=(
        ReplyEntry("propose", "propose.return", _("Return"), "order request", shows="order.number request.items"),
        ReplyEntry("outcome", "outcome.return", _("The return is approved"), "order request"),
    ),
)
