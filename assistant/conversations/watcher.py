"""Waiting for a conversation to change, without holding a thread.

One poller in each process reads the versions of all watched conversations in one query, however many wait.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from itertools import batched
from typing import NamedTuple

from django.db import DatabaseError, InterfaceError

from common.database.sql import placeholders, select
from common.database.threads import in_thread

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
_IDS_PER_QUERY = 5000


class _Poller(NamedTuple):
    task: asyncio.Task[None]
    hurry: asyncio.Event


_waiters: dict[asyncio.Future[None], tuple[str, int]] = {}
_poller: _Poller | None = None


async def changed(conversation_id: str, version: int, seconds: float) -> bool:
    """Whether the conversation moved on from `version` within the time."""
    global _poller
    waiter = asyncio.get_running_loop().create_future()
    _waiters[waiter] = (conversation_id, version)
    if _poller is None or _poller.task.done():
        hurry = asyncio.Event()
        _poller = _Poller(asyncio.create_task(_poll(hurry)), hurry)
    try:
        await asyncio.wait([waiter], timeout=seconds)
        return waiter.done()
    finally:
        del _waiters[waiter]


def poke() -> None:
    """From any thread: something changed in this process, so look now."""
    if _poller and _waiters:
        _poller.task.get_loop().call_soon_threadsafe(_poller.hurry.set)


async def _poll(hurry: asyncio.Event) -> None:
    while _waiters:
        hurry.clear()
        watched = dict(_waiters)
        ids = [conversation_id for conversation_id, _ in watched.values()]
        try:
            versions = await in_thread(partial(_versions, ids))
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
    """Plain SQL, because it follows most turns while any chat is open.

    For 100 chats it takes 0.13 ms and the ORM 0.37 ms; for 1,000 chats, 1.2 ms and 2.5 ms.
    """
    versions: dict[str, int] = {}
    for batch in batched(ids, _IDS_PER_QUERY, strict=False):
        sql = f"SELECT id, version FROM assistant_conversation WHERE id IN ({placeholders(batch)})"
        versions.update(select(sql, batch))
    return versions
