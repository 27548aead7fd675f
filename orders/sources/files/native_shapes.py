"""From the rows of one order, or the row of one product, to its native shape."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from common.text import has_han
from orders.sources.files.cells import as_money
from orders.sources.files.faults import BadValue
from orders.sources.files.layout import Values
from orders.sources.incoming import generated_sku

_SENT = "sent"  # on an item, until the order's shipment takes it


def order_from(rows: Sequence[tuple[int, Values]]) -> Values:
    """Each row may add an item and a parcel. On everything else, rows must agree."""
    parts: dict[str, Values] = {"": {}, "customer": {}, "ship_to": {}}
    items: list[Values] = []
    shipments: list[Values] = []
    for number, values in rows:
        own: dict[str, Values] = {"item": {}, "shipment": {}}
        for field, value in values.items():
            part, _dot, name = field.rpartition(".")
            if part in own:
                own[part][name] = value
            elif parts[part].setdefault(name, value) != value:
                message = _("Row %(row)d has the same order number, but another %(field)s: “%(value)s”.")
                raise BadValue(message % {"row": number, "field": field, "value": str(value)[:100]})
        if own["item"].keys() & {"name", "sku"}:
            items.append(own["item"])
        if own["shipment"].keys() - {"carrier"} and own["shipment"] not in shipments:
            shipments.append(own["shipment"])
    return _order(parts, items, shipments)


def _order(parts: dict[str, Values], items: list[Values], shipments: list[Values]) -> Values:
    order: Values = parts[""] | {"customer": person(parts["customer"]), "ship_to": person(parts["ship_to"])}
    if items or "items" in order:
        order["items"] = [item_from(item) for item in order.get("items", items)]
    if shipments:
        order.setdefault("shipments", shipments)
    if (refunded := order.pop("refunded", None)) is not None:
        order["refunds"] = [{"amount": refunded}] if refunded else []
    return order


def with_sent_items(order: Values) -> Values:
    """Of a partly shipped order, say what its one parcel holds, so that the rest is known to be still to come."""
    shipments = order.get("shipments") or [{}]
    if order.get("status") != "partly_shipped" or len(shipments) > 1:
        return order
    sent = [item for item in order.get("items", []) if item.get(_SENT)]
    skus = [item.get("sku") or generated_sku(item["name"], item.get("options", {}).values()) for item in sent]
    return order | {"shipments": [shipments[0] | {"skus": skus}]} if skus else order


def item_from(given: Values) -> Values:
    item = dict(given)
    line_price = item.pop("line_price", None)
    quantity = item.get("quantity", 1)
    if line_price is not None and quantity > 0:
        item.setdefault("price", as_money(line_price / quantity))
    item.setdefault("name", item.get("sku"))
    return item


def person(given: Values) -> Values:
    """A customer or a recipient, with the name and the address each on one line."""
    found = {name: given[name] for name in ("id", "email", "phone", "tags") if given.get(name)}
    names = [name for part in ("name", "last_name") if (name := given.get(part))]
    if names:
        found["name"] = "".join(reversed(names)) if all(map(has_han, names)) else " ".join(names)
    if given.get("address"):
        found["address"] = _address(given)
    return found


def _address(given: Values) -> str:
    street = given["address"]
    second = given.get("address2")
    lines = [street] if not second or street.endswith(f", {second}") else [street, second]
    if has_han(street):
        return _joined(" ", given.get("region"), given.get("city"), *lines, given.get("postcode"))
    region = _joined(" ", given.get("region"), given.get("postcode"))
    return _joined(", ", *lines, given.get("city"), region, given.get("country"))


def _joined(separator: str, *parts: Any) -> str:
    return separator.join(str(part) for part in parts if part)
