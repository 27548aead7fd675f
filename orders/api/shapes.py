"""The bodies of the data endpoints, beside the order and the product themselves."""

from datetime import datetime

from pydantic import BaseModel, Field

from orders.sources.incoming import IncomingOrder, IncomingProduct, StockLevel
from orders.types import Order, Status

LARGEST_BATCH = 1000


class OrderStatus(BaseModel):
    number: str
    status: Status
    note: str | None
    updated_at: datetime | None


class OrderStatusAnswer(BaseModel):
    queryable: bool
    order: OrderStatus | None = None


class ProductStock(BaseModel):
    sku: str
    name: str
    stock: int | None = Field(description="Null is unknown.")
    updated_at: datetime | None


class ProductStockAnswer(BaseModel):
    queryable: bool
    product: ProductStock | None = None


class OrderPaging(BaseModel):
    limit: int = Field(default=20, ge=1, le=100)
    offset: int = Field(default=0, ge=0, le=1_000_000)


class OrderPage(BaseModel):
    orders: list[Order]
    next_offset: int | None = Field(description="Null on the last page.")


class Ownership(BaseModel):
    own: bool | None = Field(
        default=None,
        description="True makes Shopclerk the system of record, and false makes the orders copies, "
        "except those of an order service that is in use. "
        "Left out, a known order stays what it is, and a new one is a copy.",
    )


class OrderBatch(Ownership):
    orders: list[IncomingOrder] = Field(max_length=LARGEST_BATCH)


class ProductBatch(BaseModel):
    products: list[IncomingProduct] = Field(max_length=LARGEST_BATCH)


class StockBatch(BaseModel):
    stock: list[StockLevel] = Field(max_length=LARGEST_BATCH)


class Stored(BaseModel):
    created: int
    updated: int
    unchanged: int
    older: int = Field(description="Left as they were, because what is stored is newer.")
    without_contact: int = Field(description="Orders with no email or phone, which guests cannot look up.")


class WebhookReceipt(BaseModel):
    stored: bool
    reason: str | None = Field(default=None, description="Why nothing was stored.")
