"""Liveness and readiness. They are answered before the host is checked, since probes call an address, not a name."""

import os
import tempfile
from pathlib import Path

from django.db import DatabaseError, InterfaceError, connection, transaction
from django.http import HttpResponse, JsonResponse

from common import disk
from common.cache.recent import Recent
from common.database import threads
from common.rest.errors import disk_full, error_response
from workflows.models import Live

LEAST_ROOM = 1024 * 1024  # bytes; a group of turns fits in it


async def alive() -> HttpResponse:
    return JsonResponse({"status": "ok"})


async def ready() -> HttpResponse:
    """Redis is not asked: chat works without it."""
    try:
        return await threads.in_thread(_readiness)
    except (DatabaseError, InterfaceError, OSError) as error:
        if disk.is_full(error):
            return disk_full()
        return error_response(503, "unavailable", "The database is unavailable.")


def _readiness() -> HttpResponse:
    release = Live.objects.values_list("release_id", flat=True).get()
    if not _has_room():
        return disk_full()
    return JsonResponse({"status": "ok", "release": release})


@Recent
def _has_room() -> bool:
    """Only a write finds a quota or a limit. It needs new room: a small one may fit in a gap where turns do not."""
    try:
        if connection.vendor == "sqlite":
            _try_a_file()
        else:
            _try_a_table()
    except (DatabaseError, OSError) as error:
        if not disk.is_full(error):
            raise
        return False
    return True


def _try_a_file() -> None:
    """As if SQLite's log grew, but with no lock and no sync."""
    log = Path(f"{Path(connection.settings_dict['NAME']).resolve()}-wal")
    with tempfile.TemporaryFile(dir=log.parent) as file:
        file.seek(log.stat().st_size)
        file.write(os.urandom(LEAST_ROOM))  # zeros take no room on a disk that compresses


def _try_a_table() -> None:
    """In plain SQL, since the ORM has no temporary tables."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT has_database_privilege(current_database(), 'TEMPORARY')")
        kind = "TEMPORARY" if cursor.fetchone()[0] else "UNLOGGED"
        rows = f"SELECT repeat('x', 1024) FROM generate_series(1, {LEAST_ROOM // 1024})"
        cursor.execute(f"CREATE {kind} TABLE shopclerk_room AS {rows}")
        transaction.set_rollback(True)


CHECKS = {"/healthz": alive, "/readyz": ready}
