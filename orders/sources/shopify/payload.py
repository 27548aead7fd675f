"""An order as Shopify's webhooks send it: the REST shape, of which only what is used is declared."""

from decimal import Decimal

from pydantic import AwareDatetime, BaseModel

from orders.sources.files.layout import Values
from orders.sources.files.mappings import status_of
from orders.sources.files.native_shapes import person
from orders.sources.incoming import generated_sku
from orders.sources.shopify import exports as shopify
from orders.types import Amount

_SAMPLE = (820982911946154508, "#9999")  # what "Send test notification" delivers


class _Money(BaseModel):
    amount: Amount


class _MoneySet(BaseModel):
    shop_money: _Money


class _Address(BaseModel):
    name: str | None = None
    phone: str | None = None
    address1: str | None = None
    address2: str | None = None
    city: str | None = None
    province_code: str | None = None
    zip: str | None = None
    country_code: str | None = None

    def native(self) -> Values:
        parts = {"address": self.address1, "region": self.province_code, "postcode": self.zip}
        return person(self.model_dump() | parts | {"country": self.country_code})


class _Customer(BaseModel):
    id: int | None = None
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    phone: str | None = None


class _Line(BaseModel):
    id: int | None = None
    sku: str | None = None
    name: str | None = None
    title: str = ""
    quantity: int = 1
    price: Amount | None = None
    discount_allocations: list[_Money] = []

    @property
    def code(self) -> str:
        return (self.sku or "").strip() or generated_sku(self.name or self.title)

    def native(self, removed: int) -> Values:
        item: Values = {"sku": self.code, "name": self.name or self.title, "quantity": self.quantity - removed}
        if self.price is None:
            return item
        paid = max(self.price * self.quantity - sum(discount.amount for discount in self.discount_allocations), 0)
        says_paid = "discount_allocations" in self.model_fields_set and not removed
        return item | {"price": self.price} | ({"paid": paid} if says_paid else {})


class _Fulfilment(BaseModel):
    status: str = "success"
    shipment_status: str | None = None
    created_at: AwareDatetime | None = None
    tracking_company: str | None = None
    tracking_number: str | None = None
    tracking_numbers: list[str] = []
    line_items: list[_Line] = []

    def native(self) -> list[Values]:
        skus = [line.code for line in self.line_items]
        parcel = {"carrier": self.tracking_company, "shipped_at": self.created_at, "skus": skus}
        with_each = [parcel | {"tracking_number": number} for number in self.tracking_numbers]
        return with_each or [parcel | {"tracking_number": self.tracking_number}]


class _Transaction(_Money):
    kind: str = "refund"
    status: str = "success"
    currency: str | None = None


class _RefundLine(BaseModel):
    line_item_id: int
    quantity: int
    subtotal: Amount = Decimal(0)
    total_tax: Amount = Decimal(0)


class _Refund(BaseModel):
    created_at: AwareDatetime | None = None
    transactions: list[_Transaction] = []
    refund_line_items: list[_RefundLine] = []

    def amount(self, currency: str | None) -> Decimal:
        paid_back = [one for one in self.transactions if (one.kind, one.status) == ("refund", "success")]
        if all(one.currency in (None, currency) for one in paid_back):
            return sum((one.amount for one in paid_back), Decimal(0))
        # Paid back in the shopper's currency. Only the lines are in the shop's, like the order's total.
        return sum((line.subtotal + line.total_tax for line in self.refund_line_items), Decimal(0))


class ShopifyOrder(BaseModel):
    id: int | None = None
    name: str
    financial_status: str | None = None
    fulfillment_status: str | None = None
    created_at: AwareDatetime | None = None
    updated_at: AwareDatetime | None = None
    cancelled_at: AwareDatetime | None = None
    currency: str | None = None
    total_price: Amount | None = None
    total_discounts: Amount | None = None
    total_tax: Amount | None = None
    total_shipping_price_set: _MoneySet | None = None
    email: str | None = None
    phone: str | None = None
    tags: str | None = None
    customer: _Customer | None = None
    billing_address: _Address | None = None
    shipping_address: _Address | None = None
    line_items: list[_Line] = []
    fulfillments: list[_Fulfilment] = []
    refunds: list[_Refund] = []

    @property
    def is_sample(self) -> bool:
        return (self.id, self.name) == _SAMPLE

    def native(self) -> Values:
        sent = [fulfilment for fulfilment in self.fulfillments if fulfilment.status == "success"]
        given = self.model_fields_set
        shipping = self.total_shipping_price_set
        values = {
            "number": self.name,
            "status": self._status(sent),
            "placed_at": self.created_at,
            "as_of": self.updated_at,
            "currency": self.currency,
            "total": self.total_price,
            "discount": self.total_discounts,
            "tax": self.total_tax,
            "shipping": shipping.shop_money.amount if shipping else None,
            "tags": None if self.tags is None else [tag for part in self.tags.split(",") if (tag := part.strip())],
            "customer": self._customer(),
            "ship_to": self.shipping_address.native() if self.shipping_address else None,
            "items": self._items() or None,
            "shipments": [parcel for one in sent for parcel in one.native()] if "fulfillments" in given else None,
            "refunds": self._refunds() if "refunds" in given else None,
        }
        return {name: value for name, value in values.items() if value is not None}

    def _status(self, sent: list[_Fulfilment]) -> str:
        payment = status_of(self.financial_status or "pending", shopify.ORDERS)
        fulfilment = status_of(self.fulfillment_status or "unfulfilled", shopify.ORDERS)
        status = shopify.order_status(payment, fulfilment, self.cancelled_at is not None)
        has_arrived = {one.shipment_status for one in sent} == {"delivered"}
        return "delivered" if status == "shipped" and has_arrived else status

    def _customer(self) -> Values:
        known = self.customer or _Customer()
        billed = self.billing_address or _Address()
        names = {"name": known.first_name, "last_name": known.last_name} if known.last_name else {"name": billed.name}
        contacts = {"email": self.email or known.email, "phone": self.phone or known.phone or billed.phone}
        return person({"id": known.id} | names | contacts)

    def _items(self) -> list[Values]:
        """A line that was edited out of the order stays listed, with a refund that moved no money."""
        edits = [line for refund in self.refunds if not refund.transactions for line in refund.refund_line_items]
        items = [
            line.native(sum(edit.quantity for edit in edits if edit.line_item_id == line.id))
            for line in self.line_items
        ]
        return [item for item in items if item["quantity"] > 0] or [line.native(0) for line in self.line_items]

    def _refunds(self) -> list[Values]:
        lines = {line.id: line for line in self.line_items}
        return [
            {"amount": amount, "at": refund.created_at, "skus": _skus(refund, lines)}
            for refund in self.refunds
            if (amount := refund.amount(self.currency))
        ]


def _skus(refund: _Refund, lines: dict[int | None, _Line]) -> list[str]:
    """One for each unit."""
    known = [line for line in refund.refund_line_items if line.line_item_id in lines]
    return [lines[line.line_item_id].code for line in known for _unit in range(min(line.quantity, 1000))]
