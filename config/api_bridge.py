"""Runs the API's sync views under ASGI with one hop to a thread, where a general bridge takes several.

The body is read, within its limit, before any thread is used. Whatever waits, for a worker, a stream or another server,
waits outside the web threads.
"""

import asyncio
import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections, connection
from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils import timezone

from assistant.api.chat import Waiting
from assistant.api.errors import RunAgainSlowly, error_response, too_large
from common import logs, network

MOST_QUEUED = 256  # for each lane, in each process; more are refused at once
LONGEST_QUEUED = 5.0  # seconds; with the database away, a full queue would take minutes to fail one by one
stopping = asyncio.Event()


class Lane:
    def __init__(self, name: str, threads: int, *, may_wait: bool = False) -> None:
        self._threads, self._may_wait, self._queued = ThreadPoolExecutor(threads, name), may_wait, 0

    async def run(self, environ: dict[str, Any], body: bytes) -> HttpResponseBase:
        if self._queued >= MOST_QUEUED:
            return _overloaded()
        self._queued += 1
        environ["shopclerk.refuse_after"] = time.monotonic() + LONGEST_QUEUED
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._respond, environ, body)
        finally:
            self._queued -= 1

    def _respond(self, environ: dict[str, Any], body: bytes) -> HttpResponseBase:
        if time.monotonic() > environ["shopclerk.refuse_after"]:
            return _overloaded()
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(len(body))
        logs.request_id.set(environ["shopclerk.request_id"])
        try:
            with nullcontext() if self._may_wait else network.forbidden():
                response: HttpResponseBase = _without_middleware(WSGIRequest(environ))
                return response
        finally:
            close_old_connections()


def _overloaded() -> HttpResponseBase:
    return error_response(503, "overloaded", "The server is at its capacity. Send this again shortly.")


def _handler() -> Any:
    handler: Any = BaseHandler()
    handler._view_middleware, handler._template_response_middleware, handler._exception_middleware = [], [], []
    return convert_exception_to_response(handler._get_response)


_without_middleware = _handler()
# SQLite has one writer, and more threads would only take turns at the interpreter lock.
_turns = Lane("turns", 1 if connection.vendor == "sqlite" else 4)
_others = Lane("api", 4)
_slow = Lane("slow", 32, may_wait=True)


async def application(scope: Any, receive: Any, send: Any) -> None:
    larger = (most for prefix, most in settings.LARGE_BODIES.items() if scope["path"].startswith(prefix))
    limit = next(larger, settings.MAX_BODY_BYTES)
    body = await _read(receive, limit)
    await send_response(too_large(limit) if body is None else await respond(scope, body), receive, send)


async def respond(scope: Any, body: bytes) -> HttpResponseBase:
    environ: dict[str, Any] = dict(build_environ(scope, None))  # type: ignore[arg-type]
    environ["shopclerk.received_at"], environ["shopclerk.request_id"] = timezone.now(), logs.begin_request()
    response = await (_turns if scope["path"].endswith("/messages") else _others).run(environ, body)
    if isinstance(response, RunAgainSlowly):
        response = await _slow.run(environ | {"shopclerk.second_run": True}, body)
    return await response.finished() if isinstance(response, Waiting) else response


async def _read(receive: Any, limit: int) -> bytes | None:
    body = bytearray()
    while True:
        event = await receive()
        body += event.get("body", b"")
        if len(body) > limit:
            return None
        if not event.get("more_body"):
            return bytes(body)


async def send_response(response: HttpResponseBase, receive: Any, send: Any) -> None:
    headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"x-content-type-options", b"nosniff"), (b"x-request-id", logs.request_id.get().encode())]
    if "Cache-Control" not in response:
        headers.append((b"cache-control", b"no-store"))
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    if not isinstance(response, StreamingHttpResponse):
        await send({"type": "http.response.body", "body": response.content})  # type: ignore[attr-defined]
        return
    tasks = [
        asyncio.create_task(work) for work in (_stream(response, send), _until_disconnected(receive), stopping.wait())
    ]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    with suppress(RuntimeError):  # the client has gone
        await send({"type": "http.response.body", "body": b""})


async def _stream(response: StreamingHttpResponse, send: Any) -> None:
    async for part in response:
        await send({"type": "http.response.body", "body": part, "more_body": True})


async def _until_disconnected(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
