"""The dialogue's view of the shop: what is stored, refreshed from the order service where there is one."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property, lru_cache, partial
from typing import Any

from django.conf import settings
from django.utils.crypto import salted_hmac

from assistant.pipeline import hourly_limits
from assistant.tickets import hours
from assistant.understanding.entities.names import NameIndex
from assistant.understanding.entities.numbers import order_numbers
from common.cache.recent import Recent
from common.database.transactions import is_writing
from common.text import fold
from orders import queries
from orders.access import Shopper
from orders.carriers.tracker import Tracker
from orders.carriers.types import Tracking
from orders.sources.service import client
from orders.sources.service.refreshing import Refresher
from orders.types import Order, Product, Shipment

RECENT_ORDERS = 25  # that a description is matched against; an older one is found by its number

_names_changed_at = Recent(queries.names_changed_at)


@lru_cache(maxsize=1)
def _product_names(changed_at: datetime | None) -> tuple[NameIndex, dict[str, list[str]]]:
    families = defaultdict(list)
    for name, family in queries.product_names():
        families[name].append(family)
    return NameIndex(families), families


def code_digest(code: str) -> str:
    return salted_hmac("one-time code", code, algorithm="sha256").hexdigest()


class StoredShop:
    """One turn's reads. Each is made once, however often the flows ask."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._results: dict[tuple[object, ...], Any] = {}
        self._tracker = Tracker()

    @cached_property
    def _refresher(self) -> Refresher | None:
        return Refresher(found) if (found := client.configured()) else None

    def _refresh(self, refresh: Callable[[Refresher], bool]) -> None:
        """Notices are written inside a transaction, which no network call may hold up."""
        if self._refresher and not is_writing():
            started = time.perf_counter()
            seconds = self.seconds
            if refresh(self._refresher):
                self._results.clear()
            self.seconds = seconds + time.perf_counter() - started

    def _once[T](self, read: Callable[..., T], *arguments: Hashable) -> T:
        key = (read, *arguments)
        if key not in self._results:
            started = time.perf_counter()
            self._results[key] = read(*arguments)
            self.seconds += time.perf_counter() - started
        result: T = self._results[key]
        return result

    def orders_numbered(self, typed: Sequence[str], *, fresh: bool = False) -> list[Order]:
        stored = partial(self._once, queries.orders_numbered, tuple(typed))
        self._refresh(lambda remote: remote.orders(typed, stored(), fresh=fresh))
        return [order for order in stored() if not self._refresher or order.number not in self._refresher.gone]

    def recent_orders(self, shopper: Shopper, *, ask: bool = True) -> list[Order]:
        if ask:
            self._refresh(lambda remote: remote.orders_of(shopper, RECENT_ORDERS))
        return self._once(queries.orders_of, shopper, RECENT_ORDERS)

    def tracking(self, order: Order, shipment: Shipment, *, ask: bool = True) -> Tracking:
        started = time.perf_counter()
        tracking = self._tracker.track(order, shipment, ask=ask and not is_writing())
        self.seconds += time.perf_counter() - started
        return tracking

    def history(self, order: Order) -> tuple[int, int] | None:
        return self._once(queries.history, order.customer.id, order.customer.email)

    def products(self, skus: Iterable[str]) -> dict[str, Product]:
        wanted = frozenset(skus)
        if not wanted:
            return {}
        self._refresh(lambda remote: remote.products(wanted))
        return self._once(queries.products, wanted)

    def variants(self, family: str) -> list[Product]:
        stored = partial(self._once, queries.variants, family)
        self._refresh(lambda remote: remote.products(variant.sku for variant in stored()))
        return stored()

    def products_named(self, text: str) -> dict[str, str]:
        words = [word.strip("?,.") for word in text.split() if "-" in word][:8]
        codes = {*words, *(number.text for number in order_numbers(text) if number.likely)}
        if by_sku := self.products({spelt for code in codes for spelt in (code, code.upper())}):
            return {product.product or product.sku: product.name for product in by_sku.values()}
        index, families = self.names()
        return {family: name for name in index.best(fold(text)) for family in families[name]}

    def names(self) -> tuple[NameIndex, dict[str, list[str]]]:
        """The index of the products' names, and the families that have each."""
        return _product_names(_names_changed_at())

    def within(self, limits: Mapping[str, int]) -> bool:
        return hourly_limits.within(limits)

    def staff_present(self) -> bool:
        return hours.staff_present()

    def can_mail(self) -> bool:
        return bool(settings.MAIL_CONFIGURED)

    def digest(self, code: str) -> str:
        return code_digest(code)
