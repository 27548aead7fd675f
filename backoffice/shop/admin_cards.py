"""Orders, products and log entries laid out for people to read. The template escapes every value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from babel.numbers import format_currency
from django.contrib.admin.utils import quote
from django.urls import NoReverseMatch, reverse
from django.utils import formats, timezone, translation
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from orders import models, types


@dataclass(frozen=True)
class Card:
    """Labelled facts, or a table."""

    title: str
    facts: Sequence[tuple[str, Any]] = ()
    table: Mapping[str, Any] | None = None


def facts(title: str, values: Mapping[str, Any]) -> Card:
    return Card(title, facts=[(label, value) for label, value in values.items() if value not in (None, "")])


def table(title: str, rows: Iterable[Mapping[str, Any]]) -> Card:
    """Without the columns that no row fills."""
    rows = list(rows)
    headers = [header for header in (rows[0] if rows else ()) if any(row[header] not in (None, "") for row in rows)]
    cells = [["" if row[header] is None else row[header] for header in headers] for row in rows]
    return Card(title, table={"headers": headers, "rows": cells} if rows else None)


def money(amount: Decimal | None, currency: str | None) -> str:
    if amount is None or not currency:
        return "" if amount is None else str(amount)
    return format_currency(amount, currency, locale=(translation.get_language() or "en")[:2])


def when(moment: date | None) -> str:
    if isinstance(moment, datetime):
        local = formats.date_format(timezone.localtime(moment), "Y-m-d H:i")
        return format_html('<span class="whitespace-nowrap">{}</span>', local)
    return moment.isoformat() if moment else ""


def link(model: str, key: int | str, text: object) -> str:
    page, argument = ("inbox:request", key) if model == "request" else (f"admin:orders_{model}_change", quote(key))
    try:
        address = reverse(page, args=[argument])
    except NoReverseMatch:
        return str(text)
    return format_html('<a class="text-link" href="{}">{}</a>', address, text)


def options(chosen: Mapping[str, str]) -> str:
    return ", ".join(f"{name}: {value}" for name, value in chosen.items())


def contents(order: types.OrderData) -> str:
    return ", ".join(f"{item.quantity} × {item.name}" for item in order.items)


def buyer(order: types.OrderData) -> str:
    customer = order.customer
    return customer.name or customer.email or customer.id or customer.phone or order.ship_to.name or ""


def recipient(ship_to: types.ShipTo | None) -> str:
    return ", ".join(filter(None, (ship_to.name, ship_to.phone, ship_to.address))) if ship_to else ""


def order_cards(row: models.Order) -> list[Card]:
    order = row.data
    requests = [stored.data for stored in row.requests.order_by("created_at")]
    return [
        _summary(row),
        _people(order),
        _payment(order),
        table(_("Items"), (_item(item, order.currency) for item in order.items)),
        table(_("Shipments"), (_shipment(parcel, order) for parcel in order.shipments)),
        table(_("Refunds"), (_refund(refund, order) for refund in order.refunds)),
        table(_("Requests"), (_request(request, order) for request in requests)),
    ]


def _summary(row: models.Order) -> Card:
    order = row.data
    values = {
        _("Status"): row.get_status_display(),
        _("Placed"): when(order.placed_at),
        _("Ships by"): when(order.ships_by),
        _("Delivered at"): when(order.delivered_at),
        _("Source"): row.get_source_display(),
        _("As of"): when(row.as_of),
        _("Note that the shopper sees"): order.note,
        _("Hidden note"): row.hidden_note,
        _("Tags"): ", ".join(order.tags),
    }
    return facts(_("Order"), values)


def _people(order: types.OrderData) -> Card:
    customer = order.customer
    key = models.Customer.key_of(order.customer)
    values = {
        pgettext("person", "Name"): link("customer", key, buyer(order)) if key else customer.name,
        _("Customer id"): customer.id,
        _("Email"): customer.email,
        _("Phone"): customer.phone,
        _("Tags"): ", ".join(customer.tags),
        _("Ship to"): recipient(order.ship_to),
    }
    return facts(_("Customer"), values)


def _payment(order: types.OrderData) -> Card:
    amounts = {_("Total"): order.total, _("Discount"): order.discount, _("Shipping cost"): order.shipping}
    values = {label: money(amount, order.currency) for label, amount in (amounts | {_("Tax"): order.tax}).items()}
    return facts(_("Payment"), values | {_("Payment link"): order.pay_url})


def _item(item: types.Item, currency: str | None) -> dict[str, Any]:
    return {
        _("Item"): item.name,
        _("Options"): options(item.options),
        _("SKU"): item.sku,
        _("Quantity"): item.quantity,
        _("Price"): money(item.price, currency),
        pgettext("amount", "Paid"): money(item.paid, currency),
        _("Tags"): ", ".join(item.tags),
    }


def _names(skus: Iterable[str], order: types.OrderData) -> str:
    names = {item.sku: item.name for item in order.items}
    return ", ".join(names.get(sku, sku) for sku in skus)


def _shipment(parcel: types.Shipment, order: types.OrderData) -> dict[str, Any]:
    return {
        _("Carrier"): parcel.carrier,
        _("Tracking number"): parcel.tracking_number,
        _("Shipped at"): when(parcel.shipped_at),
        _("Delivered at"): when(parcel.delivered_at),
        _("Items"): _names(parcel.skus, order),
    }


def _refund(refund: types.Refund, order: types.OrderData) -> dict[str, Any]:
    amount = money(refund.amount, order.currency)
    return {_("Amount"): amount, _("When"): when(refund.at), _("Items"): _names(refund.skus, order)}


def _request(request: types.Request, order: types.OrderData) -> dict[str, Any]:
    lines = [
        f"{line.quantity} × {_names([line.sku], order)}" + (f" → {line.new_sku}" if line.new_sku else "")
        for line in request.items
    ]
    return {
        _("Request"): link("request", request.id, request.reference),
        _("Kind"): models.KINDS[request.kind],
        _("Status"): models.REQUEST_STATUSES[request.status],
        _("Asked"): when(request.created_at),
        _("Details"): "; ".join(filter(None, [*lines, recipient(request.new_address), request.reason])),
        _("Refund"): money(request.amount or None, request.currency),
        _("Extra to pay"): money(request.extra or None, request.currency),
    }


def order_line(order: types.OrderData) -> dict[str, Any]:
    return {
        _("Number"): order.number,
        _("Status"): models.STATUSES[order.status],
        _("Placed"): when(order.placed_at),
        _("Items"): contents(order),
        _("Total"): money(order.total, order.currency),
    }


def product_line(product: types.Product) -> dict[str, Any]:
    return {
        _("SKU"): product.sku,
        _("Name"): product.name,
        _("Options"): options(product.options),
        _("Price"): money(product.price, product.currency),
        _("Stock"): _("Unknown") if product.stock is None else product.stock,
    }


def differences(before: str, after: str) -> Card:
    """What a step of the log changed in the order."""
    old, new = (_changeable(types.OrderData.model_validate_json(one)) if one else {} for one in (before, after))
    changed = [part for part in new if old.get(part) != new[part]]
    rows = ({_("What"): part, _("Before"): old.get(part), _("After"): new[part]} for part in changed)
    return table(_("Change to the order"), rows)


def _changeable(order: types.OrderData) -> dict[str, Any]:
    return {
        _("Status"): models.STATUSES[order.status],
        _("Ship to"): recipient(order.ship_to),
        _("Items"): ", ".join(f"{item.quantity} × {item.name} ({item.sku})" for item in order.items),
        _("Total"): money(order.total, order.currency),
    }
