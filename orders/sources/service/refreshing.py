"""Bringing stored orders and products up to date from the order service, for one turn or tool call."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import batched

from django.core.cache import cache
from django.utils import timezone

from common.errors import Unavailable
from orders.access import Shopper
from orders.lookup_keys import number_key
from orders.sources import storing
from orders.sources.service.backends import RemoteOrder
from orders.sources.service.client import Service
from orders.sources.service.source import ORDER_SERVICE
from orders.types import Order, OrderData

FRESH_FOR = timedelta(seconds=60)
MOST_NUMBERS = 3  # of one message that are asked about
_SKUS_PER_CALL = 50


class Refresher:
    """Each method says whether it stored anything.

    It asks about a thing at most once. A second answer could differ, which would make stale what the turn has already
    read, and the turn would be run again for ever.
    """

    def __init__(self, service: Service) -> None:
        self._service = service
        self._asked: set[str] = set()  # number keys
        self._listed: set[Shopper] = set()
        self._skus: set[str] = set()
        self._for_a_change = False
        self.gone: set[str] = set()  # numbers of stored orders that the service no longer has

    def orders(self, typed: Sequence[str], stored: Sequence[Order], *, fresh: bool) -> bool:
        self._for_a_change |= fresh
        spellings: dict[str, str] = {}
        for number in typed:
            spellings.setdefault(number_key(number), number)
        changed = False
        for key, number in list(spellings.items())[:MOST_NUMBERS]:
            known = [order for order in stored if number_key(order.number) == key]
            if key and key not in self._asked and _is_due(key, known, fresh):
                changed |= self._ask(number, known)
                self._asked.add(key)
        return changed

    def _ask(self, typed: str, known: Sequence[Order]) -> bool:
        if known:
            answers = {order.number: self._service.order(order.number) for order in known if not order.is_own}
            self.gone |= {order.number for order in known if order.is_live and not answers[order.number]}
            found = [order for order in answers.values() if order]
        else:
            other = typed[1:] if typed.startswith("#") else f"#{typed}"  # shoppers add the sign, or leave it out
            found = list(filter(None, [self._service.order(typed) or self._service.order(other)]))
        if not found and not self.gone:
            _remember("missing", number_key(typed))
        return store(found)

    def orders_of(self, shopper: Shopper, limit: int) -> bool:
        who = Shopper(shopper.customer_id, shopper.email, shopper.phone)
        if not who.is_known or not self._service.offers("orders") or who in self._listed or _remembers("list", who):
            return False
        self._listed.add(who)
        changed = store(
            order for order in self._service.orders(who, limit) if number_key(order.number) not in self._asked
        )
        _remember("list", who)
        return changed

    def products(self, skus: Iterable[str]) -> bool:
        """Outside a change, stored figures do when the service is down: replies say how old they are."""
        due = set(skus) - self._skus
        if not due or not self._service.offers("products"):
            return False
        if not self._for_a_change:
            due = {sku for sku in due if not _remembers("sku", sku)}
        self._skus |= due
        for some in batched(sorted(due), _SKUS_PER_CALL, strict=False):
            try:
                products = self._service.products(some)
            except Unavailable:
                if self._for_a_change:
                    raise
                break
            storing.store_products(products)
            answered = {*some, *(product.sku for product in products)}
            self._skus |= answered
            cache.set_many({_slot("sku", sku): True for sku in answered}, FRESH_FOR.total_seconds())
        return bool(due)


def store(orders: Iterable[RemoteOrder]) -> bool:
    """An answer is the whole order: what it leaves out is no longer so. Shopclerk's own orders are left alone."""
    whole = [OrderData.model_validate(order.model_dump()) for order in orders]
    storing.store_orders(whole, ORDER_SERVICE)
    return bool(whole)


def _is_due(key: str, known: Sequence[Order], fresh: bool) -> bool:
    theirs = [order for order in known if not order.is_own]
    if known and not theirs:
        return False
    is_current = bool(theirs) and all(order.is_live and _is_recent(order.as_of) for order in theirs)
    return fresh or not (is_current or _remembers("missing", key))


def _is_recent(as_of: datetime | None) -> bool:
    return as_of is not None and timezone.now() - as_of < FRESH_FOR


def _slot(*about: object) -> str:
    return "asked:" + hashlib.sha256(repr(about).encode()).hexdigest()


def _remember(*about: object) -> None:
    cache.set(_slot(*about), True, FRESH_FOR.total_seconds())


def _remembers(*about: object) -> bool:
    return bool(cache.get(_slot(*about)))
