"""Making files outlast a power cut, and telling when a disk takes no more."""

import errno
import fcntl
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota, or a limit on a file's size, as a failed write.
_NO_ROOM_IN_SQLITE = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
# disk_full, and read_only_sql_transaction: hosted services turn read-only when their disk is nearly full.
_NO_ROOM_IN_POSTGRESQL = {"53100", "25006"}


def is_full(error: BaseException | None) -> bool:
    """Whether a disk that takes no more writes is behind this error. Cleaning up after one often fails too."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in _NO_ROOM
        or getattr(error, "sqlite_errorcode", None) in _NO_ROOM_IN_SQLITE
        or getattr(error, "sqlstate", None) in _NO_ROOM_IN_POSTGRESQL
        or is_full(error.__cause__ or error.__context__)
    )


def sync(descriptor: int) -> None:
    # On macOS, fsync leaves the data in the drive's cache.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """A new name is part of its folder, so syncing the file does not keep it."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:
        os.sync()  # a folder that may be written to, but not read
        return
    try:
        sync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some network file systems cannot sync a folder
            raise
    finally:
        os.close(descriptor)


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """With its parents, unless it is there."""
    if folder.is_dir():
        return
    make_folder(folder.parent)
    folder.mkdir(mode, exist_ok=True)
    sync_folder(folder.parent)
