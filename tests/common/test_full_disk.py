"""A disk that takes no more, and backups and restores that are cut short.

A limit on the size of a process's files stands for the full disk, since it needs no root.
"""

import errno
import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import psycopg
import pytest

from backoffice.inbox.models import SavedReply
from tests.support.server import MANAGE, Server, kill
from tests.support.services import eventually
from tests.support.shop import order, tracking
from tests.support.slow_disk import SlowDisk

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they use prlimit, /dev/full and LD_PRELOAD")
needs_postgresql = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="it runs in the PostgreSQL pass")
LITTLE = 40 * 1024  # enough for SQLite to open the database
# As on macOS and on network drives.
WITHOUT_UNNAMED_FILES = [sys.executable, "-c", "import os, manage; del os.O_TMPFILE; manage.main()"]


@pytest.fixture(scope="module")
def shop():
    with Server("") as server:
        yield server.load(own=[order(f"#{number}") for number in range(1000, 3000)])


@pytest.fixture(scope="module")
def backup(shop, tmp_path_factory):
    file = tmp_path_factory.mktemp("backup") / "shop.gz"
    shop.manage("backup", file)
    return file


def refusal(env, *words, room=None, stdout=subprocess.DEVNULL):
    """The one line that the command ends in, apart from its log's warnings."""
    limit = None if room is None else partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    env = env | {"PYTHONDONTWRITEBYTECODE": "1"}  # under the limit, Python would leave them cut short
    command = [*MANAGE, *map(str, words)]
    done = subprocess.run(command, env=env, preexec_fn=limit, stdout=stdout, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    said = [line for line in done.stderr.splitlines() if '"level": "warning"' not in line]
    assert len(said) == 1, done.stderr
    return said[0]


def limit_files(server, size):
    for process in psutil.Process(server.process.pid).children(recursive=True):
        process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def ask(server):
    return server.request("POST", "messages", json={"text": "where is #1001", "customer_id": "mia"})


def says_full(response):
    return response.status_code == 503 and "disk is full" in response.json()["error"]["message"]


@pytest.mark.own_database
def test_on_a_full_disk_the_server_is_not_ready_and_says_why_and_then_recovers():
    with Server("", PYTHONDONTWRITEBYTECODE="1") as server:
        server.load(own=[order("#1001", "shipped")]).start()
        assert ask(server).is_success
        assert server.http.get("/readyz").is_success

        limit_files(server, (server.folder / "shopclerk.sqlite3-wal").stat().st_size)
        eventually(lambda: says_full(server.http.get("/readyz")))  # before any message has failed
        assert says_full(ask(server))
        assert server.http.get("/healthz").is_success

        limit_files(server, resource.RLIM_INFINITY)
        eventually(lambda: server.http.get("/readyz").is_success)
        assert tracking("#1001") in ask(server).text
        assert server.python("print(StoredTurn.objects.count())") == "2"


@needs_postgresql
def test_the_same_holds_for_a_postgresql_that_takes_no_writes():
    def set_read_only(value):
        name = server.env["DATABASE_URL"].rpartition("/")[2]
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as postgres:
            postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
            postgres.execute("SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity WHERE datname = %s", [name])

    with Server() as server:
        server.load(own=[order("#1001", "shipped")]).start()
        assert ask(server).is_success
        set_read_only("on")
        eventually(lambda: says_full(server.http.get("/readyz")))
        assert says_full(ask(server))
        assert "disk is full" in refusal(server.env, "create_api_key", "another", "--scope=chat")
        set_read_only("off")
        eventually(lambda: server.http.get("/readyz").is_success)
        assert tracking("#1001") in ask(server).text


@pytest.mark.parametrize("room", [0, LITTLE])
@pytest.mark.own_database
def test_a_first_migrate_ends_in_a_sentence(shop, tmp_path, room):
    env = shop.env | {"SHOPCLERK_DATA_DIR": str(tmp_path)}
    assert "disk is full" in refusal(env, "migrate", room=room)
    assert all(key.read_text() for key in tmp_path.glob("secret_key"))


@pytest.mark.own_database
def test_a_command_that_cannot_open_the_database_ends_in_a_sentence(shop):
    assert "disk is full" in refusal(shop.env, "create_api_key", "another", "--scope=chat", room=1024)


@pytest.mark.parametrize("words", [["export_release"], ["check"]], ids=["long", "short"])
@pytest.mark.own_database
def test_a_command_whose_output_does_not_fit_ends_in_a_sentence(shop, words):
    with Path("/dev/full").open("w") as full:
        assert "disk is full" in refusal(shop.env, *words, stdout=full)


@pytest.mark.own_database
def test_a_backup_that_does_not_fit_keeps_the_earlier_one(shop, tmp_path):
    file = tmp_path / "shop.gz"
    file.write_text("earlier")
    assert "Cannot write" in refusal(shop.env, "backup", file, room=LITTLE)
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "earlier"


@pytest.mark.parametrize("manage", [MANAGE, WITHOUT_UNNAMED_FILES], ids=["unnamed", "named"])
@pytest.mark.own_database
def test_a_killed_backup_leaves_nothing(shop, tmp_path, manage):
    disk = SlowDisk(tmp_path)
    file = tmp_path / "backups" / "shop.gz"
    file.parent.mkdir()
    file.write_text("earlier")
    command = [*manage, "backup", file]
    options = {"env": shop.env | disk.env, "cwd": Path(MANAGE[1]).parent, "start_new_session": True}
    with disk.being("held"):
        process = subprocess.Popen(command, **options)
        eventually(lambda: str(file.parent) in str(disk.syncs), 120)
        kill(process)
    eventually(lambda: list(file.parent.iterdir()) == [file])
    assert file.read_text() == "earlier"

    subprocess.run(command, check=True, **options)
    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes().startswith(b"\x1f\x8b")
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.own_database
def test_a_restore_that_does_not_fit_changes_nothing_and_can_be_run_again(backup):
    with Server("") as server:
        assert "nothing was restored" in refusal(server.env, "restore", backup, room=2 * 1024 * 1024)
        assert server.python("print(Release.objects.count(), Order.objects.count())") == "1 0"
        server.manage("restore", backup)
        assert server.python("print(Release.objects.count(), Order.objects.count())") == "1 2000"


def test_a_killed_restore_changes_nothing(backup):
    killed_half_way = f"""
import os
from django.core.management import call_command
from django.db import connection

def kill_among_the_orders(execute, sql, *details):
    result = execute(sql, *details)
    if sql.startswith('INSERT INTO "orders_order"'):
        os.kill(os.getpid(), 9)
    return result

with connection.execute_wrapper(kill_among_the_orders):
    call_command("restore", {str(backup)!r})
"""
    with Server() as server:
        assert server.spawn("shell", "--command", killed_half_way).wait() == -9
        assert server.python("print(Release.objects.count(), Order.objects.count())") == "1 0"


def test_a_page_that_meets_a_full_disk_says_so(admin_client, monkeypatch):
    def fail(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SavedReply, "save", fail)
    admin_client.raise_request_exception = False
    answer = admin_client.post("/admin/inbox/savedreply/add/", {"title": "Hello", "text_en": "Hello"})
    assert answer.status_code == 503
    assert "disk is full" in answer.text
