"""Write transactions, and the queue for SQLite's one writer."""

import fcntl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from typing import IO

from django.conf import settings
from django.db import connections, transaction

from common.outside import network

_one_writer = threading.Lock()
_one_patient_writer = threading.Lock()  # so that a web thread queues behind one worker, not behind all of them
_writing = ContextVar("writing", default=False)


class Stale(Exception):
    """What was read has changed since. Nothing was written: read again and decide again."""


@cache
def _lock_file() -> IO[str]:
    return (settings.DATA_DIR / "write.lock").open("a")


def is_writing() -> bool:
    return _writing.get()


@contextmanager
def writing() -> Iterator[None]:
    """A write transaction. Keep it short, and never let it span a network call.

    SQLite has one writer and makes the others sleep and retry, so there they queue on a lock instead.
    """
    token = _writing.set(True)
    try:
        with _transaction():
            yield
    finally:
        _writing.reset(token)


@contextmanager
def _transaction() -> Iterator[None]:
    connection = connections["default"]
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    among_workers = _one_patient_writer if network.may_wait() else nullcontext()
    with among_workers, _one_writer:
        fcntl.flock(_lock_file(), fcntl.LOCK_EX)
        try:
            with transaction.atomic():
                yield
        finally:
            fcntl.flock(_lock_file(), fcntl.LOCK_UN)


def give_back_connection() -> None:
    """Give this thread's connection back to the pool before a long wait. Its next query takes one again."""
    connection = connections["default"]
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
