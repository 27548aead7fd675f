"""What `serve` runs in each process."""

import asyncio
import os
from functools import cache, partial
from importlib import import_module
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from a2wsgi import WSGIMiddleware  # noqa: E402
from django.conf import settings  # noqa: E402
from django.contrib.staticfiles import finders  # noqa: E402
from django.core.handlers.wsgi import WSGIHandler  # noqa: E402
from django.db import connections  # noqa: E402
from django.urls import get_resolver  # noqa: E402
from servestatic import ServeStatic  # noqa: E402

from assistant import live, release  # noqa: E402
from config import api_bridge, worker  # noqa: E402

_pages: Any = WSGIMiddleware(WSGIHandler(), workers=8)  # type: ignore[arg-type]


@cache
def _static() -> Any:
    """Straight from the apps' folders, so there is no collectstatic step."""
    files = ServeStatic(WSGIHandler(), max_age=300)
    for finder in reversed(list(finders.get_finders())):
        for storage in reversed(finder.storages.values()):  # type: ignore[attr-defined]
            files.add_files(storage.location, settings.STATIC_URL)
    return WSGIMiddleware(files, workers=2)


def _warm_up() -> None:
    get_resolver().check()
    release.live()
    connections.close_all()


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif scope["path"].startswith("/api/v1/"):
        await api_bridge.application(scope, receive, send)
    elif scope["path"].rstrip("/") == "/mcp":
        mcp = await asyncio.to_thread(import_module, "config.mcp")
        await mcp.application(scope, receive, send)
    elif scope["path"].startswith(settings.STATIC_URL):
        await _static()(scope, receive, send)
    else:
        await _pages(scope, partial(_next_event, receive), send)


async def _next_event(receive: Any) -> Any:
    """a2wsgi reads a body from another thread, which takes a coroutine. Granian's `receive` gives a future."""
    return await receive()


async def _lifespan(receive: Any, send: Any) -> None:
    await receive()
    await live.in_thread(_warm_up)
    worker.start(consume=not settings.REDIS_URL)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})
