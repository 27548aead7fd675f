"""The API under ASGI. No thread waits for a client, whether it is sending or reading."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpResponseBase, StreamingHttpResponse

from common import logs
from common.errors import Refused
from common.rest.errors import error_response
from common.server import lanes, open_files
from common.server.admission import BODY_ADMITTED, BODY_LARGE, BODY_UNREAD
from common.server.bodies import Body
from common.server.capacity import Budget, Dropped

COME_BACK_LATER = b"retry: 5000\n\n"  # ends a stream whose room is needed; milliseconds

stopping = asyncio.Event()
_streams = Budget(open_files.part(1 / 2, at_most=10_000))


async def application(scope: Any, receive: Any, send: Any) -> None:
    larger = (most for prefix, most in settings.LARGE_BODIES.items() if scope["path"].startswith(prefix))
    body = Body(scope, receive, next(larger, settings.MAX_BODY_BYTES))
    try:
        response = await _respond(scope, body)
    except Refused as refusal:
        response = error_response(refusal.status, refusal.code, refusal.message)
    if isinstance(response, StreamingHttpResponse):
        await _send_events(response, scope, receive, send)
    else:
        await answer(response, body, send)


async def _respond(scope: Any, body: Body) -> HttpResponseBase:
    body.check_length()
    if body.unread and body.limit > settings.MAX_BODY_BYTES:
        if body.may_be_large:
            scope = scope | {BODY_LARGE: True}
        verdict = await lanes.respond(scope | {BODY_UNREAD: True}, b"")
        if verdict.status_code != HTTPStatus.CONTINUE:
            return verdict
        scope = scope | {BODY_ADMITTED: True}
        if body.may_be_large:
            async with body.large(is_photo=lanes.takes_a_photo(scope)) as content:
                return await lanes.respond(scope, content)
    return await lanes.respond(scope, await body.small())


async def answer(response: HttpResponseBase, body: Body, send: Any) -> None:
    """Send a response, which may be a refusal that comes before the body's end."""
    if body.unread:
        response["Connection"] = "close"
    await send_response(response, send)
    await body.discard()


async def send_response(response: HttpResponseBase, send: Any) -> None:
    await _start(response, send)
    await send({"type": "http.response.body", "body": response.content})  # type: ignore[attr-defined]


async def _start(response: HttpResponseBase, send: Any) -> None:
    headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"x-content-type-options", b"nosniff"), (b"x-request-id", logs.request_id.get().encode())]
    if "Cache-Control" not in response:
        headers.append((b"cache-control", b"no-store"))
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})


async def _send_events(response: StreamingHttpResponse, scope: Any, receive: Any, send: Any) -> None:
    response["Connection"] = "close"  # a stream that has ended must give its file back
    await _start(response, send)
    last = b""
    try:
        with _streams.share(scope) as share:
            async with share.waiting(None):
                await _first_of(_stream(response, send), _until_disconnected(receive), stopping.wait())
    except Dropped:
        last = COME_BACK_LATER
    with suppress(RuntimeError, TimeoutError):  # the client has gone, or does not read
        async with asyncio.timeout(1):
            await send({"type": "http.response.body", "body": last})


async def _first_of(*work: Any) -> None:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()


async def _stream(response: StreamingHttpResponse, send: Any) -> None:
    async for part in response:
        await send({"type": "http.response.body", "body": part, "more_body": True})


async def _until_disconnected(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
