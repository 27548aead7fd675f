"""Pools of threads whose queues have a length and a deadline. Only the event loop's thread queues work."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from common.errors import Refused
from common.server.capacity import address_of

MOST_QUEUED = 256  # for each pool, in each process; more are refused at once
LONGEST_QUEUED = 5.0  # seconds; with the database away, a full queue would take minutes to fail one by one


class Overloaded(Refused):
    def __init__(self) -> None:
        super().__init__("overloaded", "The server is at its capacity. Send this again shortly.", 503)


class Pool:
    def __init__(self, name: str, threads: int) -> None:
        self.threads = ThreadPoolExecutor(threads, name)
        self._queued = 0

    async def run[T](self, scope: Any, work: Callable[[], T]) -> T:
        """Raises `Overloaded` rather than begin the work late."""
        with self.place() as deadline:
            return await self._run_by(deadline, work)

    @contextmanager
    def place(self) -> Iterator[float]:
        """A place in the queue. It gives the time by which the work must begin."""
        if self._queued >= MOST_QUEUED:
            raise Overloaded
        self._queued += 1
        try:
            yield time.monotonic() + LONGEST_QUEUED
        finally:
            self._queued -= 1

    async def _run_by[T](self, deadline: float, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.threads.submit(unless_late, deadline, work))


class FairPool(Pool):
    """For work that strangers can ask for. An address's backlog waits aside, so that other addresses pass it."""

    def __init__(self, name: str, threads: int) -> None:
        super().__init__(name, threads)
        self._size = threads
        self._places: Counter[str] = Counter()
        self._gates: dict[str, asyncio.Semaphore] = {}

    async def run[T](self, scope: Any, work: Callable[[], T]) -> T:
        with self.place() as deadline, self._gate(address_of(scope)) as gate:
            async with gate:
                return await self._run_by(deadline, work)

    @contextmanager
    def _gate(self, address: str) -> Iterator[asyncio.Semaphore]:
        if self._places[address] >= MOST_QUEUED // 2:
            raise Overloaded
        self._places[address] += 1
        try:
            yield self._gates.setdefault(address, asyncio.Semaphore(self._size))
        finally:
            self._places[address] -= 1
            if not self._places[address]:
                del self._places[address]
                del self._gates[address]


def unless_late[T](deadline: float, work: Callable[[], T]) -> T:
    if time.monotonic() > deadline:
        raise Overloaded
    return work()
