"""A push names an owner only where the shop says so, and makes no changes."""

from orders.sources.source import OrderSource, chosen_owner


def push_source(own: bool | None) -> OrderSource:
    return OrderSource(owner=chosen_owner(own))
