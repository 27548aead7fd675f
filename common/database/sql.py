"""Plain SQL, for the few statements where the ORM's cost counts. Each use says what it saves.

A turn's order query and its two inserts are the measure: through the ORM they cost 0.73 ms of a 1.17 ms turn.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connections, models

_PLAIN_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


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
