"""Where an order stands: payment, contents, each parcel, and what is still to come."""

from datetime import timedelta

from assistant.dialogue import rule_facts
from assistant.dialogue.cards import order_card
from assistant.dialogue.context import Context
from assistant.dialogue.facts import event_facts, from_order, item_names, order_facts, request_facts
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, person_button, phrase
from orders.types import CLOSED, Order, Shipment
from workflows.facts import Phrase

STILL_OF_INTEREST = timedelta(days=30)


def order_status(turn: Turn, task: Task) -> None:
    context = turn.context

    def is_current(order: Order) -> bool:
        is_over = order.status in (*CLOSED, "delivered", "shipped")
        return not is_over or order.placed_at is None or context.now - order.placed_at < STILL_OF_INTEREST

    order = which_order(turn, task, is_current)
    outcome = context.decide("status", rule_facts.of_order(context, order)).outcome
    buttons = [] if outcome == "normal" else [person_button(order.number, "late")]
    reply = turn.say(*status_words(context, order, outcome), buttons=buttons)
    if turn.wants_cards:
        reply["cards"] = [order_card(turn, order)]


def status_words(context: Context, order: Order, outcome: str) -> list[Phrase]:
    now = context.now
    facts = order_facts(order, now)
    lines = [phrase(f"status.{order.status}", order=facts)]
    if order.status not in CLOSED:
        for shipment in order.shipments:
            if any(dict(shipment).values()):
                lines += [_parcel(context, order, shipment), *_whereabouts(context, order, shipment)]
    if order.status == "partly_shipped" and all(shipment.skus for shipment in order.shipments) and order.shipments:
        sent = {sku for shipment in order.shipments for sku in shipment.skus}
        if to_come := item_names(item for item in order.items if item.sku not in sent):
            lines.append(phrase("status.to_come", rest=from_order(order, now, {"items": to_come})))
    if order.note:
        lines.append(phrase("status.note", order=facts))
    for request in order.requests:
        if request.is_open:
            lines.append(phrase("status.open_request", order=facts, request=request_facts(order, request, {}, now)))
    if not order.is_own:
        lines.append(phrase("status.as_of", order=facts))
    if outcome != "normal":
        # An old copy may only look late.
        key = "status.stale" if context.is_stale_copy(order) else f"status.{outcome}"
        lines.append(phrase(key, order=facts))
    return lines


def _whereabouts(context: Context, order: Order, shipment: Shipment) -> list[Phrase]:
    tracking = context.shop.tracking(order, shipment)
    if tracking.event:
        return [phrase("status.parcel_event", event=event_facts(tracking.event))]
    if tracking.url and order.status != "delivered" and not shipment.delivered_at:
        return [phrase("status.parcel_link", link=from_order(order, context.now, {"url": tracking.url}))]
    return []


def _parcel(context: Context, order: Order, shipment: Shipment) -> Phrase:
    holds = item_names(item for item in order.items if item.sku in shipment.skus)
    values = {
        "carrier": shipment.carrier,
        "tracking_number": shipment.tracking_number,
        "shipped_on": shipment.shipped_at,
        "delivered_on": shipment.delivered_at,
        "items": holds if len(order.shipments) > 1 or order.status == "partly_shipped" else None,
    }
    return phrase("status.parcel", shipment=from_order(order, context.now, values))
