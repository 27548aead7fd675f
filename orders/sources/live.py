"""The sources that read and change orders in the shop's own system. The first that is connected owns live orders."""

from orders.sources.service.source import ORDER_SERVICE
from orders.sources.source import OrderSource
from orders.types import Kind

LIVE_SOURCES = [ORDER_SERVICE]


def connected_source() -> OrderSource | None:
    return next((source for source in LIVE_SOURCES if source.is_connected()), None)


def changes() -> frozenset[Kind]:
    """The kinds of change that can be made to a live order now."""
    source = connected_source()
    return source.changes() if source else frozenset()
