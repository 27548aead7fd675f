"""Lets the writes of several requests share one transaction, and so one wait for the disk.

Each request does its thinking with no lock, and leaves its write for later. Its answer is held back until `commit`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import IntegrityError, transaction

from common.database.transactions import is_writing, writing

type Write = Callable[[], None]

_collected: ContextVar[list[Write] | None] = ContextVar("collected_writes", default=None)


def submit(write: Write) -> None:
    """Run `write` in a transaction: now, or inside `collecting` once the request has made its answer.

    So it must be the request's last use of the database, and the answer must not depend on what `write` does.
    """
    collected = _collected.get()
    if collected is not None and not is_writing():
        collected.append(write)
        return
    with writing():
        write()


@contextmanager
def collecting() -> Iterator[list[Write]]:
    """Around one request. It gives the writes that the request submits."""
    writes: list[Write] = []
    token = _collected.set(writes)
    try:
        yield writes
    finally:
        _collected.reset(token)


def commit(group: Sequence[Sequence[Write]]) -> list[bool]:
    """For each request, whether its writes are on disk. If not, they left no trace, and it must be run again alone.

    Raises if the transaction as a whole fails.
    """
    try:
        with writing():
            return [_try(writes) for writes in group]
    except IntegrityError:
        # Foreign keys are checked only at the commit, which does not say whose row was at fault.
        return [False] * len(group)


def _try(writes: Sequence[Write]) -> bool:
    try:
        with transaction.atomic():
            for write in writes:
                write()
    except Exception:
        if transaction.get_rollback():
            raise  # SQLite has given up the whole transaction, as it may on a full disk
        return False  # run alone, the request meets the error where it can handle it
    return True
