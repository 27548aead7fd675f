"""Where a refund or a request stands. "Refunded" is said only of a refund on record."""

from dataclasses import replace

from assistant.dialogue.facts import from_order, money, order_facts, request_facts
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, intent_button, person_button, phrase
from orders.changes.approval import can_withdraw
from orders.money import still_owed
from orders.types import CLOSED, Order


def _has_news(order: Order) -> bool:
    return bool(order.requests or order.refunds or order.status in CLOSED)


def refund_status(turn: Turn, task: Task) -> None:
    order, now = which_order(turn, task, _has_news), turn.context.now
    facts = order_facts(order, now)
    products = turn.context.shop.products(sku for request in order.requests for sku in request.swapped_skus)
    lines = [
        phrase("refund.request", order=facts, request=request_facts(order, request, products, now))
        for request in order.requests
    ]
    for refund in order.refunds:
        values = {"amount": money(refund.amount, order.currency), "on": refund.at}
        lines.append(phrase("refund.on_record", order=facts, refund=from_order(order, now, values)))
    is_awaited = not order.refunds or any(still_owed(request, order) for request in order.requests)
    if order.status == "refunded":
        lines += [] if order.refunds else [phrase("status.refunded", order=facts)]
    elif is_awaited:
        lines.append(phrase("refund.no_more" if order.refunds else "refund.none", order=facts))
    if not order.is_own:
        lines.append(phrase("status.as_of", order=facts))
    buttons = [intent_button("withdraw", order.number)] if any(map(can_withdraw, order.requests)) else []
    person = person_button(order.number, "refund")
    turn.say(*lines, buttons=[*buttons, replace(person, offered=False)])
