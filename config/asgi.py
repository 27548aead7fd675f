"""What `serve` runs in each process."""

# ruff: noqa: E402  Django must be set up before the apps are imported

import asyncio
import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import django

gc.disable()  # until all is loaded, which makes little garbage: looking for it takes a fifth of the start
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from django.conf import settings
from django.db import OperationalError, connections
from django.urls import get_resolver
from granian.utils.proxies import wrap_asgi_with_proxy_headers

from assistant.pipeline import release
from backoffice import health
from common.database import threads
from common.jobs import worker
from common.server import api, pages, sockets


def _warm_up() -> None:
    get_resolver().check()
    with suppress(OperationalError):  # a failure here would leave the server running with no dispatcher
        release.live()
    connections.close_all()
    # A turn lets go of the interpreter lock at every query, and would wait 5 ms each time for a busy job to return it.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # all that is loaded by now stays, and walking it in every full collection stalls turns
    gc.enable()


async def _route(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].startswith("/api/v1/"):
        await api.application(scope, receive, send)
    elif check := health.CHECKS.get(scope["path"]):
        await api.send_response(await check(), send)
    elif scope["path"].rstrip("/") == "/mcp":
        mcp = await asyncio.to_thread(import_module, "assistant.channels.mcp.server")
        await mcp.application(scope, receive, send)
    elif scope["path"].startswith(settings.STATIC_URL):
        await pages.static(scope, send)
    else:
        await pages.application(scope, receive, send)


async def _lifespan(receive: Any, send: Any) -> None:
    await receive()
    await threads.in_thread(_warm_up)
    worker.start_dispatching()
    _end_streams_on_stop()
    watching = asyncio.create_task(sockets.watch())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    watching.cancel()
    await asyncio.to_thread(worker.stop)
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on_stop() -> None:
    """The server waits for open connections before it stops, and an event stream never ends by itself."""
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, partial(_on_stop, loop, signal.getsignal(number)))


def _on_stop(loop: asyncio.AbstractEventLoop, servers_own: Any, *details: Any) -> None:
    loop.call_soon_threadsafe(api.stopping.set)
    servers_own(*details)


# Only a listed proxy is believed about the client's address and HTTPS.
_http = wrap_asgi_with_proxy_headers(_route, settings.PROXIES) if settings.PROXIES else _route


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
        return
    with sockets.in_use(scope):
        await _http(scope, receive, send)
