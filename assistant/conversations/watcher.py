"""Waiting for a conversation to change, without holding a thread.

One poller in each process reads the versions of all watched conversations in one query, however many wait.
"""

import asyncio
import logging
from contextlib import suppress

from django.db import DatabaseError, InterfaceError

from common.database.sql import placeholders, select
from common.database.threads import in_thread

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
_IDS_PER_QUERY = 5000

_waiters: dict[asyncio.Future[None], tuple[str, int]] = {}
_poller: tuple[asyncio.Task[None], asyncio.Event] | None = None


async def changed(conversation_id: str, version: int, seconds: float) -> bool:
    """Whether the conversation moved on from `version` within the time."""
    global _poller
    waiter = asyncio.get_running_loop().create_future()
    _waiters[waiter] = (conversation_id, version)
    if _poller is None or _poller[0].done():
        hurry = asyncio.Event()
        _poller = (asyncio.create_task(_poll(hurry)), hurry)
    try:
        await asyncio.wait([waiter], timeout=seconds)
        return waiter.done()
    finally:
        del _waiters[waiter]


def poke() -> None:
    """From any thread: something changed in this process, so look now."""
    if _poller and _waiters:
        _poller[0].get_loop().call_soon_threadsafe(_poller[1].set)


async def _poll(hurry: asyncio.Event) -> None:
    while _waiters:
        hurry.clear()
        watched = dict(_waiters)
        try:
            versions = await in_thread(lambda: _versions([each for each, _ in watched.values()]))  # noqa: B023
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Live updates cannot read the database: %s", type(error).__name__)
        else:
            for waiter, (conversation_id, version) in watched.items():
                if versions.get(conversation_id) != version and not waiter.done():
                    waiter.set_result(None)
        await asyncio.sleep(len(watched) / 20_000)  # many pokes must not keep it querying
        with suppress(TimeoutError):
            await asyncio.wait_for(hurry.wait(), POLL_SECONDS)


def _versions(ids: list[str]) -> dict[str, int]:
    versions: dict[str, int] = {}
    for start in range(0, len(ids), _IDS_PER_QUERY):
        some = ids[start : start + _IDS_PER_QUERY]
        versions.update(
            select(f"SELECT id, version FROM assistant_conversation WHERE id IN ({placeholders(some)})", some)
        )
    return versions
