"""Reading the database from async code."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

_threads = ThreadPoolExecutor(2, thread_name_prefix="live")


async def in_thread[T](read: Callable[[], T]) -> T:
    """Run a quick database read for async code."""
    return await asyncio.get_running_loop().run_in_executor(_threads, then_closing, read)


def then_closing[T](work: Callable[[], T]) -> T:
    """For a pool's thread, which has no end of a request at which to give its connection back."""
    try:
        return work()
    finally:
        close_old_connections()
