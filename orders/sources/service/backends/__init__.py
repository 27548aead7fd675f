"""The seam between Shopclerk and a shop's order system.

A backend translates, and makes one try within the timeout. Retries, the breaker, the check that an answer is the one
asked for, ownership, and finding out after a lost answer are the same for all, and live outside it.
"""

from collections.abc import Sequence
from typing import Literal, Protocol

from pydantic import BaseModel, Field

from orders.access import Shopper
from orders.sources.incoming import IncomingOrder
from orders.types import OrderData, Product, Request


class RemoteOrder(IncomingOrder):
    changes: list[str] = Field(default_factory=list)  # the ids of the requests that the service has carried out


class Answer(BaseModel):
    outcome: Literal["done", "refused"]
    reason: str | None = None  # for staff


class Backend(Protocol):
    """Each method raises `Unavailable`: `Temporary` if another try may help, and `NotSent` if nothing left."""

    def order(self, number: str, timeout: float) -> RemoteOrder | None: ...

    def orders(self, shopper: Shopper, limit: int, timeout: float) -> Sequence[RemoteOrder]:
        """The newest first."""

    def products(self, skus: Sequence[str], timeout: float) -> Sequence[Product]:
        """These, and the other variants of their products."""

    def change(self, order: OrderData, request: Request, timeout: float) -> Answer:
        """It is never repeated once it may have arrived. Where the outcome is not plain, raise `Unavailable`."""
