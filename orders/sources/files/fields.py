"""What a column can hold, and how its cells are read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from orders.sources.files import cells
from orders.sources.files.dates import moment

type Kind = Literal["orders", "products"]
type Reader = Callable[[str, cells.Spelling], Any]


@dataclass(frozen=True)
class Field:
    label: StrOrPromise
    read: Reader = cells.text


# Any number of columns may map to one of these. Each is an option, which its header names.
OPTION_COLUMNS = {"item.option": "item.options", "option": "options"}

_ORDERS = {
    "number": Field(_("Order number"), cells.order_number),
    "status": Field(_("Status")),
    "placed_at": Field(_("Placed"), moment),
    "delivered_at": Field(_("Delivered at"), moment),
    "ships_by": Field(_("Ships by"), moment),
    "as_of": Field(_("Last updated"), moment),
    "currency": Field(_("Currency"), cells.currency),
    "total": Field(_("Total"), cells.amount),
    "discount": Field(_("Discount"), cells.deduction),
    "shipping": Field(_("Shipping cost"), cells.amount),
    "tax": Field(_("Tax"), cells.amount),
    "refunded": Field(_("Refunded amount"), cells.deduction),
    "note": Field(_("Note that the shopper will see"), cells.paragraphs),
    "pay_url": Field(_("Payment link")),
    "tags": Field(_("Tags"), cells.words),
    "customer.id": Field(_("Customer id"), cells.identifier),
    "customer.name": Field(_("Customer's name, or first name")),
    "customer.last_name": Field(_("Customer's last name")),
    "customer.email": Field(_("Customer's email")),
    "customer.phone": Field(_("Customer's phone"), cells.code),
    "customer.tags": Field(_("Customer's tags"), cells.words),
    "ship_to.name": Field(_("Recipient's name, or first name")),
    "ship_to.last_name": Field(_("Recipient's last name")),
    "ship_to.phone": Field(_("Recipient's phone"), cells.code),
    "ship_to.address": Field(_("Address, or its first line")),
    "ship_to.address2": Field(_("Address, second line")),
    "ship_to.city": Field(_("City")),
    "ship_to.region": Field(_("State or province")),
    "ship_to.postcode": Field(_("Postcode"), cells.code),
    "ship_to.country": Field(_("Country")),
    "item.sku": Field(_("Item's SKU"), cells.code),
    "item.name": Field(_("Item's name")),
    "item.options": Field(_("Item's options, like Size: M; Colour: navy"), cells.options),
    "item.option": Field(_("One option of the item")),
    "item.quantity": Field(_("Quantity"), cells.count),
    "item.price": Field(_("Price of one, before discounts"), cells.amount),
    "item.line_price": Field(_("Price of the line, before discounts"), cells.amount),
    "item.paid": Field(_("Paid for the line, after discounts"), cells.amount),
    "item.tags": Field(_("Item's tags"), cells.words),
    "shipment.carrier": Field(_("Carrier")),
    "shipment.tracking_number": Field(_("Tracking number"), cells.code),
    "shipment.shipped_at": Field(_("Shipped at"), moment),
}
_PRODUCTS = {
    "sku": Field(_("SKU"), cells.code),
    "product": Field(_("Product that the variants share"), cells.code),
    "name": Field(_("Name")),
    "options": Field(_("Options, like Size: M; Colour: navy"), cells.options),
    "option": Field(_("One option")),
    "price": Field(_("Price"), cells.amount),
    "currency": Field(_("Currency"), cells.currency),
    "stock": Field(_("Stock"), cells.count),
    "description": Field(_("Description"), cells.paragraphs),
    "url": Field(_("Link")),
    "image_url": Field(_("Image link")),
    "tags": Field(_("Tags"), cells.words),
    "as_of": Field(_("Last updated"), moment),
}
FIELDS: dict[Kind, dict[str, Field]] = {"orders": _ORDERS, "products": _PRODUCTS}
