"""Pages and static files under ASGI. Only signed-in staff may send a large body."""

import io
from functools import cache
from importlib import import_module
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.contrib import auth
from django.contrib.staticfiles import finders
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from servestatic import ServeStatic

from common.errors import Refused
from common.server import api
from common.server.bodies import MB, Body
from common.server.wsgi import Answer, Bridge

STAFF_BODY_BYTES = settings.MAX_FILE_BYTES + MB  # with the form around it

_pages = Bridge(WSGIHandler(), "pages", threads=8)
_logins = Bridge(WSGIHandler(), "logins", threads=1)  # anybody can have a password hashed, which takes long


@cache
def _static() -> Bridge:
    """Straight from the apps' folders, so there is no collectstatic step."""
    files = ServeStatic(WSGIHandler(), max_age=300)
    for finder in reversed(list(finders.get_finders())):
        for storage in reversed(finder.storages.values()):  # type: ignore[attr-defined]
            files.add_files(storage.location, settings.STATIC_URL)
    return Bridge(files, "static", threads=2)


async def static(scope: Any, send: Any) -> None:
    try:
        answer = await _static().run(scope, io.BytesIO())
    except Refused as refusal:
        await api.send_response(_refusal_page(scope, refusal.status, limit=0), send)
    else:
        await _static().send(answer, scope, send)


async def application(scope: Any, receive: Any, send: Any) -> None:
    body = Body(scope, receive, settings.MAX_BODY_BYTES)
    bridge = _logins if _is_login(scope) else _pages
    try:
        answer = await _run(bridge, scope, body)
    except Refused as refusal:
        await api.answer(_refusal_page(scope, refusal.status, body.limit), body, send)
    else:
        await bridge.send(answer, scope, send)


def _is_login(scope: Any) -> bool:
    """Django's form takes a PUT as it does a POST."""
    return scope["path"] == "/admin/login/" and scope["method"] not in ("GET", "HEAD")


async def _run(bridge: Bridge, scope: Any, body: Body) -> Answer:
    if body.may_be_large and await _is_staff(scope):
        body.limit = STAFF_BODY_BYTES
        async with body.on_disk() as file:
            return await bridge.run(scope, file)
    return await bridge.run(scope, io.BytesIO(await body.small()))


async def _is_staff(scope: Any) -> bool:
    request = _without_body(scope)
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if not session_key:
        return False
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    try:
        user = await _pages.in_thread(scope, lambda: auth.get_user(request))
    except (DatabaseError, InterfaceError):
        raise Refused("unavailable", "The database is unavailable.", 503) from None
    return user.is_staff


def _without_body(scope: Any) -> WSGIRequest:
    return WSGIRequest(dict(build_environ(scope, io.BytesIO())))  # type: ignore[arg-type]


def _refusal_page(scope: Any, status: int, limit: int) -> HttpResponse:
    with translation.override(translation.get_language_from_request(_without_body(scope))):
        text = _explanation(status, limit)
    headers = {"Retry-After": "1"} if status == 503 else {}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status, headers=headers)


def _explanation(status: int, limit: int) -> str:
    if status == 413 and limit == STAFF_BODY_BYTES:
        return _("It holds more than the limit of %(limit)d MB. Split it.") % {"limit": settings.MAX_FILE_BYTES // MB}
    if status == 413:
        return _("Only staff who are signed in can send this much. Sign in in another tab, then send it again.")
    if status == 503:
        return _("The server is busy, or its disk is full. Send this again shortly.")
    return _("This did not arrive whole, or came too slowly. Send it again.")
