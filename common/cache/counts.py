"""A cache of whole numbers that the processes of one host share: a table of fixed size, in a mapped file.

Rates are counted for every message, so this makes no query and never waits for the disk.
"""

import fcntl
import hashlib
import logging
import math
import mmap
import os
import struct
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

logger = logging.getLogger(__name__)
_SLOT = struct.Struct("8sdq")
_SLOTS_IN_ROW = 8
_ROWS = 16_384
_ROW_BYTES = _SLOT.size * _SLOTS_IN_ROW
_TABLE_BYTES = _ROW_BYTES * _ROWS

_one_thread = threading.Lock()  # a file's lock keeps out only other processes


class Entry(NamedTuple):
    digest: bytes
    expires_at: float
    number: int


class Table:
    """A key has its place in one row. A full row forgets its lowest count, so new keys cannot wipe out a high one."""

    def __init__(self, path: str) -> None:
        self._file: IO[bytes]
        try:
            self._file = _allocated(path)
            self._memory = mmap.mmap(self._file.fileno(), _TABLE_BYTES)
        except OSError as error:
            logger.warning("This process counts rates by itself: %s", error)
            self._file = open(os.devnull, "wb")  # noqa: SIM115, PTH123  something to lock
            self._memory = mmap.mmap(-1, _TABLE_BYTES)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with _one_thread:
            fcntl.lockf(self._file, fcntl.LOCK_EX)
            try:
                yield
            finally:
                fcntl.lockf(self._file, fcntl.LOCK_UN)

    def get(self, digest: bytes) -> Entry | None:
        offset = self._find(digest)
        if offset is None:
            return None
        entry = self._at(offset)
        return entry if entry.expires_at > time.time() else None

    def put(self, entry: Entry) -> None:
        offset = self._find(entry.digest)
        if offset is None:
            offset = min(_row(entry.digest), key=self._worth)
        self._memory[offset : offset + _SLOT.size] = _SLOT.pack(*entry)

    def clear(self) -> None:
        self._memory[:] = bytes(_TABLE_BYTES)

    def _find(self, digest: bytes) -> int | None:
        for offset in _row(digest):
            if self._memory[offset : offset + len(digest)] == digest:
                return offset
        return None

    def _at(self, offset: int) -> Entry:
        return Entry(*_SLOT.unpack_from(self._memory, offset))

    def _worth(self, offset: int) -> float:
        entry = self._at(offset)
        return entry.number if entry.expires_at > time.time() else -math.inf


def _allocated(path: str) -> IO[bytes]:
    """Written out in full: touching a hole in a mapped file kills the process when the disk is full."""
    file = open(path, "a+b")  # noqa: SIM115, PTH123  it stays open
    file.write(bytes(max(_TABLE_BYTES - file.tell(), 0)))
    file.flush()
    return file


def _row(digest: bytes) -> range:
    start = int.from_bytes(digest) % _ROWS * _ROW_BYTES
    return range(start, start + _ROW_BYTES, _SLOT.size)


@cache
def _table(path: str) -> Table:
    return Table(path)


class SharedCounts(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._path = location

    @cached_property
    def _table(self) -> Table:
        """Opened at the first count: every command makes the caches, and most count nothing."""
        with _one_thread:
            return _table(self._path)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        entry = self._table.get(self._digest(key, version))
        return entry.number if entry else default

    def set(self, key: str, value: int, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        with self._table.locked():
            self._table.put(Entry(self._digest(key, version), self._expiry(timeout), value))

    def add(self, key: str, value: int, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        digest = self._digest(key, version)
        if self._table.get(digest):  # the usual case, which needs no lock
            return False
        with self._table.locked():
            if self._table.get(digest):
                return False
            self._table.put(Entry(digest, self._expiry(timeout), value))
        return True

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        digest = self._digest(key, version)
        with self._table.locked():
            entry = self._table.get(digest)
            if entry is None:
                raise ValueError("There is no such key.")
            number = entry.number + delta
            self._table.put(Entry(digest, entry.expires_at, number))
        return number

    def delete(self, key: str, version: int | None = None) -> bool:
        if self.get(key, version=version) is None:
            return False
        self.set(key, 0, timeout=0, version=version)
        return True

    def clear(self) -> None:
        with self._table.locked():
            self._table.clear()

    def _digest(self, key: str, version: int | None) -> bytes:
        """With the secret key, so that nobody can choose a row, or tell from the file who was counted."""
        name = f"{settings.SECRET_KEY}{self.make_key(key, version)}"
        return hashlib.blake2b(name.encode(), digest_size=8).digest()

    def _expiry(self, timeout: Any) -> float:
        expires_at = self.get_backend_timeout(timeout)
        return math.inf if expires_at is None else expires_at
