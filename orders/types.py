"""The shop's facts as plain values. These are also the native file format and the API's shapes."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Final, Literal

from pydantic import AwareDatetime, BaseModel, Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema

type Status = Literal[
    "unpaid", "paid", "packing", "on_hold", "partly_shipped", "shipped", "delivered", "cancelled", "refunded"
]
type Kind = Literal["cancel", "change_address", "change_order", "return", "exchange", "problem"]
type RequestStatus = Literal["pending", "approved", "done", "declined", "withdrawn"]
type Problem = Literal["damaged", "wrong", "missing", "never_came"]
type Source = Literal["own", "copy", "remote"]  # the API's name for an order's owner
type Owner = Source
# A change on its way to the order service, and then what became of it. `unsent` and `unknown` go back to staff.
type Sending = Literal["queued", "sent", "made", "refused", "unsent", "unknown"]

OWN: Final = "own"  # Shopclerk is the system of record
COPY: Final = "copy"  # the shop's system is, and only staff can reach it
LIVE: Final = "remote"  # the shop's system is, and Shopclerk reads and changes the order there

UNSHIPPED = ("unpaid", "paid", "packing", "on_hold")
SHIPPED = ("partly_shipped", "shipped", "delivered")
CLOSED = ("cancelled", "refunded")
BEFORE_SHIPPING = ("cancel", "change_address", "change_order")  # the kinds of request that change the order itself
SWAPS = ("change_order", "exchange")  # the kinds that name another variant
SENT_BACK = ("return", "exchange")  # the kinds of request for which goods come back
STILL_OPEN = ("pending", "approved")  # of a request
ERASED = "[erased]"  # stands where an erased customer's detail was

_NO_NUL = r"^[^\x00]*$"
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_NO_NUL)]
Short = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500, pattern=_NO_NUL)]
Long = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000, pattern=_NO_NUL)]
Amount = Annotated[Decimal, Field(ge=0, lt=10**12)]
Currency = Annotated[str, StringConstraints(pattern="^[A-Z]{3}$")]
Quantity = Annotated[int, Field(ge=0, le=1_000_000)]


class Customer(BaseModel):
    id: Short | None = None
    name: Short | None = None
    email: Short | None = None
    phone: Short | None = None
    tags: list[Short] = Field(default_factory=list)


class ShipTo(BaseModel):
    name: Short | None = None
    phone: Short | None = None
    address: Short | None = None


class Item(BaseModel):
    sku: Name
    name: Short
    options: dict[Short, Short] = Field(default_factory=dict)
    quantity: Quantity = 1
    price: Amount | None = None  # of one, before discounts
    paid: Amount | None = None  # for the line, after discounts
    tags: list[Short] = Field(default_factory=list)


class Shipment(BaseModel):
    carrier: Short | None = None
    tracking_number: Short | None = None
    shipped_at: AwareDatetime | None = None
    delivered_at: AwareDatetime | None = None
    skus: list[Name] = Field(default_factory=list)


class Refund(BaseModel):
    amount: Amount
    at: AwareDatetime | None = None
    skus: list[Name] = Field(default_factory=list)


class OrderData(BaseModel):
    """An order as the shop describes it."""

    number: Name
    status: Status
    placed_at: AwareDatetime | None = None
    delivered_at: AwareDatetime | None = None
    currency: Currency | None = None
    total: Amount | None = None
    customer: Customer = Field(default_factory=Customer)
    ship_to: ShipTo = Field(default_factory=ShipTo)
    items: list[Item] = Field(default_factory=list)
    shipments: list[Shipment] = Field(default_factory=list)
    refunds: list[Refund] = Field(default_factory=list)
    as_of: AwareDatetime | None = None
    ships_by: date | AwareDatetime | None = None
    note: Long | None = None
    pay_url: Long | None = None
    discount: Amount | None = None
    shipping: Amount | None = None
    tax: Amount | None = None
    tags: list[Short] = Field(default_factory=list)


class Line(BaseModel):
    """Some of one item of an order, and the variant wanted in its place."""

    sku: Name
    quantity: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    new_sku: Name | None = None


class Change(BaseModel):
    """What a shopper asks for."""

    kind: Kind
    items: list[Line] = Field(default_factory=list)
    reason: Long | None = None
    problem: Problem | None = None  # set when the goods are at fault, whatever the kind
    new_address: ShipTo | None = None  # only the parts that change

    @property
    def swapped_skus(self) -> list[str]:
        """The old and the new variant of each line that is swapped."""
        return [sku for line in self.items if line.new_sku for sku in (line.sku, line.new_sku)]


class Terms(Change):
    """A change with its money, as code computed it."""

    amount: Amount | None = None  # to refund; null where staff must settle it
    extra: Amount = Decimal(0)  # more for the shopper to pay
    currency: Currency | None = None


class Request(Terms):
    """A change that the shopper confirmed."""

    id: str
    status: RequestStatus
    created_at: AwareDatetime
    verified: bool = True  # false for a guest to whom no code could be sent
    tracking_number: Short | None = None  # of the parcel sent back
    note: Long = ""  # from staff, for the shopper
    sending: Sending | None = None  # null unless the order service is to make it
    refunds_before: list[Refund] = Field(default_factory=list)  # already on record at the yes, so not for this

    @property
    def reference(self) -> str:
        return reference(self.id)

    @property
    def is_open(self) -> bool:
        return self.status in STILL_OPEN

    @property
    def is_being_sent(self) -> bool:
        return self.sending in ("queued", "sent")

    @property
    def stands(self) -> bool:
        return self.status not in ("declined", "withdrawn")


class Order(OrderData):
    """An order as Shopclerk holds it. `version` rises with every write to it or to its requests."""

    source: Source = COPY
    version: int = 0
    requests: list[Request] = Field(default_factory=list)
    live_changes: SkipJsonSchema[frozenset[Kind]] = Field(frozenset(), exclude=True)  # that its live source can make

    @property
    def is_own(self) -> bool:
        return self.source == OWN

    @property
    def is_copy(self) -> bool:
        return self.source == COPY

    @property
    def is_live(self) -> bool:
        return self.source == LIVE

    def can_make(self, kind: Kind) -> bool:
        """Whether Shopclerk can change the order, itself or through its live source."""
        return self.is_own or kind in self.live_changes

    def is_changed_by_hand(self, request: Request) -> bool:
        """Whether staff must carry the request out in the shop's system."""
        if request.sending or not request.is_open:
            return False
        if request.status == "approved":  # only an approval sends it, and that one did not
            return not self.is_own
        return not self.can_make(request.kind)


class Product(BaseModel):
    """One variant. Variants of a product share `product`."""

    sku: Name
    product: Short | None = None
    name: Short
    options: dict[Short, Short] = Field(default_factory=dict)
    price: Amount | None = None
    currency: Currency | None = None
    stock: Annotated[int, Field(gt=-(10**9), lt=10**9)] | None = None  # null is unknown
    description: Long | None = None
    url: Long | None = None
    image_url: Long | None = None
    tags: list[Short] = Field(default_factory=list)
    as_of: AwareDatetime | None = None


def reference(identifier: str) -> str:
    """The short form of a request's or a ticket's id, for people to quote."""
    return identifier[-8:].upper()
