"""The order service owns every order that it knows, and makes the changes that the operator chose."""

from orders.sources.service import client
from orders.sources.service.operations import CHANGES
from orders.sources.source import OrderSource
from orders.types import LIVE, Kind


def _is_connected() -> bool:
    return client.configured() is not None


def _changes() -> frozenset[Kind]:
    service = client.configured()
    if service is None:
        return frozenset()
    return frozenset(kind for kind in CHANGES if service.offers(kind))


ORDER_SERVICE = OrderSource(owner=LIVE, is_connected=_is_connected, changes=_changes)
