"""Room for clients who keep the server waiting. When it runs out, whoever holds most of it gives way.

Refusing the newcomer instead would let one client take all the room and keep everybody else out.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Self

from common.rest.limits import network_address


class Dropped(Exception):
    """The room was needed for somebody else."""


def address_of(scope: Any) -> str:
    host, _ = scope["client"]
    return network_address(host)


class Budget:
    """Of bytes or of connections, in one process. Only the event loop's thread uses it."""

    def __init__(self, size: int, most_kept: int | None = None) -> None:
        self.size = size
        self._most_kept = most_kept or size  # by one address
        self._kept: Counter[str] = Counter()
        self.used = 0
        self._held: Counter[str] = Counter()  # by address, of the shares that can be dropped
        self._shares: dict[str, dict[Share, None]] = {}  # the same shares, oldest first

    def share(self, scope: Any, amount: int = 1) -> "Share":
        share = Share(self, address_of(scope))
        self._shares.setdefault(share.address, {})[share] = None
        self.grow(share, amount)
        return share

    def grow(self, share: "Share", amount: int) -> None:
        share.amount += amount
        self.used += amount
        self._held[share.address] += amount
        while self.used > self.size and self._held:
            address = max(self._held, key=self._held.__getitem__)
            oldest = next(iter(self._shares[address]))
            self.release(oldest)
            oldest.drop()

    def keep(self, share: "Share") -> None:
        """Nobody can take back what is kept, so one address may keep only so much."""
        if self._kept[share.address] + share.amount > self._most_kept:
            raise Dropped
        self._protect(share)
        self._kept[share.address] += share.amount
        share.kept = True

    def _protect(self, share: "Share") -> None:
        """It still counts, but is no longer dropped."""
        shares = self._shares.get(share.address, {})
        if share not in shares:
            return
        del shares[share]
        self._held[share.address] -= share.amount
        if not shares:
            del self._shares[share.address]
            del self._held[share.address]

    def release(self, share: "Share") -> None:
        self._protect(share)
        if share.kept:
            self._kept[share.address] -= share.amount
            if not self._kept[share.address]:
                del self._kept[share.address]
        self.used -= share.amount
        share.amount = 0


class Share:
    """What one request holds of a budget, until its `with` block ends."""

    def __init__(self, budget: Budget, address: str) -> None:
        self.address = address
        self.amount = 0
        self.kept = False
        self._budget = budget
        self._dropped = False
        self._timer: asyncio.Timeout | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._budget.release(self)

    def grow_to(self, amount: int) -> None:
        if amount > self.amount and not self._dropped:
            self._budget.grow(self, amount - self.amount)

    def keep(self) -> None:
        """The client has done its part, so the rest is not taken from it."""
        self._raise_if_dropped()
        self._budget.keep(self)

    def drop(self) -> None:
        self._dropped = True
        if self._timer and not self._timer.expired():
            self._timer.reschedule(0)

    @asynccontextmanager
    async def waiting(self, seconds: float | None) -> AsyncIterator[None]:
        """For a wait on the client. It ends in `TimeoutError` after the seconds, or in `Dropped`."""
        self._raise_if_dropped()
        try:
            async with asyncio.timeout(seconds) as self._timer:
                yield
        except TimeoutError:
            self._raise_if_dropped()
            raise
        finally:
            self._timer = None

    def _raise_if_dropped(self) -> None:
        if self._dropped:
            raise Dropped
