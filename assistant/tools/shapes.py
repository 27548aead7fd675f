"""The tools' arguments and results. Results are kept small, since they often go into a prompt."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from languages import DEFAULT
from orders.types import Kind, Line, Long, Name, Problem, Refund, RequestStatus, Sending, ShipTo, Status
from workflows.content import Language


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt argument must not be a change with a part left out


class ForCustomer(Arguments):
    customer_id: Name | None = Field(None, description="The shop's id of the signed-in customer.")
    email: Name | None = Field(None, description="In place of an id: an email that you have verified is theirs.")


class ForOrder(ForCustomer):
    order_number: Name


class Page(ForCustomer):
    limit: Annotated[int, Field(ge=1, le=25)] = 5


class ForProduct(Arguments):
    product: Name = Field(description="A SKU, or a product's name.")


class ForChange(ForOrder):
    reason: Long | None = Field(None, description="In the customer's own words.")
    language: Language = Field(DEFAULT, description="Of the text to show.")
    idempotency_key: Name | None = Field(None, description="Repeating one returns the first proposal.")


class NewAddress(ForChange):
    new_address: ShipTo = Field(description="Only the parts that change. An address must be whole.")


class WithItems(ForChange):
    items: Annotated[list[Line], Field(min_length=1, max_length=500)]


class WithProblem(ForChange):
    problem: Problem
    items: Annotated[list[Line], Field(max_length=500)] = []


class Confirmation(Arguments):
    proposal_id: Name


class Result(BaseModel):
    queryable: bool = Field(True, description="False if there is no such thing, or it is not this customer's.")


class ItemSummary(BaseModel):
    sku: str
    name: str
    quantity: int


class RequestSummary(BaseModel):
    id: str
    kind: Kind
    status: RequestStatus
    amount: Decimal | None
    sending: Sending | None = Field(None, description="While queued or sent, the shop's system has not made it yet.")


class OrderSummary(BaseModel):
    number: str
    status: Status
    placed_at: datetime | None
    total: Decimal | None
    currency: str | None
    items: list[ItemSummary]
    note: str | None
    open_requests: list[RequestSummary]
    as_of: datetime | None


class OrderResult(Result):
    order: OrderSummary | None = None


class OrdersResult(Result):
    orders: list[OrderSummary] = []


class TrackingResult(Result):
    status: Status | None = None
    parcels: list[dict[str, str | None]] = []
    as_of: datetime | None = None


class Variant(BaseModel):
    sku: str
    name: str
    price: Decimal | None
    stock: int | None = Field(description="Null is unknown.")
    as_of: datetime | None


class StockResult(Result):
    variants: list[Variant] = []


class RefundResult(Result):
    refunds: list[Refund] = Field([], description="Only these have been paid.")
    requests: list[RequestSummary] = []
    currency: str | None = None


class ProposalResult(BaseModel):
    proposal_id: str
    text: str = Field(description="Show this to the customer, word for word, before confirming.")
    amount: Decimal | None = Field(description="To refund. Null where staff must settle it.")
    extra: Decimal = Field(description="More for the customer to pay.")
    currency: str | None
    needs_staff: bool
    expires_at: datetime


class ConfirmationResult(BaseModel):
    request: RequestSummary
    text: str = Field(description="What to tell the customer.")
