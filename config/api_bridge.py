"""The API under ASGI: a body is read, within its limit, before any thread is used."""

import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpResponseBase, StreamingHttpResponse

from assistant.api.errors import too_large
from common import logs
from config import lanes

stopping = asyncio.Event()


async def application(scope: Any, receive: Any, send: Any) -> None:
    larger = (most for prefix, most in settings.LARGE_BODIES.items() if scope["path"].startswith(prefix))
    limit = next(larger, settings.MAX_BODY_BYTES)
    body = await _read(receive, limit)
    await send_response(too_large(limit) if body is None else await lanes.respond(scope, body), receive, send)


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
