"""A WSGI application under ASGI. A thread makes each part of the answer, and never waits for the client to take it."""

import asyncio
import contextvars
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any

from a2wsgi.wsgi import build_environ

from common.database.threads import then_closing
from common.server import open_files
from common.server.capacity import Budget, Dropped
from common.server.pools import FairPool
from common.server.sockets import UNREAD_SECONDS

PART_BYTES = 64 * 1024

_downloads = Budget(open_files.part(1 / 32, at_most=256))


class Answer:
    """One run of a WSGI application, in parts."""

    def __init__(self, application: Any, environ: Any) -> None:
        self.start: dict[str, Any] = {}
        self.finished = False
        self._result: Iterable[bytes] = application(environ, self._start_response)
        self._chunks: Iterator[bytes] = iter(self._result)
        self.part = b""
        self.advance()

    def _start_response(self, status: str, headers: list[tuple[str, str]], error: object = None) -> None:
        encoded = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}

    def advance(self) -> None:
        part = bytearray()
        while len(part) < PART_BYTES and not self.finished:
            chunk = next(self._chunks, None)
            if chunk is None:
                self.close()
            else:
                part += chunk
        self.part = bytes(part)

    def close(self) -> None:
        self.finished = True
        if hasattr(self._result, "close"):
            self._result.close()

    def event(self) -> dict[str, Any]:
        return {"type": "http.response.body", "body": self.part, "more_body": not self.finished}


class Bridge:
    def __init__(self, application: Any, name: str, threads: int) -> None:
        self._application = application
        self._pool = FairPool(name, threads)

    async def run(self, scope: Any, body: IO[bytes]) -> Answer:
        environ = build_environ(scope, body)  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(body.seek(0, io.SEEK_END))
        body.seek(0)
        return await self.in_thread(scope, lambda: Answer(self._application, environ))

    async def send(self, answer: Answer, scope: Any, send: Any) -> None:
        await send(answer.start)
        if answer.finished:
            await send(answer.event())
            return
        try:
            with _downloads.share(scope) as share, suppress(TimeoutError, Dropped):
                while True:
                    async with share.waiting(UNREAD_SECONDS):
                        await send(answer.event())
                    if answer.finished:
                        return
                    await self._go_on(answer.advance)
        finally:
            if not answer.finished:
                await self._go_on(answer.close)

    async def in_thread[T](self, scope: Any, work: Callable[[], T]) -> T:
        return await self._pool.run(scope, _as_job(work))

    async def _go_on(self, work: Callable[[], None]) -> None:
        """An answer that has begun cannot be refused. The budget of downloads limits these."""
        await asyncio.wrap_future(self._pool.threads.submit(_as_job(work)))


def _as_job[T](work: Callable[[], T]) -> Callable[[], T]:
    context = contextvars.copy_context()
    return lambda: context.run(then_closing, work)  # the next part may be made on another thread
