"""Goods that are damaged, wrong or missing, or a parcel that never came. These always reach staff."""

from assistant.dialogue.changes.proposals import propose_change
from assistant.dialogue.changes.refusals import require_possible
from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.slots.items import lines, which_items
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.slots.reason import ask_for_problem
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from orders.types import SHIPPED, Change


def report_problem(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, lambda order: order.status in SHIPPED, fresh=True)
    require_possible(turn, task, order, "problem")
    if not task.problem and not task.reason:
        ask_for_problem(turn)
    is_about_the_parcel = task.problem == "never_came" or not order.items
    picks = [] if is_about_the_parcel else which_items(turn, task, order, "problem")
    change = Change(kind="problem", items=lines(picks), reason=task.reason or task.text, problem=task.problem)
    propose_change(turn, task, order, change)


FLOW = Flow(
    intent="order_problem",
    title=_("Problem with an order"),
    position=20,
    run=report_problem,
    slots=("order", "problem", "items"),
    kind="problem",
    tool="Propose reporting a problem with a shipped order to staff.",
    wants_photos=True,
    replies=(
        ReplyEntry("propose", "propose.problem", _("Problem"), "order request", shows="order.number"),
        ReplyEntry("outcome", "outcome.problem", _("The problem is accepted"), "order request"),
    ),
)
