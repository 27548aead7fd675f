"""The pools of threads that run the API's sync views: one hop, where a general bridge takes several.

Whatever waits, for a worker, a stream or another server, waits outside the web threads.
"""

import asyncio
import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections, connection
from django.http import HttpResponseBase
from django.utils import timezone

from assistant.api.chat import Waiting
from assistant.api.errors import RunAgainSlowly, error_response
from common import logs, network

MOST_QUEUED = 256  # for each lane, in each process; more are refused at once
LONGEST_QUEUED = 5.0  # seconds; with the database away, a full queue would take minutes to fail one by one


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


async def respond(scope: Any, body: bytes) -> HttpResponseBase:
    environ: dict[str, Any] = dict(build_environ(scope, None))  # type: ignore[arg-type]
    environ["shopclerk.received_at"], environ["shopclerk.request_id"] = timezone.now(), logs.begin_request()
    response = await (_turns if scope["path"].endswith("/messages") else _others).run(environ, body)
    if isinstance(response, RunAgainSlowly):
        response = await _slow.run(environ | {"shopclerk.second_run": True}, body)
    return await response.finished() if isinstance(response, Waiting) else response
