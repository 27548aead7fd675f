"""An order as a card, for the channels that can show one. It shows no address, so a guest may see it."""

from typing import Any

from assistant.dialogue.context import Context
from assistant.dialogue.facts import MOST_ITEMS_NAMED, event_facts, money, options_name
from assistant.dialogue.turn import Turn, phrase
from languages import DEFAULT
from orders.types import Order
from workflows.content import Language
from workflows.render import write

type Parcel = dict[str, str | None]


def order_card(turn: Turn, order: Order) -> dict[str, Any]:
    language = turn.state.language
    zone = turn.context.release.zone
    return {
        "number": order.number,
        "status": order.status,
        "status_label": turn.write(phrase(f"word.{order.status}")),
        "placed_on": write(order.placed_at, language, zone),
        "total": write(money(order.total, order.currency), language, zone),
        "items": [
            {"name": item.name, "options": options_name(item), "quantity": item.quantity}
            for item in order.items[:MOST_ITEMS_NAMED]
        ],
        "more_items": max(len(order.items) - MOST_ITEMS_NAMED, 0),
        # A status reply has just asked the carrier, and a list of orders must not wait for one.
        "parcels": parcels(turn.context, order, language, ask=False),
    }


def parcels(context: Context, order: Order, language: Language = DEFAULT, *, ask: bool = True) -> list[Parcel]:
    found = []
    for shipment in order.shipments:
        tracking = context.shop.tracking(order, shipment, ask=ask)
        event = None
        if tracking.event:
            words = phrase("status.parcel_event", event=event_facts(tracking.event))
            event = context.release.write(words, language).text
        found.append(
            {
                "carrier": shipment.carrier,
                "tracking_number": shipment.tracking_number,
                "url": tracking.url,
                "event": event,
            }
        )
    return found
