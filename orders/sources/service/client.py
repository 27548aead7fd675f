"""The configured order service, behind the timeout, retries and breaker, with its answers checked."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from common.cache.recent import Recent
from common.errors import Unavailable, Unusable
from common.outside import network
from orders.access import Access, Shopper, access
from orders.lookup_keys import number_key
from orders.sources.service.backends import Backend, RemoteOrder
from orders.sources.service.models import OrderService
from orders.types import Product

logger = logging.getLogger(__name__)
NAME = "The order service"
READ_DEADLINE = 9.0  # for all tries together, so that a caller who waits 10 s gets an answer


class Service:
    def __init__(self, row: OrderService) -> None:
        self.row = row

    def offers(self, operation: str) -> bool:
        return operation in self.row.operations

    @cached_property
    def backend(self) -> Backend:
        if self.row.protocol == "mcp":
            from orders.sources.service.backends.mcp import McpBackend

            return McpBackend(self.row.url, credentials(self.row), self.row.operations)
        from orders.sources.service.backends.http import HttpBackend

        return HttpBackend(self.row.url, credentials(self.row))

    def order(self, number: str) -> RemoteOrder | None:
        def read(backend: Backend, timeout: float) -> RemoteOrder | None:
            asked_at = timezone.now()
            order = backend.order(number, timeout)
            if order and number_key(order.number) != number_key(number):
                raise Unusable(_("The answer is about another order than the one asked for."))
            return order and order.model_copy(update={"as_of": asked_at})

        return self.call(read)

    def orders(self, shopper: Shopper, limit: int) -> list[RemoteOrder]:
        """Only the shopper's own, whatever the service sent."""
        asked_at = timezone.now()
        listed = self.call(lambda backend, timeout: backend.orders(shopper, limit, timeout))
        own = [order for order in listed if access(shopper, order) == Access.FULL]
        return [order.model_copy(update={"as_of": asked_at}) for order in own[:limit]]

    def products(self, skus: Sequence[str]) -> list[Product]:
        asked_at = timezone.now()
        listed = self.call(lambda backend, timeout: backend.products(skus, timeout))
        return [product.model_copy(update={"as_of": asked_at}) for product in listed]

    def call[T](self, attempt: Callable[[Backend, float], T], deadline: float | None = READ_DEADLINE) -> T:
        network.require(NAME)
        backend = self.backend  # its first import takes none of the call's time
        try:
            return network.call(NAME, lambda timeout: attempt(backend, timeout), deadline=deadline)
        except Unavailable as fault:
            logger.warning("The order service failed: %s", without_credentials(str(fault)))
            raise


class Trial(Service):
    """For the admin's test: one try, which neither heeds nor trips the breaker."""

    def call[T](self, attempt: Callable[[Backend, float], T], deadline: float | None = None) -> T:
        return attempt(self.backend, network.TIMEOUT)


@Recent
def configured() -> Service | None:
    row = OrderService.objects.filter(enabled=True).defer("tools").first()
    return Service(row) if row and "order" in row.operations else None


def credentials(row: OrderService) -> dict[str, str]:
    """The environment names both the token and its host, so no address that is typed can draw the token to it."""
    token = settings.ORDER_SERVICE_TOKEN
    return {"Authorization": f"Bearer {token}"} if token and row.host == settings.ORDER_SERVICE_HOST else {}


def without_credentials(text: str) -> str:
    """For words of the service's own, which could repeat what it was sent."""
    return text.replace(token, "…") if (token := settings.ORDER_SERVICE_TOKEN) else text
