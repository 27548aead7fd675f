"""The one thing that `orders` knows of the shop's order service. `assistant.connect` fills it in."""

from collections.abc import Callable

from orders.types import Kind

kinds_made: Callable[[], frozenset[Kind]] = frozenset  # the changes that the service takes
