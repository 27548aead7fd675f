"""The pools of threads that run the API's sync views: one hop, where a general bridge takes several.

Whatever waits, for a worker, a stream or another server, waits outside the web threads. A view's class may name its
`lane`: "turns" if it takes a shopper's message, or "photos" if it decodes one. All others share the lane "api".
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
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections, connection
from django.http import HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import ResolverMatch, resolve
from django.utils import timezone

from common import logs
from common.database import group_commit
from common.outside import network
from common.rest import errors
from common.rest.endpoints import HeldResponse
from common.rest.errors import RunAgainSlowly
from common.server.admission import BODY_ADMITTED, SECOND_RUN
from common.server.pools import FairPool, Overloaded, Pool, unless_late

LARGEST_GROUP = 32  # the first of a group waits for the last, and other writers wait for its transaction


def _call_view(route: ResolverMatch, request: WSGIRequest) -> HttpResponseBase:
    """With no middleware: the API's requests carry their own credentials."""
    request.resolver_match = route
    try:
        response: HttpResponseBase = route.func(request, *route.args, **route.kwargs)
        if isinstance(response, SimpleTemplateResponse):
            response.render()
    except Exception as error:
        return errors.respond(error, {})
    return response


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
                return _call_view(environ["shopclerk.route"], WSGIRequest(environ))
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
            again = partial(self._respond, request.environ | {SECOND_RUN: True}, request.body)
            request.answer.set_result(unless_late(request.deadline, again))


@contextmanager
def _passing_errors_to(request: _Request) -> Iterator[None]:
    """Views turn their errors into answers. Any other error must not leave the rest of the group unanswered."""
    try:
        yield
    except Exception as error:
        request.answer.set_exception(error)


_LANES = {
    "api": Lane(Pool("api", 4)),
    # PostgreSQL shares a sync between transactions by itself.
    "turns": GroupLane("turns") if connection.vendor == "sqlite" else Lane(Pool("turns", 4)),
    "photos": Lane(FairPool("photos", 1)),  # decoding takes long, and much memory
}
_slow = Lane(Pool("slow", 32), may_wait=True)


def _route_of(scope: Any) -> ResolverMatch:
    """There always is one: `no_such_endpoint` takes what no other view does."""
    return resolve(scope["path"], settings.ROOT_URLCONF)


def _lane_name(route: ResolverMatch) -> str:
    view_class = getattr(route.func, "view_class", None)
    return getattr(view_class, "lane", "api")


def takes_a_photo(scope: Any) -> bool:
    return _lane_name(_route_of(scope)) == "photos"


def _lane_for(route: ResolverMatch, scope: Any) -> Lane:
    name = _lane_name(route)
    if name == "photos" and BODY_ADMITTED not in scope:
        return _LANES["api"]  # a refusal does not wait behind the decoding of others
    return _LANES[name]


async def respond(scope: Any, body: bytes) -> HttpResponseBase:
    environ: dict[str, Any] = dict(build_environ(scope, None))  # type: ignore[arg-type]
    environ["shopclerk.received_at"] = timezone.now()
    environ["shopclerk.request_id"] = logs.begin_request()
    route = _route_of(scope)
    environ["shopclerk.route"] = route
    response = await _lane_for(route, scope).run(environ, body)
    if isinstance(response, RunAgainSlowly):
        response = await _slow.run(environ | {SECOND_RUN: True}, body)
    if isinstance(response, HeldResponse):
        return await response.finished()
    return response
