"""Limits hold for all the processes of a host together."""

import subprocess
import sys

import psutil
import pytest

from common.cache import counts
from common.cache.counts import SharedCounts
from tests.support.server import Server
from tests.support.services import eventually, free_port

COUNTING = """
import sys
from django.conf import settings
from common.cache.counts import SharedCounts
settings.configure(SECRET_KEY="shared")
counts = SharedCounts(sys.argv[1], {})
for _ in range(20_000):
    counts.add("key", 0)
    counts.incr("key")
"""


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "counts")


def listening(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return sum(any(each.status == "LISTEN" for each in child.net_connections()) for child in children)


@pytest.mark.parametrize("redis", ["none", "away"])
@pytest.mark.own_database
def test_two_processes_share_one_rate(redis):
    redis_url = f"redis://127.0.0.1:{free_port()}/0" if redis == "away" else ""
    with Server(postgres="", SHOPCLERK_CLIENT_RATE="20/3650d", REDIS_URL=redis_url).start(workers=2) as server:
        eventually(lambda: listening(server) == 2 or sys.platform != "linux")
        # Each has a connection of its own, so they are spread over the processes.
        answers = [server.http.post("/api/v1/widget/session", headers={"Connection": "close"}) for _ in range(80)]
    assert sum(answer.status_code != 429 for answer in answers) == 20


def test_no_count_is_lost_between_processes(path, settings):
    settings.SECRET_KEY = "shared"
    processes = [subprocess.Popen([sys.executable, "-c", COUNTING, path]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert SharedCounts(path, {}).get("key") == 60_000


def test_a_count_ends(path):
    shared = SharedCounts(path, {})
    shared.set("expired", 5, timeout=-1)
    shared.set("deleted", 5)
    shared.delete("deleted")
    for key in ("expired", "deleted"):
        with pytest.raises(ValueError, match="no such key"):
            shared.incr(key)
        assert shared.add(key, 1)
        assert shared.incr(key) == 2


def test_a_flood_of_new_keys_does_not_wipe_out_a_count(path, monkeypatch):
    monkeypatch.setattr(counts, "_ROWS", 2)
    shared = SharedCounts(path, {})
    shared.set("busy", 30, timeout=60)
    for number in range(1000):
        assert shared.add(str(number), 1, timeout=3600)
    assert shared.get("busy") == 30


def test_without_its_file_a_process_still_counts(tmp_path):
    shared = SharedCounts(str(tmp_path / "missing" / "counts"), {})
    shared.add("key", 1)
    assert shared.incr("key") == 2
