"""Nothing is acknowledged before it is on disk. These watch the real syncs of the real server, on SQLite."""

import http.client
import json
import select
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.server import MANAGE, Server
from tests.support.services import eventually
from tests.support.shop import order, tracking
from tests.support.slow_disk import SlowDisk
from tests.support.widget import create_widget, sign

pytestmark = [
    pytest.mark.own_database,
    pytest.mark.skipif(sys.platform != "linux", reason="the syncs are watched through LD_PRELOAD"),
]


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    return SlowDisk(tmp_path_factory.mktemp("disk"))


@pytest.fixture(scope="module")
def server(disk):
    with Server("") as server:
        server.load(own=[order("#1001", "shipped"), order("#1002"), order("#1003"), order("#1004")])
        server.env |= disk.env
        server.start().chat().say("hello")
        # Periodic jobs would add syncs of their own.
        eventually(lambda: sql(server, "UPDATE assistant_job SET due_at = '2999-01-01' RETURNING id"))
        yield server


def sql(server, statement, *values):
    with closing(sqlite3.connect(server.folder / "shopclerk.sqlite3", timeout=60, autocommit=True)) as database:
        return database.execute(statement, values).fetchall()


def stored(server, text):
    return len(sql(server, "SELECT id FROM assistant_storedturn WHERE text = ?", text))


def send(server, path="messages", authorization="", **body):
    """It does not wait for the answer."""
    line = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    headers = {"Authorization": authorization or f"Bearer {server.key}", "Content-Type": "application/json"}
    line.request("POST", f"/api/v1/{path}", json.dumps({"customer_id": "mia"} | body), headers)
    for _ in range(2):  # by the end of these the server has queued it
        server.http.get("/healthz")
    return line


def answer(line):
    with closing(line):
        response = line.getresponse()
        return response.status, json.loads(response.read())


def together(server, disk, bodies):
    """They arrive while an earlier turn waits for the disk. Returns their statuses and answers."""
    disk.forget()
    with disk.being("held"):
        earlier = send(server, text="hello")
        eventually(lambda: disk.syncs)
        lines = [send(server, **body) for body in bodies]
    answer(earlier)
    return [answer(line) for line in lines]


def test_a_change_is_neither_answered_nor_seen_until_its_sync_ends(server, disk):
    chat = server.chat("mia").say("cancel #1002")
    disk.forget()
    with disk.being("held"):
        line = send(server, text="yes", conversation_id=chat.id)
        eventually(lambda: disk.syncs)
        assert disk.syncs == [str(server.folder / "shopclerk.sqlite3-wal")]
        assert server.call(f"conversations/{chat.id}")["state"] == "confirming"
        assert not sql(server, "SELECT id FROM orders_request WHERE conversation_id = ?", chat.id)
        assert not select.select([line.sock], [], [], 0)[0]
    assert "is cancelled" in str(answer(line))


def test_turns_that_arrive_together_share_a_sync(server, disk):
    answers = together(server, disk, [{"text": "where is #1001"}] * 24)
    assert all(tracking("#1001") in str(body) for _, body in answers)
    assert stored(server, "where is #1001") == 24
    assert len(disk.syncs) <= 6  # two commits, a checkpoint if one was due, and a straggler


def test_the_widgets_turns_share_a_sync_too(server, disk):
    key, secret = create_widget(server, "https://shop.example.com")
    message = {"path": f"widget/messages?widget={key}", "authorization": f"Shopper {sign(secret, 'mia')}"}
    answers = together(server, disk, [message | {"text": "is #1001 on its way"}] * 24)
    assert [status for status, _ in answers] == [200] * 24
    assert len(disk.syncs) <= 6


def test_a_turn_that_cannot_be_stored_leaves_no_trace_and_spoils_no_other(server, disk):
    refuse = "SELECT RAISE(ABORT, 'refused')"
    sql(server, f"CREATE TRIGGER refuse AFTER INSERT ON assistant_storedturn WHEN new.text = 'bad' BEGIN {refuse}; END")
    before = len(sql(server, "SELECT id FROM assistant_conversation"))
    answers = together(server, disk, [{"text": "good"}, {"text": "bad"}, {"text": "good"}])
    assert [status for status, _ in answers] == [200, 500, 200]
    assert stored(server, "good") == 2
    assert len(sql(server, "SELECT id FROM assistant_conversation")) == before + 3


def test_a_turn_whose_fault_shows_only_at_the_commit_spoils_no_other(server, disk):
    orphan = "UPDATE assistant_storedturn SET conversation_id = 'none' WHERE id = new.id"
    sql(server, f"CREATE TRIGGER orphan AFTER INSERT ON assistant_storedturn WHEN new.text = 'odd' BEGIN {orphan}; END")
    answers = together(server, disk, [{"text": "even"}, {"text": "odd"}, {"text": "even"}])
    assert [status for status, _ in answers] == [200, 500, 200]
    assert stored(server, "even") == 2


def test_no_turn_is_acknowledged_once_sqlite_has_given_up_the_transaction(server, disk):
    end = "SELECT RAISE(ROLLBACK, 'given up')"
    sql(server, f"CREATE TRIGGER give_up AFTER INSERT ON assistant_storedturn WHEN new.text = 'end' BEGIN {end}; END")
    answers = together(server, disk, [{"text": "near"}, {"text": "end"}, {"text": "near"}])
    assert stored(server, "near") == sum(status == 200 for status, _ in answers)


def test_repeats_and_rivals_in_one_group_act_once(server, disk):
    rivals = [server.chat("mia").say("cancel #1003") for _ in range(2)]
    yeses = [{"text": "yes", "conversation_id": chat.id} for chat in rivals]
    repeats = [{"text": "thanks", "message_id": "twice"}] * 2
    answers = together(server, disk, [*yeses, *repeats])
    assert [status for status, _ in answers] == [200] * 4
    assert answers[2] == answers[3]
    assert stored(server, "thanks") == 1
    made = sql(server, "SELECT id FROM orders_request WHERE conversation_id IN (?, ?)", *(chat.id for chat in rivals))
    assert len(made) == 1
    assert answers[0][1]["replies"][0]["text"] != answers[1][1]["replies"][0]["text"]


def test_messages_of_one_conversation_in_one_group_are_all_kept_in_order(server, disk):
    chat = server.chat("mia").say("hello")
    texts = ["hi", "where is #1004", "bye"]
    together(server, disk, [{"text": text, "conversation_id": chat.id} for text in texts])
    kept = sql(server, "SELECT text FROM assistant_storedturn WHERE conversation_id = ? ORDER BY position", chat.id)
    assert [text for (text,) in kept] == ["hello", *texts]


def test_a_failed_sync_refuses_the_whole_group_and_it_can_be_sent_again(server, disk):
    bodies = [{"text": "good day", "message_id": f"lost-{number}"} for number in range(5)]
    with disk.being("broken"):
        answers = together(server, disk, bodies)
    assert [status for status, _ in answers] == [503] * 5
    assert not stored(server, "good day")
    assert [status for status, _ in together(server, disk, bodies)] == [200] * 5
    assert stored(server, "good day") == 5


def test_a_backup_is_synced_and_then_its_name(server, disk, tmp_path):
    disk.forget()
    server.manage("backup", tmp_path / "shop.gz")
    file, folder = [path for path in disk.syncs if path.startswith(str(tmp_path))]
    assert file.startswith(f"{tmp_path}/")
    assert folder == str(tmp_path)


def test_a_new_data_folder_and_its_secret_key_are_synced(server, disk, tmp_path):
    data = tmp_path / "data"
    disk.forget()
    subprocess.run([*MANAGE, "check"], env=server.env | {"SHOPCLERK_DATA_DIR": str(data)}, check=True)
    parent, key, folder = disk.syncs[:3]
    assert parent == str(tmp_path)
    assert key.startswith(f"{data}/")
    assert folder == str(data)
