"""An import that meets a full disk or a lost database says how far it got."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from django.core.management import CommandError
from django.db import connection

from orders import models
from orders.sources.files import uploads
from tests.orders.pages import filled, page, upload
from tests.orders.shop import import_table, run

pytestmark = pytest.mark.django_db(transaction=True)

TABLE = "number,status\n" + "".join(f"N{at},paid\n" for at in range(450))
_POSTGRES_IS_FULL = "DO $$ BEGIN RAISE disk_full; END $$"


def fill_the_disk(database):
    database.execute("PRAGMA max_page_count = 1" if connection.vendor == "sqlite" else _POSTGRES_IS_FULL)


def lose_the_database(database):
    is_sqlite = connection.vendor == "sqlite"
    database.execute("PRAGMA query_only = ON" if is_sqlite else "SELECT pg_terminate_backend(pg_backend_pid())")


OUTAGES = [(fill_the_disk, "because the disk is full."), (lose_the_database, "because the database or the disk failed")]


@contextmanager
def outage(begin, at='INSERT INTO "orders_order"', after=2):
    """The database itself fails, from one of these statements on. Reconnecting ends it."""
    seen = []
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM")  # earlier tests leave free pages in the file

    def watch(execute, sql, *arguments):
        if sql.startswith(at):
            seen.append(sql)
            if len(seen) > after:
                with connection.wrap_database_errors:
                    begin(connection.connection)
        return execute(sql, *arguments)

    try:
        with connection.execute_wrapper(watch):
            yield
    finally:
        connection.close()


@pytest.mark.parametrize(("begin", "cause"), OUTAGES)
def test_a_command_says_how_much_it_stored(tmp_path, begin, cause):
    with outage(begin), pytest.raises(CommandError) as stop:
        import_table(tmp_path, TABLE)
    stored = models.Order.objects.count()
    assert 200 <= stored < 450
    assert cause in str(stop.value)
    assert str(stop.value).endswith(f"{stored} of 450 were stored. It is safe to run it again.")
    assert f"{450 - stored} new, 0 updated, {stored} unchanged" in import_table(tmp_path, TABLE)


def test_a_command_says_when_it_stored_nothing(tmp_path):
    with outage(lose_the_database, after=0), pytest.raises(CommandError, match=r"Nothing was stored\. It is safe"):
        import_table(tmp_path, TABLE)


@pytest.mark.parametrize(("begin", "cause"), OUTAGES)
def test_an_upload_says_how_much_it_stored_and_can_be_run_again(staff, begin, cause):
    address = upload(staff, TABLE.encode())
    form = filled(staff, address) | {"import": ""}
    with outage(begin):
        answer = staff.post(address, form)
    assert answer.status_code == 503
    for shown in (answer.text, page(staff, address), page(staff, "upload/")):
        assert cause in shown
        assert f"{models.Order.objects.count()} of 450 were stored. It is safe to run it again." in shown
    assert "Orders: " in staff.post(address, form, follow=True).text
    assert models.Order.objects.count() == 450


def test_a_large_upload_reports_while_the_database_takes_no_writes(staff, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(uploads, "LARGEST_IN_A_REQUEST", 10)
    # The test's database is not to be seen from outside, so the command is run here.
    monkeypatch.setattr(
        subprocess, "Popen", lambda words, **_: started.append(words) or start([sys.executable, "-c", ""])
    )
    address = upload(staff, TABLE.encode())
    staff.post(address, filled(staff, address) | {"import": ""})
    with outage(lose_the_database), pytest.raises(CommandError):
        run(*started[0][2:])
    refuse_writes = fill_the_disk if connection.vendor == "postgresql" else lose_the_database
    with outage(refuse_writes, at="UPDATE", after=0):
        assert "200 of 450 were stored" in page(staff, address)
    assert models.Upload.objects.get().state == "running"
    assert "200 of 450 were stored" in page(staff, "upload/")


def test_files_that_cannot_be_recorded_are_not_left_behind(staff, settings, tmp_path):
    file = tmp_path / "table.csv"
    file.write_text(TABLE)
    before = set(settings.DATA_DIR.glob("uploads/*"))
    with outage(lose_the_database, at='INSERT INTO "orders_upload"', after=0), file.open("rb") as chosen:
        answer = staff.post("/admin/orders/upload/add/", {"kind": "orders", "chosen": [chosen]})
    assert "Nothing was stored. It is safe to run it again." in answer.text
    assert set(settings.DATA_DIR.glob("uploads/*")) == before
