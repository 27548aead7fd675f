"""A file names an owner only where the shop says so, and makes no changes."""

from orders.sources.source import OrderSource, chosen_owner
from orders.types import COPY, OWN


def file_source(own: bool | None, *, new_orders_are_own: bool) -> OrderSource:
    """`own` is what the shop says for this import. What it said for the last one holds for new orders alone."""
    return OrderSource(owner=chosen_owner(own), owner_if_new=OWN if new_orders_are_own else COPY)
