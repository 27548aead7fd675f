"""Services that answer in Shopclerk's own shapes, whatever carries them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field, TypeAdapter, ValidationError

from common.errors import Unusable, explain
from orders.access import Shopper
from orders.sources.incoming import IncomingProduct
from orders.sources.service import operations
from orders.sources.service.backends import Answer, RemoteOrder
from orders.sources.service.operations import Values
from orders.types import OrderData, Product, Request

_ORDER: TypeAdapter[RemoteOrder | None] = TypeAdapter(RemoteOrder | None)
_ORDERS: TypeAdapter[list[RemoteOrder]] = TypeAdapter(Annotated[list[RemoteOrder], Field(max_length=1000)])
_PRODUCTS: TypeAdapter[list[IncomingProduct]] = TypeAdapter(Annotated[list[IncomingProduct], Field(max_length=5000)])
_ANSWER = TypeAdapter(Answer)


class NativeBackend(ABC):
    @abstractmethod
    def ask(self, operation: str, values: Values, timeout: float) -> Any:
        """The answer as JSON values."""

    def order(self, number: str, timeout: float) -> RemoteOrder | None:
        return self._read(_ORDER, "order", {"number": number}, timeout)

    def orders(self, shopper: Shopper, limit: int, timeout: float) -> Sequence[RemoteOrder]:
        return self._read(_ORDERS, "orders", operations.of_shopper(shopper, limit), timeout)

    def products(self, skus: Sequence[str], timeout: float) -> Sequence[Product]:
        return self._read(_PRODUCTS, "products", {"skus": list(skus)}, timeout)

    def change(self, order: OrderData, request: Request, timeout: float) -> Answer:
        return self._read(_ANSWER, request.kind, operations.of_change(order, request), timeout)

    def _read[T](self, shape: TypeAdapter[T], operation: str, values: Values, timeout: float) -> T:
        answer = self.ask(operation, values, timeout)
        try:
            return shape.validate_python(answer.get(operation, answer) if isinstance(answer, dict) else answer)
        except ValidationError as error:
            raise Unusable(_("The answer is not in the documented shape. %s") % explain(error)[:300]) from None
