"""Transactions, and plain SQL for the few statements that run on every turn."""

import fcntl
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from typing import IO, Any

from django.conf import settings
from django.db import connections, models, transaction

from common import network

_one_writer = threading.Lock()
_one_patient_writer = threading.Lock()  # so that a web thread queues behind one worker, not behind all of them
_writing = ContextVar("writing", default=False)
_PLAIN_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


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
    with _one_patient_writer if network.may_wait() else nullcontext(), _one_writer:
        fcntl.flock(_lock_file(), fcntl.LOCK_EX)
        try:
            with transaction.atomic():
                yield
        finally:
            fcntl.flock(_lock_file(), fcntl.LOCK_UN)


def release() -> None:
    """Give this thread's connection back to the pool before a long wait. Its next query takes one again."""
    connection = connections["default"]
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()


def select(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Building a query costs the ORM ten times what running it costs the database."""
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def placeholders(values: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(values))


def insert(row: models.Model) -> None:
    """`row.save()` for a new row, with the statement built once. An automatic id is not read back."""
    connection = connections["default"]
    sql, fields = _insert_statement(type(row))
    with connection.cursor() as cursor:
        cursor.execute(sql, _values(row, fields, connection))


def insert_many(rows: Sequence[models.Model], *, or_update_by: str = "") -> None:
    """Like `insert`, and far cheaper than `bulk_create`. `or_update_by` names a unique column."""
    if not rows:
        return
    connection = connections["default"]
    sql, fields = _insert_statement(type(rows[0]))
    if or_update_by:
        updates = ", ".join(f'"{field.column}" = EXCLUDED."{field.column}"' for field, _ in fields)
        sql += f' ON CONFLICT ("{or_update_by}") DO UPDATE SET {updates}'
    with connection.cursor() as cursor:
        cursor.executemany(sql, [_values(row, fields, connection) for row in rows])


@cache
def _insert_statement(model: type[models.Model]) -> tuple[str, list[tuple[Any, bool]]]:
    """The SQL, and each field with whether the driver takes its values as they are."""
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({placeholders(fields)})'
    return sql, [(field, isinstance(getattr(field, "target_field", field), _PLAIN_FIELDS)) for field in fields]


def _values(row: models.Model, fields: list[tuple[Any, bool]], connection: Any) -> list[Any]:
    return [
        getattr(row, field.attname) if plain else field.get_db_prep_save(getattr(row, field.attname), connection)
        for field, plain in fields
    ]
