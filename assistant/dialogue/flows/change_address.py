"""Changing an order's recipient, phone or address."""

from assistant.dialogue.changes.decisions import REFUSALS_BEFORE_SHIPPING, decision_on
from assistant.dialogue.changes.proposals import propose_change
from assistant.dialogue.changes.refusals import refuse_early
from assistant.dialogue.declaration import Flow, ReplyEntry, ngettext_lazy
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.slots.address import ask_for_address
from assistant.dialogue.slots.order import is_unshipped, which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from orders.types import Change, Order, ShipTo


def change_address(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_unshipped, fresh=True)
    is_owner = turn.owns(order)
    if is_owner and _quotes_the_old_address(turn, task, order):
        task.new_address = None
    new = task.new_address
    if new is None or task.address_is_fragment:
        refuse_early(turn, task, order, "change_address")
        ask_for_address(turn, task, order)
    if is_owner:
        new = ShipTo(**{part: value for part, value in new if value != getattr(order.ship_to, part)})
    propose_change(turn, task, order, Change(kind="change_address", new_address=new))


def _quotes_the_old_address(turn: Turn, task: Task, order: Order) -> bool:
    return turn.event == "request" and task.new_address == ShipTo(address=order.ship_to.address)


FLOW = Flow(
    intent="change_address",
    title=_("Change the address"),
    position=40,
    run=change_address,
    slots=("order", "address"),
    kind="change_address",
    tool="Propose a new recipient, phone or address, before shipping.",
    decision=decision_on(
        "change_address",
        _("May the address be changed?"),
        ngettext_lazy("%(count)s address change", "%(count)s address changes"),
        REFUSALS_BEFORE_SHIPPING,
    ),
    replies=(
        ReplyEntry("propose", "propose.change_address", _("Address change"), "order request", shows="order.number"),
        ReplyEntry("propose", "propose.new_name", _("Old and new recipient"), "change", shows="change.new"),
        ReplyEntry("propose", "propose.new_phone", _("Old and new phone number"), "change", shows="change.new"),
        ReplyEntry("propose", "propose.new_address", _("Old and new address"), "change", shows="change.new"),
        ReplyEntry("outcome", "outcome.change_address", _("The address is changed"), "order request"),
    ),
)
