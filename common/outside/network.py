"""Calls to somebody else's server: where they may run, and their timeout, retries and circuit breaker."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.cache import caches

from common.database import transactions
from common.errors import NeedsNetwork, Temporary, Unavailable, Unusable

TIMEOUT = 5.0
FIRST_PAUSE = 0.3
FAILURES_TO_OPEN = 5
OPEN_SECONDS = 30

_allowed = ContextVar("network_allowed", default=True)


@contextmanager
def forbidden() -> Iterator[None]:
    """For web threads, which must never wait on another server. A call inside raises `NeedsNetwork`."""
    token = _allowed.set(False)
    try:
        yield
    finally:
        _allowed.reset(token)


def require(service: str) -> None:
    """Raise unless the service may be called here and now."""
    if caches["counts"].get(_breaker(service), 0) >= FAILURES_TO_OPEN:
        raise Unavailable(f"{service} has been failing; it is left alone for {OPEN_SECONDS} seconds")
    if not _allowed.get():
        raise NeedsNetwork(service)


def _breaker(service: str) -> str:
    return f"breaker:{service.replace(' ', '-')}"


def may_wait() -> bool:
    return _allowed.get()


def call[T](service: str, attempt: Callable[[float], T], *, tries: int = 3, deadline: float | None = None) -> T:
    """Run `attempt(timeout)`, again while it raises `Temporary`, within `deadline` seconds if one is given."""
    require(service)
    failures = _breaker(service)
    counts = caches["counts"]
    try:
        result = _retry(attempt, tries, time.monotonic() + (deadline or float("inf")))
    except Unusable:
        raise
    except Unavailable:
        counts.set(failures, counts.get(failures, 0) + 1, OPEN_SECONDS)
        raise
    counts.delete(failures)
    return result


def _retry[T](attempt: Callable[[float], T], tries: int, end: float) -> T:
    pause = FIRST_PAUSE
    transactions.give_back_connection()  # far more threads may wait for other servers than the pool has connections
    while True:
        try:
            return attempt(min(TIMEOUT, end - time.monotonic()))
        except Temporary:
            tries -= 1
            if not tries or time.monotonic() + pause >= end:
                raise
        transactions.give_back_connection()  # an attempt may have taken one again
        time.sleep(pause)
        pause *= 2
