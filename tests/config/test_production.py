"""Running it for real: behind a proxy, stopping, losing Redis, and backups."""

import gzip
import os
import subprocess

import pytest

from tests.support.server import MANAGE, Server, new_database
from tests.support.services import Postgres, eventually, free_port
from tests.support.shop import PRODUCTS, order, tracking
from tests.support.widget import create_widget, sign

EVERYTHING = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.order_by("pk").values():
        plain = {name: bytes(value) if isinstance(value, memoryview) else value for name, value in row.items()}
        print(model._meta.label, __import__("json").dumps(plain, sort_keys=True, default=str))
"""


@pytest.fixture(scope="module")
def postgres():
    if url := os.environ.get("DATABASE_URL"):
        yield url
    else:
        with Postgres() as own:
            yield own.url


def fails(server, *words):
    done = subprocess.run([*MANAGE, *map(str, words)], env=server.env, capture_output=True, text=True)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr


def test_the_deploy_check_is_clean_behind_a_proxy():
    with Server(SHOPCLERK_URL="https://help.example.com", SHOPCLERK_PROXIES="127.0.0.1") as server:
        assert "no issues" in server.manage("check", "--deploy", "--fail-level=WARNING")


@pytest.mark.parametrize(("proxies", "other_client_is_served"), [("", False), ("127.0.0.1", True)])
def test_the_clients_address_is_taken_only_from_a_listed_proxy(proxies, other_client_is_served):
    with Server(SHOPCLERK_CLIENT_RATE="2/d", SHOPCLERK_PROXIES=proxies) as server:
        key, _ = create_widget(server, "https://shop.example.com")
        server.start()

        def is_served(forwarded_for):
            headers = {"X-Forwarded-For": forwarded_for}
            return server.http.post(f"/api/v1/widget/session?widget={key}", headers=headers).is_success

        # The proxy appends the true address. What the client put before it changes nothing.
        assert [is_served(f"192.0.2.{forged}, 203.0.113.9") for forged in range(3)] == [True, True, False]
        assert is_served("203.0.113.10") == other_client_is_served


def test_the_server_runs_no_code_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "orders.py").write_text("raise SystemExit('a script of the shop')")
    monkeypatch.chdir(tmp_path)
    with Server() as server:
        assert server.start().chat().say("hello").text


def test_a_stop_ends_open_streams_and_exits_cleanly():
    with Server() as server:
        key, secret = create_widget(server, "https://shop.example.com")
        server.start()
        assert server.http.get("/readyz", headers={"Host": "probe"}).json()["release"] == 1
        signed = {"params": {"widget": key}, "headers": {"Authorization": f"Shopper {sign(secret, 'mia')}"}}
        chat = server.http.post("/api/v1/widget/messages", json={"text": "hi"}, **signed).json()["conversation_id"]
        with server.http.stream("GET", f"/api/v1/widget/events/{chat}", **signed) as stream:
            lines = stream.iter_lines()
            next(lines)
            for process in filter(None, (server.process, server.worker)):
                process.terminate()
            list(lines)  # a stream that was cut, and not ended, raises here
        assert {process.wait(30) for process in filter(None, (server.process, server.worker))} == {0}


@pytest.mark.own_database
def test_with_redis_down_chat_answers_jobs_run_and_guesses_stay_limited(postgres):
    with Server(postgres, EMAIL_URL=f"smtp://127.0.0.1:{free_port()}") as server:
        server.load(own=[order("#1001"), order("#1002", "shipped")]).start()
        for guess in range(4):
            server.chat().say(f"where is #1002, guess{guess}@example.com")
        server.redis.kill()

        assert tracking("#1002") in server.chat("mia").say("where is #1002").text
        for guess in range(4):
            server.chat().say(f"where is #1002, again{guess}@example.com")
        assert "too many tries" in server.chat().say("where is #1002, mia@example.com").text
        guest = server.chat().say("cancel #1001", "mia@example.com", "yes")
        eventually(lambda: "couldn't send" in str(server.call(f"conversations/{guest.id}")), 60)


@pytest.mark.own_database
def test_a_shop_moves_from_sqlite_to_postgresql_and_back_whole_under_another_secret_key(postgres, tmp_path):
    file = tmp_path / "shop.gz"
    with Server("") as old, Server(postgres, SHOPCLERK_SECRET_KEY="another " * 8) as new, Server("") as again:
        old.load(products=PRODUCTS, own=[order("#1001"), order("#1002")]).start()
        old.chat("mia").say("取消订单#1001", "确认", "转人工")
        waiting = old.chat("mia").say("cancel #1002")
        old.manage("backup", file)  # while it serves
        old.kill()
        old.manage("backup", file)
        new.env["DATABASE_URL"] = new_database(postgres)  # with no tables at all

        new.manage("restore", file)
        new.manage("backup", file)
        again.manage("restore", file)

        rows = [sorted(server.python(EVERYTHING).splitlines()) for server in (old, new, again)]
        assert rows[0] == rows[1] == rows[2]
        assert any("#1001" in row for row in rows[0])
        new.key, waiting.post = old.key, new.start().call
        assert "is cancelled" in waiting.say("yes").text
        assert "already holds a shop" in fails(new, "restore", file)


def test_a_damaged_backup_is_refused_before_anything_is_touched(tmp_path):
    file = tmp_path / "shop.gz"
    with Server() as server:
        server.manage("backup", file)
        assert file.stat().st_mode & 0o077 == 0
        file.write_bytes(file.read_bytes()[:-100])
        assert "not a whole Shopclerk backup" in fails(server, "restore", file)
        file.write_bytes(gzip.compress(b'{"format": 1, "migrations": [["orders", "9999_future"]]}\n'))
        assert "newer Shopclerk" in fails(server, "restore", file)
        assert server.python("print(Release.objects.count())") == "1"
