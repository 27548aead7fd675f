"""The one event loop on which threads call other servers.

Only there can a call be stopped at a deadline. A blocking client's timeout starts again with every byte, so a server
that drips its answer would never trip it.
"""

import atexit
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cache
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal
from django.utils import translation

_starting = threading.Lock()


def run[T](work: Coroutine[Any, Any, T], timeout: float) -> T:
    """Raises `TimeoutError` at the deadline, without waiting for the work to clean up."""
    with _starting:
        portal = _portal()
    running: Future[T] = portal.start_task_soon(_in_language, translation.get_language(), work)
    try:
        return running.result(timeout)
    finally:
        running.cancel()


async def _in_language[T](language: str | None, work: Coroutine[Any, Any, T]) -> T:
    """Django's active language does not cross threads, and a fault's words are for the caller."""
    with translation.override(language):
        return await work


@cache
def _portal() -> BlockingPortal:
    """It lasts as long as the process, because the model's client keeps its connections on it."""
    stack = ExitStack()
    portal = stack.enter_context(start_blocking_portal(name="outside"))
    atexit.register(stack.close)
    return portal
