"""What a released commit stored, backed up and exported opens whole. `make_fixture` says how the data was made."""

import gzip
import json
import lzma
import os
import re
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import pytest
import yaml

from common import jobs
from tests.support import ROOT
from tests.support.mail_server import MailServer
from tests.support.outside import StandIn
from tests.support.server import Server, new_database
from tests.support.services import eventually
from tests.upgrade.make_fixture import SECRET_KEY, order_service

FIXTURE = Path(__file__).with_name("eb7fc13")
KNOWN = json.loads((FIXTURE / "known.json").read_bytes())
CHATS = KNOWN["chats"]
LATER = timedelta(minutes=3)  # the delayed jobs are due, and no proposal has expired
MAIL_JOBS = ("send_mail", "send_awaited_mail")  # however they are stored now, what counts is the mail that arrives

_READ_ANSWERS = """
import json
from django.test import Client

client = Client(SERVER_NAME="localhost", headers={{"Authorization": "Bearer {key}"}})
print(json.dumps({{path: client.get("/api/v1/" + path).json() for path in {paths!r}}}))
"""
_POINT_AT_STAND_INS = """
from orders.sources.service.models import OrderService; from assistant.webhooks.models import Webhook

Webhook.objects.update(url={receiver!r})
OrderService.objects.update(url={service!r})
"""


def unpacked(name):
    return lzma.decompress((FIXTURE / f"{name}.xz").read_bytes())


def tables_in(backup):
    tables = defaultdict(list)
    header = {}
    with gzip.open(backup, "rt", encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            if isinstance(entry, list):
                tables[header["table"]].append(dict(zip(header["columns"], entry, strict=True)))
            else:
                header = entry
    return tables


def lost(old, new, place=""):
    """Where `new` does not hold what `old` held. A mapping may have gained keys, also in a column of JSON text."""
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key in old for loss in lost(old[key], new.get(key, "missing"), f"{place} {key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for at in range(len(old)) for loss in lost(old[at], new[at], f"{place} {at}")]
    if isinstance(old, str) and old.startswith("{"):
        with suppress(TypeError, ValueError):
            return lost(json.loads(old), json.loads(new), place)
    return [f"{place} was {old!r:.100}, and is {new!r:.100}"]


def lost_rows(old_tables, new_tables):
    losses = []
    for table, rows in old_tables.items():
        for row in rows:
            column, key = next(iter(row.items()))  # the primary key, or its first part
            same_key = [new for new in new_tables[table] if new[column] == key] or ["missing"]
            losses += min((lost(row, new, f"{table} {key}") for new in same_key), key=len)
    return losses


def gather_languages(rows, name):
    """A column for each language has become one mapping."""
    for row in rows:
        wordings = {language: row.pop(f"{name}_{language}") for language in ("en", "zh")}
        row[name] = {language: wording for language, wording in wordings.items() if wording}


def old_jobs(*names):
    return [job for job in tables_in(FIXTURE / "backup.gz")["assistant_job"] if job["name"] in names]


def empty_the_database(server):
    for file in server.folder.glob("shopclerk.sqlite3*"):
        file.unlink()
    if "DATABASE_URL" in server.env:
        server.env["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])


def migrate_the_database(server):
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url, client_encoding="utf8") as postgres:
            postgres.execute(unpacked("postgresql.sql"))
    else:
        (server.folder / "shopclerk.sqlite3").write_bytes(unpacked("shopclerk.sqlite3"))
    server.manage("migrate")


def restore_the_backup(server):
    server.manage("restore", FIXTURE / "backup.gz")


class Upgraded:
    """The shop as it was right after the upgrade, and its server, which has run since."""

    def __init__(self, server, mail, receiver):
        self.server = server
        self.mail = mail
        self.receiver = receiver
        server.manage("backup", server.folder / "after.gz")
        self.tables = tables_in(server.folder / "after.gz")
        self.answers = json.loads(server.python(_READ_ANSWERS.format(key=server.key, paths=list(KNOWN["answers"]))))

    def chat(self, name, customer=None):
        chat = self.server.chat(customer)
        chat.id = CHATS[name]
        return chat

    def once_answered(self, name):
        """All the replies of a conversation that waited for a worker."""

        def answer():
            return self.server.call(f"conversations/{CHATS[name]}")

        eventually(lambda: answer()["state"] != "working", 60)
        return [reply["text"] for reply in answer()["replies"]]

    def order(self, number):
        return self.server.call(f"orders/%23{number}")


@pytest.fixture(scope="module", params=[migrate_the_database, restore_the_backup])
def shop(request):
    shift = datetime.fromisoformat(KNOWN["made_at"]) + LATER - datetime.now(UTC)
    with (
        MailServer() as mail,
        order_service(ROOT, FIXTURE / "order_service.json") as service,
        Server(
            DJANGO_SETTINGS_MODULE="tests.upgrade.settings",
            CLOCK_SHIFT=str(shift.total_seconds()),
            SHOPCLERK_SECRET_KEY=SECRET_KEY,
            SHOPCLERK_PRIVATE_NETWORKS="127.0.0.1/32",
            SHOPCLERK_OUTGOING_WEBHOOK_SECRET="whsec_" + "A" * 32,
            EMAIL_URL=f"smtp://127.0.0.1:{mail.port}",
        ) as server,
    ):
        receiver = StandIn()
        request.addfinalizer(receiver.stop)
        server.key = KNOWN["api_key"]
        empty_the_database(server)
        request.param(server)
        upgraded = Upgraded(server, mail, receiver)
        server.python(_POINT_AT_STAND_INS.format(receiver=receiver.url, service=service))
        server.start()
        yield upgraded


def test_every_row_keeps_every_value(shop):
    old = tables_in(FIXTURE / "backup.gz")
    old["assistant_job"] = [job for job in old["assistant_job"] if job["name"] not in MAIL_JOBS]
    for conversation in old["assistant_conversation"]:
        conversation["channel_kind"] = "widget" if conversation.pop("in_widget") else "rest"
    assert {row["channel_kind"] for row in old["assistant_conversation"]} == {"widget", "rest"}
    gather_languages(old["inbox_savedreply"], "text")
    gather_languages(old["workflows_live"], "notice")
    assert len(old) > 40
    assert lost_rows(old, shop.tables) == []


def test_the_comparison_finds_a_lost_row_and_a_changed_value():
    old = tables_in(FIXTURE / "backup.gz")
    new = tables_in(FIXTURE / "backup.gz")
    new["assistant_ticket"].pop()
    new["orders_product"][0]["document"] = new["orders_product"][0]["document"].replace("USD", "EUR")
    del new["widget_widget"][0]["secret"]
    tables = {loss.split()[0] for loss in lost_rows(old, new)}
    assert tables == {"assistant_ticket", "orders_product", "widget_widget"}


def test_the_api_gives_the_same_answers(shop):
    assert lost(KNOWN["answers"], shop.answers) == []


def test_every_job_still_has_a_handler(shop):
    assert {job["name"] for job in shop.tables["assistant_job"]} <= set(jobs.HANDLERS)


def test_every_queued_job_comes_to_an_end_without_an_error(shop):
    queued = [job["id"] for job in shop.tables["assistant_job"] if not job["key"]]  # periodic ones have a key
    assert len(queued) > 20
    eventually(lambda: shop.server.python(f"print(Job.objects.filter(id__in={queued}).count())") == "0", 120)
    assert '"level": "error"' not in shop.server.log.read_text()


def test_queued_mail_arrives(shop):
    def arrived():
        return [(mail["To"], mail["Subject"], mail.get_content().split()) for mail in shop.mail.received]

    queued = [job["payload"] for job in old_jobs(*MAIL_JOBS)]
    wanted = [(mail["to"], mail["subject"], mail["body"].split()) for mail in queued]
    assert len(wanted) > 3
    eventually(lambda: all(mail in arrived() for mail in wanted), 60)


def test_queued_webhooks_arrive(shop):
    wanted = {row["body"].encode() for row in tables_in(FIXTURE / "backup.gz")["connect_delivery"]}
    assert wanted
    eventually(lambda: wanted <= {call.body for call in shop.receiver.calls}, 60)


def test_messages_that_waited_for_a_worker_are_answered(shop):
    assert "#5002" in shop.once_answered("waiting")[-1]
    assert len(shop.once_answered("model")) > 1


def test_a_change_on_its_way_to_the_order_service_is_made(shop):
    assert "is cancelled" in shop.once_answered("sending")[-1]


def test_a_proposal_takes_its_yes(shop):
    assert "is cancelled" in shop.chat("confirming", "mia").say("yes").text
    shop.server.call("tools/confirm_change", {"proposal_id": KNOWN["proposal"]})
    assert shop.order(1001)["status"] == "cancelled"
    assert shop.order(1007)["status"] == "cancelled"


def test_a_question_takes_its_answer(shop):
    shop.chat("asking", "mia").say("9 Elm Street, Reno, NV 89501", "yes")
    assert "9 Elm Street" in shop.order(1002)["ship_to"]["address"]


def test_a_mailed_code_still_works(shop):
    (job,) = old_jobs("send_awaited_mail")
    (code,) = set(re.findall(r"\b\d{6}\b", job["payload"]["body"]))
    shop.chat("code").say(code)
    assert shop.order(1006)["status"] == "cancelled"


def test_staff_go_on_with_their_chat_and_their_requests(shop):
    assert shop.chat("staffed").say("where was it?").state == "human"
    assert shop.server.call(f"conversations/{CHATS['staffed']}/resolve", {})["state"] == "idle"
    (waiting,) = shop.server.call("requests?order=%232001")["requests"]
    assert shop.server.call(f"requests/{waiting['id']}/approve", {})["status"] == "approved"


def test_a_guest_of_the_widget_finds_their_chat_and_the_shops_wording(shop):
    headers = {"Authorization": f"Visitor {KNOWN['visitor']}"}
    session = shop.server.http.post("/api/v1/widget/session", params={"widget": KNOWN["widget"]}, headers=headers)
    assert [line["text"] for line in session.json()["chat"]["lines"]] == ["hello", "Welcome to Harbour Goods."]
    assert shop.server.chat().say("你好").text == "欢迎光临海港百货。"


def test_the_owner_is_still_signed_in_and_sees_the_work_in_hand(shop):
    (returned,) = shop.server.call("requests?kind=return")["requests"]
    pages = {
        f"inbox/conversations/{CHATS['staffed']}/": "It was in the back room.",
        f"inbox/requests/{returned['id']}/": "As agreed",
        "releases/review/": "Not published",
        "releases/history/": "Our own wording",
        "releases/scenarios/": "A cancellation",
        "orders/upload/": "late.jsonl",
        "orders/columnmapping/": "sales.csv",
    }
    for path, text in pages.items():
        page = shop.server.http.get(f"/admin/{path}", headers={"Cookie": f"sessionid={KNOWN['session']}"})
        assert text in page.text, path


def test_a_release_file_is_published_whole_and_passes_its_scenarios(tmp_path):
    for name in ("release.yaml", "scenarios.yaml"):
        (tmp_path / name).write_bytes(unpacked(name))
    with Server() as server:
        server.manage("import_release", tmp_path / "release.yaml", "--publish")
        server.manage("check_release", "--scenarios", tmp_path / "scenarios.yaml")
        exported = server.manage("export_release") + "\n"
    assert lost(yaml.safe_load(unpacked("release.yaml")), yaml.safe_load(exported)) == []
