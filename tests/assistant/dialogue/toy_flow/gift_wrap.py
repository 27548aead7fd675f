"""Asking for an order to be gift wrapped."""

from assistant.dialogue import rule_facts
from assistant.dialogue.changes.proposals import agreed
from assistant.dialogue.declaration import DecisionEntry, Flow, ReplyEntry, ngettext_lazy
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.facts import order_facts
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.slots.order import is_unshipped, which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, phrase


def gift_wrap(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, is_unshipped)
    facts = order_facts(order, turn.context.now)
    ruling = turn.context.decide("gift_wrap", rule_facts.of_order(turn.context, order))
    if ruling.outcome == "refuse":
        turn.finish(phrase("refuse.gift_wrap", order=facts))
    agreed(turn, order, "gift_wrap", order.number, [phrase("propose.gift_wrap", order=facts)])
    turn.say(phrase("outcome.gift_wrap", order=facts))
    hand_off(turn, "asked", order=order.number)


FLOW = Flow(
    intent="gift_wrap",
    title=_("Gift wrapping"),
    run=gift_wrap,
    slots=("order",),
    asks_for_a_yes=True,
    wants_photos=True,
    decision=DecisionEntry(
        "gift_wrap",
        _("May it be wrapped?"),
        ngettext_lazy("%(count)s wish for wrapping", "%(count)s wishes for wrapping"),
        {"allow": _("Wrap it"), "refuse": _("Do not wrap it")},
        default="allow",
        replies={"refuse": "refuse.gift_wrap"},
    ),
    replies=(
        ReplyEntry("propose", "propose.gift_wrap", _("Wrapping"), "order", shows="order.number"),
        ReplyEntry("outcome", "outcome.gift_wrap", _("Staff will wrap it"), "order"),
        ReplyEntry("refuse", "refuse.gift_wrap", _("It cannot be wrapped"), "order"),
    ),
)
