"""Another variant, or a replacement, for an item that was delivered."""

from assistant.dialogue.changes.decisions import REFUSALS_AFTER_DELIVERY, decision_on
from assistant.dialogue.changes.swaps import swap
from assistant.dialogue.declaration import Flow, ReplyEntry, ngettext_lazy
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.slots.order import is_returnable, which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn


def exchange(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_returnable, fresh=True)
    swap(turn, task, order)


FLOW = Flow(
    intent="exchange",
    title=_("Exchange"),
    position=70,
    run=exchange,
    slots=("order", "items", "variant"),
    kind="exchange",
    tool="Propose exchanging delivered items for other variants (new_sku).",
    wants_photos=True,
    decision=decision_on(
        "exchange",
        _("May the items be exchanged?"),
        ngettext_lazy("%(count)s exchange", "%(count)s exchanges"),
        REFUSALS_AFTER_DELIVERY,
    ),
    replies=(
        ReplyEntry("propose", "propose.exchange", _("Exchange"), "order request", shows="order.number request.items"),
        ReplyEntry("outcome", "outcome.exchange", _("The exchange is approved"), "order request"),
    ),
)
