"""SQLite leaves what was deleted in its file and its write-ahead log. Only writing the file anew removes all of it."""

import logging

from django.db import OperationalError, connection

from common import jobs
from common.database.transactions import writing

logger = logging.getLogger(__name__)


class NotCompacted(Exception):
    pass


def compact() -> None:
    """Now, or else as soon as it can be done: a backup may be reading, or the disk may lack the room."""
    if connection.vendor != "sqlite":
        return
    try:
        compact_database()
    except NotCompacted as fault:
        logger.warning("Erased data is still in the database's files, and a job will try again: %s", fault)
        with writing():
            jobs.enqueue(compact_database, delay=60)


@jobs.handler(attempts=200, give_up=None)  # for a week
def compact_database() -> None:
    if connection.vendor != "sqlite":  # the job came here in a backup
        return
    try:
        with connection.cursor() as cursor:  # the ORM has neither statement
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            is_blocked = cursor.fetchone()[0]
    except OperationalError as error:
        raise NotCompacted(str(error)) from None
    if is_blocked:
        raise NotCompacted("a reader still uses the write-ahead log")
