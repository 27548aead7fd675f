"""Requests' bodies. Each is read whole before a thread is used: within its limit, a deadline and a budget."""

import asyncio
import io
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import IO, Any

from django.conf import settings

from common.errors import Refused
from common.server import open_files
from common.server.capacity import Budget, Dropped, Share
from common.server.pools import Overloaded

KB = 1024
MB = 1024 * KB
LONGEST_PAUSE = 15.0  # seconds
SLOWEST = 4 * KB  # in a second
LINGER_SECONDS = 2.0

# Apart, so that no number of large bodies takes the room of a message, nor photos that of an order.
_small = Budget(open_files.part(1 / 8, at_most=1024))  # bodies
_large = Budget(64 * MB)
_photos = Budget(64 * MB, most_kept=2 * settings.MAX_PHOTO_BYTES)  # they wait long for their thread
_on_disk = Budget(2048 * MB)
_MOST_LARGE = open_files.part(1 / 32, at_most=256)


class Body:
    """The body of one request. Reading it raises `Refused`."""

    def __init__(self, scope: Any, receive: Any, limit: int) -> None:
        headers = dict(scope["headers"])
        self.limit = limit
        self._scope = scope
        self._receive = receive
        self._chunked = b"transfer-encoding" in headers
        self._declared = 0 if self._chunked else int(headers.get(b"content-length", 0))
        self.unread = self._chunked or self._declared > 0

    @property
    def may_be_large(self) -> bool:
        return self._chunked or self._declared > settings.MAX_BODY_BYTES

    async def small(self) -> bytes:
        """Once it is here it needs no budget: the queues that it enters have limits."""
        if not self.unread:
            return b""
        file = io.BytesIO()
        self.check_length()
        with _small.share(self._scope) as share:
            await self._copy(file, share, by_bytes=False)
        return file.getvalue()

    @asynccontextmanager
    async def large(self, *, is_photo: bool) -> AsyncIterator[bytes]:
        file = io.BytesIO()
        budget = _photos if is_photo else _large
        async with self._held(file, budget):
            yield file.getvalue()

    @asynccontextmanager
    async def on_disk(self) -> AsyncIterator[IO[bytes]]:
        file = tempfile.SpooledTemporaryFile(MB)  # noqa: SIM115
        try:
            async with self._held(file, _on_disk):
                yield file
        finally:
            with suppress(OSError):  # on a full disk it fails again, and would hide the refusal
                file.close()

    def check_length(self) -> None:
        if self._declared > self.limit:
            raise self._too_large()

    @asynccontextmanager
    async def _held(self, file: IO[bytes], budget: Budget) -> AsyncIterator[None]:
        self.check_length()
        # Even an empty one holds a connection, so it counts for something.
        with budget.share(self._scope, budget.size // _MOST_LARGE) as share:
            await self._copy(file, share, by_bytes=True)
            yield

    async def _copy(self, file: IO[bytes], share: Share, *, by_bytes: bool) -> None:
        try:
            async for chunk in self._chunks(share):
                file.write(chunk)
                if by_bytes:
                    share.grow_to(file.tell())
            file.flush()
            share.keep()
        except TimeoutError:
            raise Refused("too_slow", "The body came too slowly. Send it again.", 408) from None
        except Dropped:
            raise Overloaded from None
        except OSError:
            raise Refused("unavailable", "The server has no room for the body on its disk.", 503) from None

    async def _chunks(self, share: Share) -> AsyncIterator[bytes]:
        size = 0
        deadline = time.monotonic() + LONGEST_PAUSE
        while self.unread:
            async with share.waiting(deadline - time.monotonic()):
                event = await self._receive()
            if event["type"] == "http.disconnect":
                raise Refused("invalid_request", "The body was cut short.", 400)
            chunk = event.get("body", b"")
            size += len(chunk)
            if size > self.limit:
                raise self._too_large()
            self.unread = event.get("more_body", False)
            deadline = min(deadline + len(chunk) / SLOWEST, time.monotonic() + LONGEST_PAUSE)
            yield chunk

    def _too_large(self) -> Refused:
        return Refused("too_large", f"The body is over the limit of {self.limit // KB} KB.", 413)

    async def discard(self) -> None:
        """After a refusal. Many clients read no answer until they have sent all, and would see only a broken pipe."""
        self.limit = 2 * settings.MAX_PHOTO_BYTES
        if not self.unread or self._declared > self.limit:
            return
        with _small.share(self._scope) as share, suppress(TimeoutError, Dropped, Refused):
            async with asyncio.timeout(LINGER_SECONDS):
                async for _ in self._chunks(share):
                    pass
