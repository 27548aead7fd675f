"""Where a refund or a request stands. "Refunded" is said only of a refund on record."""

from dataclasses import replace

from assistant.dialogue.context import Context
from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.facts import from_order, money, order_facts, request_facts
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, intent_button, person_button, phrase
from orders.changes.approval import can_withdraw
from orders.money import still_owed
from orders.types import CLOSED, Order
from workflows.facts import Phrase


def refund_status(turn: Turn, task: Task) -> None:
    order = which_order(turn, task, _has_news)
    buttons = []
    if any(map(can_withdraw, order.requests)):
        buttons.append(intent_button("withdraw", order.number))
    buttons.append(replace(person_button(order.number, "refund"), offered=False))
    turn.say(*_words(turn.context, order), buttons=buttons)


def _has_news(order: Order) -> bool:
    return bool(order.requests or order.refunds or order.status in CLOSED)


def _words(context: Context, order: Order) -> list[Phrase]:
    now = context.now
    facts = order_facts(order, now)
    products = context.shop.products(sku for request in order.requests for sku in request.swapped_skus)
    lines = []
    for request in order.requests:
        lines.append(phrase("refund.request", order=facts, request=request_facts(order, request, products, now)))
    for refund in order.refunds:
        values = {"amount": money(refund.amount, order.currency), "on": refund.at}
        lines.append(phrase("refund.on_record", order=facts, refund=from_order(order, now, values)))
    if key := _what_is_not_on_record(order):
        lines.append(phrase(key, order=facts))
    if not order.is_own:
        lines.append(phrase("status.as_of", order=facts))
    return lines


def _what_is_not_on_record(order: Order) -> str | None:
    is_refunded = order.status == "refunded"
    if not order.refunds:
        return "status.refunded" if is_refunded else "refund.none"
    if not is_refunded and any(still_owed(request, order) for request in order.requests):
        return "refund.no_more"
    return None


FLOW = Flow(
    intent="refund_status",
    title=_("Refund status"),
    position=80,
    run=refund_status,
    slots=("order",),
    takes_several_orders=True,
    replies=(
        ReplyEntry("refund", "refund.request", _("Each request"), "order request"),
        ReplyEntry("refund", "refund.on_record", _("Each refund on record"), "order refund"),
        ReplyEntry("refund", "refund.none", _("No refund on record"), "order"),
        ReplyEntry("refund", "refund.no_more", _("No further refund on record"), "order"),
    ),
)
