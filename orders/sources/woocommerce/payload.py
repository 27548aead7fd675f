"""An order as WooCommerce's webhooks send it: the REST v3 shape, of which only what is used is declared."""

import html
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, Field

from orders.sources.files.layout import Values
from orders.sources.files.mappings import status_of
from orders.sources.files.native_shapes import item_from, person
from orders.sources.woocommerce import exports as woocommerce
from orders.types import Amount


class _Address(BaseModel):
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    phone: str | None = None
    address_1: str | None = None
    address_2: str | None = None
    city: str | None = None
    state: str | None = None
    postcode: str | None = None
    country: str | None = None

    def native(self) -> Values:
        parts = {"name": self.first_name, "address": self.address_1, "address2": self.address_2, "region": self.state}
        return person(self.model_dump() | parts)


class _Meta(BaseModel):
    key: str
    value: Any = None


class _Line(BaseModel):
    name: str
    sku: str | None = None
    quantity: int = 1
    subtotal: Amount | None = None
    total: Amount | None = None
    meta_data: list[_Meta] = []

    def native(self) -> Values:
        options = woocommerce.options_in({meta.key: meta.value for meta in self.meta_data})
        item = {"sku": self.sku, "name": html.unescape(self.name), "options": options, "quantity": self.quantity}
        return item_from(item | {"line_price": self.subtotal, "paid": self.total})


class _Refund(BaseModel):
    total: Annotated[Decimal, Field(gt=-(10**12), lt=10**12)]  # negative


class WooOrder(BaseModel):
    id: int | None = None
    number: str | int
    status: str
    date_created_gmt: datetime | None = None
    date_modified_gmt: datetime | None = None
    currency: str | None = None
    total: Amount | None = None
    discount_total: Amount | None = None
    shipping_total: Amount | None = None
    total_tax: Amount | None = None
    payment_url: str | None = None
    customer_id: int = 0  # a guest
    billing: _Address = _Address()
    shipping: _Address = _Address()
    line_items: list[_Line] = []
    refunds: list[_Refund] | None = None
    meta_data: list[_Meta] = []

    def native(self) -> Values:
        status = status_of(self.status, woocommerce.WEBTOFFEE_ORDERS, woocommerce.ADVANCED_ORDERS)
        tracking = next((meta.value for meta in self.meta_data if meta.key == "_wc_shipment_tracking_items"), None)
        refunded = sum(abs(refund.total) for refund in self.refunds or [])
        values = {
            "number": self.number,
            "status": status,
            "placed_at": _in_utc(self.date_created_gmt),
            "as_of": _in_utc(self.date_modified_gmt),
            "currency": self.currency,
            "total": self.total,
            "discount": self.discount_total,
            "shipping": self.shipping_total,
            "tax": self.total_tax,
            "customer": self.billing.native() | ({"id": self.customer_id} if self.customer_id else {}),
            "ship_to": self.shipping.native(),
            "items": [line.native() for line in self.line_items] or None,
            "shipments": woocommerce.shipments_in(tracking) or None,
            # These have no dates or items. As one total, they leave what an export said of each in place.
            "refunds": None if self.refunds is None else [{"amount": refunded}] if refunded else [],
        }
        pay_url = self.payment_url if status == "unpaid" else None
        return {name: value for name, value in values.items() if value is not None} | {"pay_url": pay_url}


def _in_utc(moment: datetime | None) -> datetime | None:
    return moment.replace(tzinfo=moment.tzinfo or UTC) if moment else None
