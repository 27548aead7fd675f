"""Where an order stands: payment, contents, each parcel, and what is still to come."""

from datetime import datetime, timedelta

from assistant.dialogue import rule_facts
from assistant.dialogue.cards import order_card
from assistant.dialogue.context import Context
from assistant.dialogue.declaration import DecisionEntry, Flow, ReplyEntry, ngettext_lazy
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.facts import change_facts, event_facts, from_order, item_names, order_facts
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, person_button, phrase
from orders.types import CLOSED, Order, Shipment
from workflows.facts import Phrase

STILL_OF_INTEREST = timedelta(days=30)


def order_status(turn: Turn, task: Task) -> None:
    context = turn.context
    order = which_order(turn, task, lambda order: _is_current(order, context.now))
    outcome = context.decide("status", rule_facts.of_order(context, order)).outcome
    buttons = [] if outcome == "normal" else [person_button(order.number, "late")]
    reply = turn.say(*status_words(context, order, outcome), buttons=buttons)
    if turn.context.channel_kind.shows_cards:
        reply["cards"] = [order_card(turn, order)]


def _is_current(order: Order, now: datetime) -> bool:
    is_over = order.status in (*CLOSED, "delivered", "shipped")
    return not is_over or order.placed_at is None or now - order.placed_at < STILL_OF_INTEREST


def status_words(context: Context, order: Order, outcome: str) -> list[Phrase]:
    now = context.now
    facts = order_facts(order, now)
    lines = [phrase(f"status.{order.status}", order=facts)]
    for shipment in _parcels_to_tell(order):
        lines.append(_parcel(context, order, shipment))
        lines += _whereabouts(context, order, shipment)
    if to_come := _still_to_come(order):
        lines.append(phrase("status.to_come", rest=from_order(order, now, {"items": to_come})))
    if order.note:
        lines.append(phrase("status.note", order=facts))
    for request in order.requests:
        if request.is_open:
            lines.append(Phrase("status.open_request", change_facts(order, request, {}, now)))
    if not order.is_own:
        lines.append(phrase("status.as_of", order=facts))
    if outcome != "normal":
        # An old copy may only look late.
        key = "status.stale" if context.is_stale_copy(order) else f"status.{outcome}"
        lines.append(phrase(key, order=facts))
    return lines


def _parcels_to_tell(order: Order) -> list[Shipment]:
    if order.status in CLOSED:
        return []
    return [shipment for shipment in order.shipments if any(dict(shipment).values())]


def _still_to_come(order: Order) -> list[str]:
    """Known only if every parcel lists its contents."""
    if order.status != "partly_shipped" or not order.shipments:
        return []
    if not all(shipment.skus for shipment in order.shipments):
        return []
    sent = {sku for shipment in order.shipments for sku in shipment.skus}
    return item_names(item for item in order.items if item.sku not in sent)


def _whereabouts(context: Context, order: Order, shipment: Shipment) -> list[Phrase]:
    tracking = context.shop.tracking(order, shipment)
    if tracking.event:
        return [phrase("status.parcel_event", event=event_facts(tracking.event))]
    has_arrived = order.status == "delivered" or shipment.delivered_at
    if tracking.url and not has_arrived:
        return [phrase("status.parcel_link", link=from_order(order, context.now, {"url": tracking.url}))]
    return []


def _parcel(context: Context, order: Order, shipment: Shipment) -> Phrase:
    holds = item_names(item for item in order.items if item.sku in shipment.skus)
    is_one_of_several = len(order.shipments) > 1 or order.status == "partly_shipped"
    values = {
        "carrier": shipment.carrier,
        "tracking_number": shipment.tracking_number,
        "shipped_on": shipment.shipped_at,
        "delivered_on": shipment.delivered_at,
        "items": holds if is_one_of_several else None,
    }
    return phrase("status.parcel", shipment=from_order(order, context.now, values))


FLOW = Flow(
    intent="order_status",
    title=_("Order status"),
    position=10,
    run=order_status,
    slots=("order",),
    takes_several_orders=True,
    decision=DecisionEntry(
        "status",
        _("What to add to an order's status"),
        ngettext_lazy("%(count)s status question", "%(count)s status questions"),
        {"normal": _("Nothing"), "late": _("Apologise, and offer a person"), "person": _("Offer a person")},
        default="normal",
        replies={"late": "status.late", "person": "status.person"},
    ),
    replies=(
        ReplyEntry("status", "status.unpaid", _("Unpaid order"), "order", informational=True),
        ReplyEntry("status", "status.paid", _("Paid, not yet shipped"), "order", informational=True),
        ReplyEntry("status", "status.packing", _("Being packed"), "order", informational=True),
        ReplyEntry("status", "status.on_hold", _("On hold"), "order", informational=True),
        ReplyEntry("status", "status.partly_shipped", _("Partly shipped"), "order", informational=True),
        ReplyEntry("status", "status.shipped", _("Shipped"), "order", informational=True),
        ReplyEntry("status", "status.delivered", _("Delivered"), "order", informational=True),
        ReplyEntry("status", "status.cancelled", _("Cancelled"), "order"),
        ReplyEntry("status", "status.refunded", _("Refunded"), "order"),
        ReplyEntry("status", "status.parcel", _("Each parcel"), "shipment", informational=True),
        ReplyEntry("status", "status.parcel_event", _("The carrier's latest event"), "event", informational=True),
        ReplyEntry("status", "status.parcel_link", _("The carrier's tracking page"), "link", informational=True),
        ReplyEntry("status", "status.to_come", _("Items still to come"), "rest", informational=True),
        ReplyEntry("status", "status.note", _("The shop's note on the order"), "order"),
        ReplyEntry("status", "status.open_request", _("An open request"), "order request"),
        ReplyEntry("status", "status.as_of", _("How old a copy is"), "order", shows="order.as_of"),
        ReplyEntry("status", "status.late", _("Apology for a delay"), "order"),
        ReplyEntry("status", "status.person", _("Offer of a person"), "order"),
        ReplyEntry("status", "status.stale", _("An old copy that looks late"), "order"),
    ),
)
