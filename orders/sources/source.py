"""What a source of orders declares. Each has one `OrderSource`, in its own folder.

Who owns an order is apart from how its data last arrived: any source may bring news of any order, and the owner stays
unless the source itself names one.
"""

from collections.abc import Callable
from dataclasses import dataclass

from orders.types import COPY, LIVE, OWN, Kind, Owner


@dataclass(frozen=True)
class OrderSource:
    owner: Owner | None = None  # of every order that it brings; None leaves a known order with its owner
    owner_if_new: Owner = COPY  # where it names no `owner`
    platform: str = ""  # whose ids it gives

    # Only a live source has these. They are functions, because an operator can change both at any time.
    is_connected: Callable[[], bool] = lambda: False
    changes: Callable[[], frozenset[Kind]] = frozenset  # the kinds that it can make in the shop's system

    @property
    def is_live(self) -> bool:
        return self.owner == LIVE

    def may_update(self, owner: Owner) -> bool:
        """The shop's system knows nothing of the changes that Shopclerk made to its own orders."""
        return not (self.is_live and owner == OWN)

    def next_owner(self, owner: Owner, *, is_shop_connected: bool) -> Owner:
        """Of a known order. "Not Shopclerk's own" is already true of a live one, so it takes none from its system."""
        keeps_live_order = self.owner == COPY and owner == LIVE and is_shop_connected
        if self.owner is None or keeps_live_order:
            return owner
        return self.owner

    def platform_id(self, given: int | str) -> str:
        """As it is stored: two platforms may give the same number."""
        return f"{self.platform}:{given}"


def chosen_owner(own: bool | None) -> Owner | None:
    """From the `own` of an import or a push, which may be left out."""
    if own is None:
        return None
    return OWN if own else COPY
