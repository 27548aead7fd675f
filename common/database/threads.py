"""Reading the database from async code."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

_threads = ThreadPoolExecutor(2, thread_name_prefix="live")


async def in_thread[T](read: Callable[[], T]) -> T:
    """Run a quick database read for async code."""

    def run() -> T:
        try:
            return read()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
