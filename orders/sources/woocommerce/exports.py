"""WooCommerce's product export, and the order exports of its two common plugins."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from orders.sources.files import cells
from orders.sources.files.dates import moment
from orders.sources.files.descriptions import description
from orders.sources.files.faults import BadValue
from orders.sources.files.layout import SKIP, Layout, Row, Values, word_key

_WORDS = {
    "unpaid": ["pending", "pending payment", "failed", "待付款", "失败"],
    "paid": ["processing", "正在处理", "处理中"],
    "on_hold": ["on-hold", "保留"],
    "shipped": ["completed", "已完成"],
    "cancelled": ["cancelled", "已取消"],
    "refunded": ["refunded", "已退款"],
    SKIP: ["checkout-draft", "auto-draft", "draft", "trash", "草稿"],
}
STATUSES = {prefix + word: status for status, words in _WORDS.items() for word in words for prefix in ("", "wc-")}
_NEXT_PAIR = re.compile(r"\|(?=(?:meta:)?[^|:\s][^|:]*:)")
_PAIR = re.compile(r"((?:meta:)?[^:]*):(.*)", re.DOTALL)
_REFUND = re.compile(r"amount:([^|]*)\|.*?date:([^|;]*)", re.DOTALL)


def options_in(meta: Mapping[str, Any]) -> dict[str, str]:
    """A line's metadata that names a variant. Keys that start with an underscore are a plugin's own."""
    shown = {key: value for key, value in meta.items() if isinstance(value, str) and value and key[:1] != "_"}
    return {key.removeprefix("pa_")[:500]: html.unescape(value)[:500] for key, value in shown.items()}


def shipments_in(tracking: Any) -> list[Values]:
    """From the metadata of the Shipment Tracking plugins."""
    parcels = tracking.values() if isinstance(tracking, dict) else tracking if isinstance(tracking, list) else []
    return [_shipment(parcel) for parcel in parcels if isinstance(parcel, dict) and parcel.get("tracking_number")]


def _shipment(parcel: Values) -> Values:
    carrier = parcel.get("custom_tracking_provider") or parcel.get("tracking_provider")
    sent = str(parcel.get("date_shipped"))
    shipped_at = datetime.fromtimestamp(int(sent), UTC) if re.fullmatch("[0-9]{10}", sent) else None
    found = {"carrier": carrier, "tracking_number": parcel["tracking_number"], "shipped_at": shipped_at}
    return {name: value for name, value in found.items() if value}


def _tracking(cell: str, spelling: cells.Spelling) -> list[Values] | None:
    try:
        return shipments_in(json.loads(cell)) or None
    except (ValueError, RecursionError):
        raise BadValue(_("The tracking details are not valid JSON.")) from None


def _packed_item(cell: str, spelling: cells.Spelling) -> Values:
    """name:Tote|sku:TOTE-1|quantity:1|total:42.00|meta:pa_color:sand"""
    pairs = {found[1]: found[2].strip() for part in _NEXT_PAIR.split(cell) if (found := _PAIR.fullmatch(part))}
    item: Values = {"name": html.unescape(pairs.get("name", "")), "sku": pairs.get("sku")}
    for name, key, read in (
        ("quantity", "quantity", cells.count),
        ("line_price", "sub_total", cells.amount),
        ("paid", "total", cells.amount),
    ):
        if pairs.get(key):
            item[name] = read(pairs[key], spelling)
    return item | {"options": options_in({key[5:]: value for key, value in pairs.items() if key[:5] == "meta:"})}


def _refunds(cell: str, spelling: cells.Spelling) -> list[Values]:
    found = _REFUND.findall(cell)
    return [{"amount": cells.deduction(amount, spelling), "at": moment(at, spelling)} for amount, at in found]


def _numbers(row: Row, *headers: str) -> Iterator[int]:
    """1, 2, … for as long as the file has one of these numbered columns."""
    has = row.reading.positions.__contains__
    return takewhile(lambda at: any(has(word_key(header % at)) for header in headers), count(1))


def _listed_item(row: Row, at: int) -> Values | None:
    if not (name := row.under(f"Product Item {at} Name")):
        return None
    item = {
        "name": html.unescape(name),
        "sku": row.under(f"Product Item {at} SKU", cells.code),
        "quantity": row.under(f"Product Item {at} Quantity", cells.count),
        "line_price": row.under(f"Product Item {at} Subtotal", cells.amount),
        "paid": row.under(f"Product Item {at} Total", cells.amount),
    }
    return {name: value for name, value in item.items() if value is not None}


def _finish_webtoffee(row: Row, values: Values) -> Values:
    if values.get("customer.id") == "0":  # a guest
        del values["customer.id"]
    numbers = _numbers(row, "line_item_%d", "Product Item %d Name")
    if items := [
        item for at in numbers if (item := row.under(f"line_item_{at}", _packed_item) or _listed_item(row, at))
    ]:
        values["items"] = items
    if row.has("refund_items"):
        values["refunds"] = row.get("refund_items", _refunds) or []
    if shipments := row.get("tracking", _tracking):
        values["shipments"] = shipments
    return values


WEBTOFFEE_ORDERS = Layout(
    "WooCommerce (WebToffee)",
    "orders",
    {
        "number": ["order_number", "order_id"],
        "status": ["status"],
        "placed_at": ["order_date"],
        "currency": ["order_currency"],
        "total": ["order_total"],
        "discount": ["discount_total", "cart_discount"],
        "shipping": ["shipping_total"],
        "tax": ["tax_total"],
        "refund_items": ["refund_items"],
        "tracking": ["meta:_wc_shipment_tracking_items"],
        "customer.id": ["customer_id"],
        "customer.name": ["billing_first_name"],
        "customer.last_name": ["billing_last_name"],
        "customer.email": ["billing_email", "customer_email"],
        "customer.phone": ["billing_phone"],
        "ship_to.name": ["shipping_first_name"],
        "ship_to.last_name": ["shipping_last_name"],
        "ship_to.phone": ["shipping_phone"],
        "ship_to.address": ["shipping_address_1"],
        "ship_to.address2": ["shipping_address_2"],
        "ship_to.city": ["shipping_city"],
        "ship_to.region": ["shipping_state"],
        "ship_to.postcode": ["shipping_postcode"],
        "ship_to.country": ["shipping_country"],
        "item.sku": ["item_sku"],
        "item.name": ["item_name"],
        "item.quantity": ["item_quantity"],
        "item.line_price": ["item_subtotal"],
        "item.paid": ["item_total"],
        "mark": ["wt_import_key", "order_key", "billing_first_name", "line_item_1"],
    },
    needs=["number", "status", "mark"],
    statuses=STATUSES,
    finish=_finish_webtoffee,
)


def _finish_advanced(row: Row, values: Values) -> Values:
    if "item.price" in values and "item.quantity" in values:  # the cost is already after discounts
        values["item.paid"] = values["item.price"] * values["item.quantity"]
    if "item.name" in values:
        values["item.name"] = html.unescape(values["item.name"])
    return values


ADVANCED_ORDERS = Layout(
    "WooCommerce (Advanced Order Export)",
    "orders",
    {
        "number": ["Order Number"],
        "status": ["Order Status"],
        "placed_at": ["Order Date"],
        "currency": ["Currency"],
        "total": ["Order Total Amount"],
        "discount": ["Cart Discount Amount"],
        "shipping": ["Order Shipping Amount"],
        "tax": ["Order Total Tax Amount"],
        "refunded": ["Order Refund Amount"],
        "customer.name": ["First Name (Billing)"],
        "customer.last_name": ["Last Name (Billing)"],
        "customer.email": ["Email (Billing)"],
        "customer.phone": ["Phone (Billing)"],
        "ship_to.name": ["First Name (Shipping)"],
        "ship_to.last_name": ["Last Name (Shipping)"],
        "ship_to.phone": ["Phone (Shipping)"],
        "ship_to.address": ["Address 1&2 (Shipping)"],
        "ship_to.city": ["City (Shipping)"],
        "ship_to.region": ["State Code (Shipping)"],
        "ship_to.postcode": ["Postcode (Shipping)"],
        "ship_to.country": ["Country Code (Shipping)"],
        "item.sku": ["SKU"],
        "item.name": ["Item Name"],
        "item.quantity": ["Quantity", "Quantity (- Refund)"],
        "item.price": ["Item Cost"],
        "mark": ["Order Total Amount", "Email (Billing)"],
    },
    needs=["number", "status", "mark"],
    statuses=STATUSES,
    finish=_finish_advanced,
)


def _types(row: Row) -> list[str]:
    return [kind.lower() for kind in row.get("type", cells.words) or []]


def _parent_keys(row: Row) -> list[str]:
    return [f"id:{row.get('id', cells.count)}", row.get("sku", cells.code) or ""] if "variable" in _types(row) else []


def _finish_product(row: Row, values: Values) -> Values | None:
    family = row.get("parent", cells.code) if "variation" in _types(row) else None
    parent = row.reading.parents.get(family, row) if family else row
    unpublished = any((one.get("published", cells.count) or 0) < 1 for one in (row, parent) if one.get("published"))
    if unpublished or {"variable", "grouped"} & set(_types(row)):
        return None
    attributes = _numbers(row, "Attribute %d name") if family else ()
    options = {row.under(f"Attribute {at} name"): row.under(f"Attribute {at} value(s)") for at in attributes}
    found = {
        "product": family or values.get("sku"),
        "name": html.unescape(parent.get("name") or ""),
        "options": {name: value.replace("\\,", ",") for name, value in options.items() if name and value},
        "description": row.get("body", description) or parent.get("body", description),
        "tags": parent.get("tags", cells.words),
        "image_url": (row.get("images") or parent.get("images") or "").split(", ")[0],
    }
    if (sale := row.get("sale_price", cells.amount)) is not None and _is_on_sale(row):
        values["price"] = sale
    if row.has("count") or row.has("in_stock"):
        values["stock"] = _stock(parent if (row.get("count") or "").lower() == "parent" else row)
    return values | {name: value for name, value in found.items() if value}


def _is_on_sale(row: Row) -> bool:
    now = timezone.localtime().isoformat(timespec="seconds")[:19]
    starts, ends = ((row.get(name, moment) or now).replace(" ", "T")[:19] for name in ("sale_starts", "sale_ends"))
    return starts <= now and now[: len(ends)] <= ends  # a day alone includes all of that day


def _stock(row: Row) -> int | None:
    counted: int | None = None if (row.get("count") or "").lower() == "parent" else row.get("count", cells.count)
    return 0 if counted is None and row.get("in_stock") in ("0", "0.0") else counted


PRODUCTS = Layout(
    "WooCommerce",
    "products",
    {
        "id": ["ID"],
        "type": ["Type"],
        "sku": ["SKU"],
        "name": ["Name"],
        "published": ["Published"],
        "body": ["Description", "Short description"],
        "price": ["Regular price"],
        "sale_price": ["Sale price"],
        "sale_starts": ["Date sale price starts"],
        "sale_ends": ["Date sale price ends"],
        "in_stock": ["In stock?"],
        "count": ["Stock"],
        "tags": ["Tags"],
        "images": ["Images"],
        "parent": ["Parent"],
    },
    needs=["type", "name", "price"],
    finish=_finish_product,
    parent_keys=_parent_keys,
)
