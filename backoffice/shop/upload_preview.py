"""The records of an upload as its preview shows them: with every field that a shopper can be told."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.html import format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from backoffice.shop import admin_cards as show
from backoffice.shop.admin_cards import Card
from orders import types

_LONGEST_DESCRIPTION = 300


def order_cards(orders: Sequence[types.OrderData]) -> list[Card]:
    notes = ({_("Number"): order.number, _("Note"): order.note} for order in orders if order.note)
    return [
        show.table(_("Notes that shoppers will see"), notes),
        show.table(_("Preview of the first rows"), map(_order, orders)),
        _filled(_("Delivery"), map(_delivery, orders)),
        _filled(_("Payment"), map(_payment, orders)),
    ]


def product_cards(products: Sequence[types.Product]) -> list[Card]:
    return [
        show.table(_("Preview of the first rows"), map(show.product_line, products)),
        _filled(_("Details"), map(_product_details, products)),
    ]


def _filled(title: str, rows: Iterable[dict[str, Any]]) -> Card:
    """Of the rows that have more than their first cell, which names them."""
    return show.table(title, (row for row in rows if any(list(row.values())[1:])))


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _lines(lines: Iterable[Sequence[object]]) -> str:
    cells = (format_html_join(" · ", "{}", ([part] for part in line if part)) for line in lines)
    return format_html_join("", "<div>{}</div>", ([cell] for cell in cells))


def _order(order: types.OrderData) -> dict[str, Any]:
    customer = order.customer
    return show.order_line(order) | {
        _("Items"): _lines(_item(item, order.currency) for item in order.items),
        _("Customer"): _joined(customer.name, customer.id, customer.email, customer.phone),
        _("As of"): show.when(order.as_of),
    }


def _item(item: types.Item, currency: str | None) -> list[str]:
    parts = [f"{item.quantity} × {item.name}", show.options(item.options), item.sku, show.money(item.price, currency)]
    if item.paid is not None:
        parts.append(f"{pgettext('amount', 'Paid')} {show.money(item.paid, currency)}")
    return parts


def _delivery(order: types.OrderData) -> dict[str, Any]:
    return {
        _("Number"): order.number,
        _("Ship to"): show.recipient(order.ship_to),
        _("Ships by"): show.when(order.ships_by),
        _("Shipments"): _lines(map(_parcel, order.shipments)),
        _("Delivered at"): show.when(order.delivered_at),
    }


def _parcel(parcel: types.Shipment) -> list[str | None]:
    return [parcel.carrier, parcel.tracking_number, show.when(parcel.shipped_at), show.when(parcel.delivered_at)]


def _payment(order: types.OrderData) -> dict[str, Any]:
    refunds = ([show.money(refund.amount, order.currency), show.when(refund.at)] for refund in order.refunds)
    return {
        _("Number"): order.number,
        _("Discount"): show.money(order.discount, order.currency),
        _("Shipping cost"): show.money(order.shipping, order.currency),
        _("Tax"): show.money(order.tax, order.currency),
        _("Refunds"): _lines(refunds),
        _("Payment link"): order.pay_url,
    }


def _product_details(product: types.Product) -> dict[str, Any]:
    return {
        _("SKU"): product.sku,
        _("Description"): Truncator(product.description or "").chars(_LONGEST_DESCRIPTION),
        _("Link"): product.url,
        _("Image link"): product.image_url,
        _("Tags"): _joined(*product.tags),
        _("As of"): show.when(product.as_of),
    }
