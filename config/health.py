"""Liveness and readiness. They are answered before the host is checked, since probes call an address, not a name."""

from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse, JsonResponse

from assistant import live
from assistant.api.errors import error_response
from workflows.models import Live


async def alive() -> HttpResponse:
    return JsonResponse({"status": "ok"})


async def ready() -> HttpResponse:
    """Redis is not asked: chat works without it."""
    try:
        release = await live.in_thread(Live.objects.values_list("release_id", flat=True).get)
    except (DatabaseError, InterfaceError):
        return error_response(503, "unavailable", "The database is unavailable.")
    return JsonResponse({"status": "ok", "release": release})


CHECKS = {"/healthz": alive, "/readyz": ready}
