"""Cancelling a whole order."""

from assistant.dialogue import words
from assistant.dialogue.changes.decisions import REFUSALS_BEFORE_SHIPPING, decision_on
from assistant.dialogue.changes.proposals import propose_change
from assistant.dialogue.changes.refusals import require_possible
from assistant.dialogue.declaration import Flow, ReplyEntry, ngettext_lazy
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.slots.order import is_unshipped, which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from assistant.understanding.entities.items import ItemMention, means_everything, mentioned
from assistant.understanding.entities.reasons import without_reason
from common.text import fold
from languages.words import Topic
from orders.changes.items import items_by_sku
from orders.types import Change, Order

_OUT_OF_IT = Topic("changes").pattern("PART_OF_AN_ORDER")


def cancel(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_unshipped, fresh=True)
    require_possible(turn, task, order, "cancel")
    if is_unshipped(order) and any(_means_a_part(order, without_reason(text), task) for text in task.unread):
        hand_off(turn, "cannot_do", order=order.number, asked=turn.text)
    propose_change(turn, task, order, Change(kind="cancel", reason=task.reason or None))


def _means_a_part(order: Order, text: str, task: Task) -> bool:
    """ "Cancel just the mug" must not cancel the rest. "Cancel the mug order" only says which order."""
    items = items_by_sku(order)
    found = mentioned(text, list(items.values()))
    if any(map(_keeps_some, found)):
        return True
    named = {item.sku for mention in found for item in mention.items}
    if not named or len(named) >= len(items):
        return False
    if words.limits(fold(text)) or _OUT_OF_IT.search(fold(text)):
        return True
    return task.number_is_likely and not means_everything(text)


def _keeps_some(mention: ItemMention) -> bool:
    bought = mention.items[0].quantity
    return mention.kept or (mention.quantity or bought) < bought


FLOW = Flow(
    intent="cancel_order",
    title=_("Cancel an order"),
    position=30,
    run=cancel,
    slots=("order",),
    kind="cancel",
    tool="Propose cancelling a whole order that has not shipped.",
    takes_several_orders=True,
    instead_if_shipped="return_refund",
    decision=decision_on(
        "cancel",
        _("May the order be cancelled?"),
        ngettext_lazy("%(count)s cancellation", "%(count)s cancellations"),
        REFUSALS_BEFORE_SHIPPING,
    ),
    replies=(
        ReplyEntry("propose", "propose.cancel", _("Cancellation"), "order request", shows="order.number request.items"),
        ReplyEntry("outcome", "outcome.cancel", _("The order is cancelled"), "order request"),
    ),
)
