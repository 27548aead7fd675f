"""Another variant in place of an item that has not shipped. Any other edit of an order goes to staff."""

from assistant.dialogue.changes.decisions import REFUSALS_BEFORE_SHIPPING, decision_on
from assistant.dialogue.changes.swaps import swap
from assistant.dialogue.declaration import Flow, ReplyEntry, ngettext_lazy
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.slots.order import is_unshipped, which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from common.text import fold
from languages.words import Topic
from orders.types import Order

_BEYOND_A_SWAP = Topic("changes").pattern("BEYOND_A_SWAP")


def change_order(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_unshipped, fresh=True)
    if _is_beyond_a_swap(task.text, order):
        hand_off(turn, "cannot_do", order=order.number, asked=task.text)
    swap(turn, task, order)


def _is_beyond_a_swap(text: str, order: Order) -> bool:
    """A word that is part of an item's name does not count."""
    names = " ".join(fold(item.name) for item in order.items)
    return any(match[0] not in names for match in _BEYOND_A_SWAP.finditer(fold(text)))


FLOW = Flow(
    intent="change_order",
    title=_("Change an item"),
    position=50,
    run=change_order,
    slots=("order", "items", "variant"),
    kind="change_order",
    tool="Propose other variants (new_sku) of items, before shipping.",
    instead_if_shipped="exchange",
    decision=decision_on(
        "change_order",
        _("May an item be changed?"),
        ngettext_lazy("%(count)s item change", "%(count)s item changes"),
        REFUSALS_BEFORE_SHIPPING,
    ),
    replies=(
        ReplyEntry(
            "propose", "propose.change_order", _("Item change"), "order request", shows="order.number request.items"
        ),
        ReplyEntry("outcome", "outcome.change_order", _("The item is changed"), "order request"),
    ),
)
