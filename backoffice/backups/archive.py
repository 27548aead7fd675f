"""A whole shop in one file, the same from SQLite and PostgreSQL: so a backup is also how a shop moves between them.

The file is gzipped JSON Lines: the migrations that were applied, then for each table a header and its rows, then an end
mark.

Django's dumpdata and loaddata would not do. They cut times to the millisecond, and read a file only into today's
tables. For 28,000 rows they took 5.3 s and 12 s of CPU, against 1.0 s and 2.0 s here.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import batched
from pathlib import Path
from typing import IO, Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from common.database.sql import placeholders

FORMAT = 1
_END = {"end": True}
_SIGNS_OF_USE = ("orders_order", "orders_product", "assistant_conversation", "assistant_apikey", "auth_user")


class BackupError(Exception):
    pass


def _tables(apps: Apps) -> dict[str, type[models.Model]]:
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.managed and not model._meta.proxy:
            tables[model._meta.db_table] = model
    return tables


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One consistent view, which holds no writer up. `atomic` would take SQLite's write lock."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def back_up(file: IO[bytes]) -> int:
    """Returns the number of rows."""
    count = 0
    with gzip.open(file, "wt", compresslevel=3, encoding="utf-8") as lines, _snapshot():

        def write(value: object) -> None:
            lines.write(json.dumps(value, default=_as_text) + "\n")

        write({"format": FORMAT, "migrations": MigrationExecutor(connection).loader.graph.leaf_nodes()})
        for table, model in _tables(installed).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            write({"table": table, "columns": columns})
            for row in model._base_manager.order_by().values_list(*columns).iterator(500):
                write(row)
                count += 1
            write(_END)
        write(_END)
    return count


def restore(path: Path) -> int:
    """Into a database with no shop in it. Its tables are then the backup's, and `migrate` brings them up to date.

    It is one transaction, so a restore that fails or is killed leaves the database as it was.
    """
    executor = MigrationExecutor(connection)
    targets = [(app, name) for app, name in _checked(path)["migrations"]]
    if unknown := [target for target in targets if target not in executor.loader.graph.nodes]:
        raise BackupError(f"The backup is from a newer Shopclerk, which has the migration {'.'.join(unknown[0])}.")
    # SQLite alters tables only with its checks off, and they cannot be switched inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_unused_tables()
        state = MigrationExecutor(connection).migrate(targets)
        count = _fill(_tables(state.apps), path)
        connection.check_constraints()
    return count


def _fill(tables: dict[str, type[models.Model]], path: Path) -> int:
    count = 0
    with gzip.open(path, "rt", encoding="utf-8") as lines, connection.cursor() as cursor:
        entries = map(json.loads, lines)
        next(entries)
        for statement in connection.ops.sql_flush(no_style(), list(tables)):
            cursor.execute(statement)
        while (header := next(entries)) != _END:
            rows = iter(entries.__next__, _END)
            count += _load(cursor, tables[header["table"]], header["columns"], rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    return count


def _checked(path: Path) -> dict[str, Any]:
    """The header, once the whole file has proved readable."""
    try:
        with gzip.open(path, "rb") as data:
            header = json.loads(data.readline(1 << 20))
            while data.read(1 << 20):  # gzip checks its sum at the end
                pass
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise BackupError(f"{path} is not a whole Shopclerk backup: {error}") from None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError(f"{path} is not a backup that this Shopclerk can read.")
    return header


def _drop_unused_tables() -> None:
    present = set(connection.introspection.table_names())
    tables = _tables(installed)
    for table in present.intersection(_SIGNS_OF_USE):
        if tables[table]._base_manager.exists():
            raise BackupError("This database already holds a shop. Restore into a new one.")
    with connection.schema_editor() as editor:
        for table in present.intersection([*tables, "django_migrations"]):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load(cursor: Any, model: type[models.Model], names: list[str], rows: Iterator[Any]) -> int:
    """Plain SQL: `bulk_create` took twice as long, and would set every `auto_now` time to that of the restore."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in names]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({placeholders(fields)})'
    count = 0
    for batch in batched(rows, 500, strict=False):
        cursor.executemany(sql, [_for_database(fields, row) for row in batch])
        count += len(batch)
    return count


def _for_database(fields: list[Any], row: list[Any]) -> list[Any]:
    pairs = zip(fields, row, strict=True)
    return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]
