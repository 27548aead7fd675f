"""Rows wait on disk until every file has been checked, and come back grouped by order or by SKU.

What was checked waits there too, until it is stored. This is a temporary SQLite file, which the ORM does not know.
"""

import pickle
import sqlite3
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from orders.sources.files.layout import Values


class Entry(NamedTuple):
    source: int  # which table or file
    number: int  # of the row or line
    values: Values


class Spool:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # private to this process, and gone when closed
        self._db.execute("CREATE TABLE entry (key TEXT, source INTEGER, number INTEGER, data BLOB)")
        self._db.execute("CREATE INDEX by_key ON entry (key)")
        self._db.execute("CREATE TABLE checked (document TEXT)")

    def add(self, key: str, entry: Entry) -> None:
        row = (key, entry.source, entry.number, pickle.dumps(entry.values))
        self._db.execute("INSERT INTO entry VALUES (?, ?, ?, ?)", row)

    def forget(self, source: int) -> None:
        self._db.execute("DELETE FROM entry WHERE source = ?", [source])

    def count(self) -> int:
        return int(self._db.execute("SELECT COUNT(DISTINCT key) FROM entry").fetchone()[0])

    def groups(self) -> Iterator[list[Entry]]:
        """In the order in which their keys first came."""
        rows = self._db.execute(
            "SELECT key, source, number, data FROM entry"
            " JOIN (SELECT key, MIN(rowid) AS first FROM entry GROUP BY key) USING (key) ORDER BY first, entry.rowid"
        )
        for _key, group in groupby(rows, key=lambda row: row[0]):
            yield [Entry(source, number, pickle.loads(data)) for _, source, number, data in group]

    def keep(self, document: str) -> None:
        self._db.execute("INSERT INTO checked VALUES (?)", [document])

    def kept(self) -> Iterator[str]:
        return (document for (document,) in self._db.execute("SELECT document FROM checked ORDER BY rowid"))

    def close(self) -> None:
        self._db.close()
