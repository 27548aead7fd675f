"""Withdrawing a request that is still open."""

from assistant.dialogue.changes.amendments import require_owner, which_request
from assistant.dialogue.changes.proposals import agreed
from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.effects import Withdraw
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, phrase
from languages.words import Topic
from orders.changes.approval import can_withdraw

_WITHDRAW = Topic("changes").pattern("WITHDRAW")


def withdraw(turn: Turn, task: Task) -> None:
    order, request, facts = which_request(turn, task, can_withdraw)
    fingerprint = request.id + request.status
    proposal = agreed(turn, order, "withdraw", fingerprint, [phrase("propose.withdraw", **facts)])
    require_owner(turn, task, order)
    turn.effects.append(Withdraw(order, request.id, proposal.shown))
    turn.say(phrase("outcome.withdrawn", **facts))


def _is_asked_for(turn: Turn) -> bool:
    return _WITHDRAW.search(turn.folded) is not None


FLOW = Flow(
    intent="withdraw",
    title=_("Withdraw a request"),
    position=90,
    run=withdraw,
    slots=("order",),
    asks_for_a_yes=True,
    recognises=_is_asked_for,
    reported_as="refund_status",
    replies=(
        ReplyEntry("propose", "propose.withdraw", _("Withdrawing a request"), "order request", shows="order.number"),
        ReplyEntry("outcome", "outcome.withdrawn", _("The request is withdrawn"), "order request"),
    ),
)
