"""What the real server leaves on disk, and in a backup."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import Server, eventually
from tests.support.shop import LEO, PRODUCTS, order

MAYA = {"id": "c-70417", "name": "Maya Holt", "email": "maya.holt@example.org", "phone": "+15035550164"}
TRACES = [b"Maya Holt", b"maya.holt", b"5035550164", b"c-70417"]
ORDERS = [order(f"#{1000 + number}", customer=LEO if number % 9 else MAYA) for number in range(200)]
ERASE_WITHOUT_WAITING = """
from django.core.management import call_command
from django.db import connection

connection.cursor().execute("PRAGMA busy_timeout = 0")
call_command("erase_customer", "--id", "c-70417", "--yes")
"""


def traces_in(data):
    return [trace for trace in TRACES if trace in data]


def traces_on_disk(server):
    return traces_in(b"".join(file.read_bytes() for file in server.folder.glob("shopclerk.sqlite3*")))


def test_no_file_keeps_an_erased_customer_and_a_restored_shop_keeps_them_out(tmp_path):
    backup = tmp_path / "shop.gz"
    with Server("") as server, Server(SHOPCLERK_SECRET_KEY="another " * 8) as restored:
        server.load(products=PRODUCTS, copies=ORDERS).start()
        server.chat(MAYA["id"]).say("where is #1000?")
        server.chat().say("a gift for Maya Holt")
        assert traces_on_disk(server) == TRACES
        server.manage("erase_customer", "--id", MAYA["id"], "--yes")
        assert traces_on_disk(server) == []
        assert "#1001" in server.chat("leo").say("where is #1001?").text

        server.manage("backup", backup)
        restored.manage("restore", backup)
        restored.load(copies=[*ORDERS, order("#900", customer=MAYA, placed=300)])
        restored.manage("backup", backup)
        assert b"#900" in gzip.decompress(backup.read_bytes())
        assert traces_in(gzip.decompress(backup.read_bytes())) == []


@pytest.mark.own_database
def test_files_that_a_reader_holds_are_cleared_by_a_job():
    with Server("") as server:
        file = server.folder / "shopclerk.sqlite3"
        server.load(copies=ORDERS)
        with closing(sqlite3.connect(file)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT COUNT(*) FROM orders_order")
            server.python(ERASE_WITHOUT_WAITING)
            reader.rollback()
            assert traces_on_disk(server)
            server.python("from common.jobs.models import Job; Job.objects.update(due_at='2000-01-01T00:00Z')")
            server.start()
            eventually(lambda: not traces_on_disk(server), 60)
