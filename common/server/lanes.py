"""The pools of threads that run the API's sync views: one hop, where a general bridge takes several.

Whatever waits, for a worker, a stream or another server, waits outside the web threads.
"""

import asyncio
import io
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections, connection
from django.http import HttpResponseBase
from django.utils import timezone

from common import logs
from common.database import group_commit
from common.outside import network
from common.rest import errors
from common.rest.endpoints import HeldResponse
from common.rest.errors import RunAgainSlowly
from common.server.admission import BODY_ADMITTED
from common.server.bodies import PHOTOS_PATH
from common.server.pools import FairPool, Overloaded, Pool, unless_late

LARGEST_GROUP = 32  # the first of a group waits for the last, and other writers wait for its transaction
_SECOND_RUN = {"shopclerk.second_run": True}  # which does not count against a rate again


class Lane:
    def __init__(self, pool: Pool, *, may_wait: bool = False) -> None:
        self._pool = pool
        self._may_wait = may_wait

    async def run(self, environ: dict[str, Any], body: bytes) -> HttpResponseBase:
        try:
            return await self._queue(environ, body)
        except Overloaded as refusal:
            return errors.respond(refusal, {})

    async def _queue(self, environ: dict[str, Any], body: bytes) -> HttpResponseBase:
        return await self._pool.run(environ["asgi.scope"], partial(self._respond, environ, body))

    def _respond(self, environ: dict[str, Any], body: bytes) -> HttpResponseBase:
        environ["wsgi.input"] = io.BytesIO(body)
        environ["CONTENT_LENGTH"] = str(len(body))
        logs.request_id.set(environ["shopclerk.request_id"])
        try:
            with nullcontext() if self._may_wait else network.forbidden():
                response: HttpResponseBase = _without_middleware(WSGIRequest(environ))
                return response
        finally:
            close_old_connections()


@dataclass
class _Request:
    environ: dict[str, Any]
    body: bytes
    deadline: float
    answer: Future[HttpResponseBase]


@dataclass
class _HeldAnswer:
    """It becomes true, and may be sent, once its writes are on disk."""

    request: _Request
    response: HttpResponseBase
    writes: list[group_commit.Write]


class GroupLane(Lane):
    """For turns on SQLite: one thread thinks through all that have arrived, and then writes them with one sync.

    SQLite has one writer, and more threads would only take turns at the interpreter lock.
    """

    def __init__(self, name: str) -> None:
        super().__init__(Pool(name, threads=1))
        self._arrived: deque[_Request] = deque()

    async def _queue(self, environ: dict[str, Any], body: bytes) -> HttpResponseBase:
        with self._pool.place() as deadline:
            request = _Request(environ, body, deadline, Future())
            self._arrived.append(request)
            self._pool.threads.submit(self._answer_group)
            return await asyncio.wrap_future(request.answer)

    def _answer_group(self) -> None:
        group = self._think()
        if not group:
            return
        try:
            with network.forbidden():
                stored = group_commit.commit([held.writes for held in group])
        except Exception as error:
            for held in group:
                logs.request_id.set(held.request.environ["shopclerk.request_id"])
                held.request.answer.set_result(errors.respond(error, {}))
            return
        for held in compress(group, stored):
            held.request.answer.set_result(held.response)
        for held in group:
            if not held.request.answer.done():
                self._answer_alone(held.request)

    def _think(self) -> list[_HeldAnswer]:
        """It never waits for more to arrive, so a turn that comes alone is not delayed."""
        group: list[_HeldAnswer] = []
        for _ in range(LARGEST_GROUP):
            if not self._arrived:
                break
            request = self._arrived.popleft()
            if not request.answer.set_running_or_notify_cancel():
                continue
            with _passing_errors_to(request), group_commit.collecting() as writes:
                response = unless_late(request.deadline, partial(self._respond, request.environ, request.body))
                if writes:
                    group.append(_HeldAnswer(request, response, writes))
                else:
                    request.answer.set_result(response)
        return group

    def _answer_alone(self, request: _Request) -> None:
        with _passing_errors_to(request):
            again = partial(self._respond, request.environ | _SECOND_RUN, request.body)
            request.answer.set_result(unless_late(request.deadline, again))


@contextmanager
def _passing_errors_to(request: _Request) -> Iterator[None]:
    """Views turn their errors into answers. Any other error must not leave the rest of the group unanswered."""
    try:
        yield
    except Exception as error:
        request.answer.set_exception(error)


def _handler() -> Any:
    handler: Any = BaseHandler()
    handler._view_middleware, handler._template_response_middleware, handler._exception_middleware = [], [], []
    return convert_exception_to_response(handler._get_response)


_without_middleware = _handler()
# PostgreSQL shares a sync between transactions by itself.
_turns = GroupLane("turns") if connection.vendor == "sqlite" else Lane(Pool("turns", 4))
_others = Lane(Pool("api", 4))
_slow = Lane(Pool("slow", 32), may_wait=True)
_photos = Lane(FairPool("photos", 1))  # decoding takes long, and much memory


def _lane_for(scope: Any) -> Lane:
    if scope["path"].startswith(PHOTOS_PATH) and BODY_ADMITTED in scope:
        return _photos
    return _turns if scope["path"].endswith("/messages") else _others


async def respond(scope: Any, body: bytes) -> HttpResponseBase:
    environ: dict[str, Any] = dict(build_environ(scope, None))  # type: ignore[arg-type]
    environ["shopclerk.received_at"], environ["shopclerk.request_id"] = timezone.now(), logs.begin_request()
    response = await _lane_for(scope).run(environ, body)
    if isinstance(response, RunAgainSlowly):
        response = await _slow.run(environ | _SECOND_RUN, body)
    return await response.finished() if isinstance(response, HeldResponse) else response
