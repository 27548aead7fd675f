"""An order as the widget draws it. A card shows no address, so a guest may see it."""

from typing import Any

from assistant.dialogue.context import Context
from assistant.dialogue.facts import MOST_ITEMS_NAMED, money, options_name
from assistant.dialogue.turn import Turn, phrase
from orders.types import Order
from workflows.render import write


def order_card(turn: Turn, order: Order) -> dict[str, Any]:
    language, zone = turn.state.language, turn.context.release.zone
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
        "parcels": parcels(turn.context, order),
    }


def parcels(context: Context, order: Order) -> list[dict[str, str | None]]:
    return [{"carrier": shipment.carrier, "tracking_number": shipment.tracking_number} for shipment in order.shipments]
