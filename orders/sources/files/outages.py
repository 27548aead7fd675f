"""A full disk or a lost database, in words that say how far the import got."""

import sqlite3

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from common import disk

OUTAGES = (OperationalError, InterfaceError, sqlite3.OperationalError, OSError)  # the spool is SQLite too


class Stopped(Exception):
    """The files are not at fault. What was stored stays, and storing it again changes nothing."""

    def __init__(self, error: BaseException, stored: int = 0, total: int = 0) -> None:
        extent = _("Nothing was stored.")
        if stored:
            extent = _("%(stored)d of %(total)d were stored.") % {"stored": stored, "total": total}
        super().__init__(" ".join([_cause(error), extent, _("It is safe to run it again.")]))


def _cause(error: BaseException) -> str:
    if disk.is_full(error):
        return _("The import stopped because the disk is full.")
    reason = str(error).partition("\n")[0][:200]
    return _("The import stopped because the database or the disk failed (%(reason)s).") % {"reason": reason}
