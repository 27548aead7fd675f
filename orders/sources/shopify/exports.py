"""Shopify's exports: a row for each item or variant, where only the first row describes the order or product."""

from orders.sources.files import cells
from orders.sources.files.descriptions import description
from orders.sources.files.layout import Layout, Row, Values

_PAYMENT = {
    "voided": "cancelled",
    "refunded": "refunded",
    "paid": "paid",
    "partially_refunded": "paid",
    "authorized": "paid",
    "pending": "unpaid",
    "partially_paid": "unpaid",
    "expired": "unpaid",
}
_FULFILMENT = {"fulfilled": "shipped", "partial": "partly_shipped"}
_NOTHING_SENT = ("unfulfilled", "restocked", "scheduled")
STATUSES = _PAYMENT | _FULFILMENT | dict.fromkeys(_NOTHING_SENT, "paid")


def order_status(payment: str, fulfilment: str, is_cancelled: bool) -> str:
    """From Shopify's two statuses, each already in Shopclerk's words."""
    if is_cancelled:
        return "cancelled"
    return payment if payment in ("cancelled", "refunded") or fulfilment == "paid" else fulfilment


def _finish_order(row: Row, values: Values) -> Values:
    if "status" in values:
        fulfilment = row.status(row.get("fulfilment") or "unfulfilled", "fulfilment")
        values["status"] = order_status(row.status(values["status"]), fulfilment, bool(row.get("cancelled_at")))
    if (row.get("line_fulfilment") or "").lower() == "fulfilled":
        values["item.sent"] = True
    return values


ORDERS = Layout(
    "Shopify",
    "orders",
    {
        "number": ["Name"],
        "status": ["Financial Status"],
        "fulfilment": ["Fulfillment Status"],
        "cancelled_at": ["Cancelled at"],
        "placed_at": ["Created at"],
        "currency": ["Currency"],
        "total": ["Total"],
        "discount": ["Discount Amount"],
        "shipping": ["Shipping"],
        "tax": ["Taxes"],
        "refunded": ["Refunded Amount"],
        "tags": ["Tags"],
        "customer.name": ["Billing Name"],
        "customer.email": ["Email"],
        "customer.phone": ["Phone", "Billing Phone"],
        "ship_to.name": ["Shipping Name"],
        "ship_to.phone": ["Shipping Phone"],
        "ship_to.address": ["Shipping Address1", "Shipping Street"],
        "ship_to.address2": ["Shipping Address2"],
        "ship_to.city": ["Shipping City"],
        "ship_to.region": ["Shipping Province"],
        "ship_to.postcode": ["Shipping Zip"],
        "ship_to.country": ["Shipping Country"],
        "item.sku": ["Lineitem sku"],
        "item.name": ["Lineitem name"],
        "item.quantity": ["Lineitem quantity"],
        "item.price": ["Lineitem price"],
        "line_fulfilment": ["Lineitem fulfillment status"],
        "shipment.shipped_at": ["Fulfilled at"],
    },
    needs=["number", "status", "fulfilment", "cancelled_at"],
    statuses=STATUSES,
    finish=_finish_order,
)


def _finish_product(row: Row, values: Values) -> Values | None:
    first = row.reading.parents.get(values.get("product", ""), row)
    is_image = not ({"price", "sku"} & values.keys() or row.under("Option1 Value"))
    if is_image or (first.get("state") or "").lower() in ("draft", "archived"):
        return None
    options = {first.under(f"Option{at} Name"): row.under(f"Option{at} Value") for at in (1, 2, 3)}
    found = {
        "name": first.get("name"),
        "description": first.get("body", description),
        "tags": first.get("tags", cells.words),
        "image_url": values.get("image_url") or first.get("product_image"),
        "options": {name: value for name, value in options.items() if name and value and value != "Default Title"},
    }
    if row.has("tracker") and not row.get("tracker"):
        values["stock"] = None
    return values | {name: value for name, value in found.items() if value}


PRODUCTS = Layout(
    "Shopify",
    "products",
    {
        "product": ["Handle", "URL handle"],
        "name": ["Title"],
        "body": ["Body (HTML)", "Description"],
        "tags": ["Tags"],
        "state": ["Status"],
        "sku": ["Variant SKU", "SKU"],
        "price": ["Variant Price", "Price"],
        "tracker": ["Variant Inventory Tracker", "Inventory tracker"],
        "stock": ["Variant Inventory Qty", "Inventory quantity"],
        "image_url": ["Variant Image", "Variant image URL"],
        "product_image": ["Image Src", "Product image URL"],
    },
    needs=["product", "name", "sku"],
    finish=_finish_product,
    parent_keys=lambda row: [row.get("product", cells.code)] if row.get("name") else [],
)
