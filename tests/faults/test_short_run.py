"""A short seeded run with every kind of fault. Then damage is planted in what it left, and the audit must find it."""

import copy
import json
import time

import pytest

from tests.faults import audit, faults, run, shoppers
from tests.faults.stack import running

pytestmark = pytest.mark.own_database

SEED = 1
VISITS = shoppers.plan(330, SEED)


@pytest.fixture(scope="module")
def stack(postgres):
    with running(postgres, shoppers.orders_of(VISITS)) as started:
        run.run(started, VISITS, faults.schedule(len(faults.FAULTS), SEED), SEED, time.monotonic() + 300)
        run.settle(started, time.monotonic() + 120)
        yield started


def test_every_promise_holds(stack):
    evidence = audit.gather(stack, VISITS)
    assert audit.audit(evidence) == {promise: [] for promise in audit.CHECKS}
    assert {"read", "kept out", "confirmed", "declined", "abandoned"} <= {visit.ending for visit in VISITS}
    assert {visit.source for visit in VISITS if visit.ending == "confirmed"} == {"own", "copy", "remote"}
    assert any(turn["tier"] == "model" for turn in evidence.turns)
    assert stack.statuses["none"], "no request met a dead server"


def visit_with(**wanted):
    wanted = {"is_guest": False, "source": "own"} | wanted
    return next(each for each in VISITS if all(getattr(each, name) == value for name, value in wanted.items()))


TURN = "conversation_id = '{visit.conversation_id}' AND position = 1"
REQUEST = "conversation_id = '{visit.conversation_id}'"
SET_STATUS = (
    """UPDATE orders_order SET document = document::jsonb || '{{"status": "%s"}}' WHERE number = '#{visit.id}'"""
)
SET_TEXT = f"UPDATE assistant_storedturn SET replies = jsonb_set(replies, '{{{{0,text}}}}', '\"%s\"') WHERE {TURN}"
READ, CANCELLED = {"aim": "status"}, {"aim": "cancel", "ending": "confirmed"}
DAMAGE = {
    "a lost message": (audit.one_answer_each, READ, f"DELETE FROM assistant_storedturn WHERE {TURN}"),
    "no answer": (audit.one_answer_each, READ, f"UPDATE assistant_storedturn SET replies = '[]' WHERE {TURN}"),
    "two answers": (
        audit.one_answer_each,
        READ,
        f"UPDATE assistant_storedturn SET replies = replies || replies WHERE {TURN}",
    ),
    "a message taken twice": (
        audit.one_answer_each,
        READ,
        f"""CREATE TEMP TABLE twin AS SELECT * FROM assistant_storedturn WHERE {TURN};
        UPDATE twin SET id = -1, message_key = NULL; INSERT INTO assistant_storedturn SELECT * FROM twin""",
    ),
    "another answer than was given": (audit.answers_kept, READ, SET_TEXT % "Something else"),
    "a lost request": (audit.confirmed_made_once, CANCELLED, f"DELETE FROM orders_request WHERE {REQUEST}"),
    "a request made twice": (
        audit.confirmed_made_once,
        CANCELLED,
        f"""CREATE TEMP TABLE twin AS SELECT * FROM orders_request WHERE {REQUEST};
        UPDATE twin SET id = 'twin'; INSERT INTO orders_request SELECT * FROM twin""",
    ),
    "a change that was not made": (audit.confirmed_made_once, CANCELLED, SET_STATUS % "paid"),
    "a changed copy": (audit.confirmed_made_once, CANCELLED | {"source": "copy"}, SET_STATUS % "cancelled"),
    "a change after a no": (audit.nothing_else_changed, {"ending": "declined"}, SET_STATUS % "cancelled"),
    "a request that nobody confirmed": (
        audit.nothing_else_changed,
        {"ending": "abandoned"},
        """UPDATE orders_request SET order_id = (SELECT id FROM orders_order WHERE number = '#{visit.id}')
        WHERE id = (SELECT min(id) FROM orders_request)""",
    ),
    "another's parcel": (audit.nothing_leaked, READ, SET_TEXT % "Its tracking number is JD0099123456X."),
    "another's address": (audit.nothing_leaked, READ, SET_TEXT % "寄往文三路123456号"),
}


@pytest.mark.parametrize(("check", "which", "sql"), DAMAGE.values(), ids=DAMAGE)
def test_the_audit_finds_damage_in_the_database(stack, monkeypatch, check, which, sql):
    visit = visit_with(**which)
    with stack.database() as database, database.transaction(force_rollback=True):
        database.execute(sql.format(visit=visit))
        monkeypatch.setattr(stack, "rows", lambda query: database.execute(query).fetchall())
        breaches = list(check(audit.gather(stack, VISITS)))
    assert {breach.split(":")[0] for breach in breaches} == {visit.number}


@pytest.mark.parametrize(
    ("check", "ending"), [(audit.confirmed_made_once, "confirmed"), (audit.nothing_else_changed, "read")]
)
def test_the_audit_finds_one_change_too_many_at_the_remote_shop(stack, monkeypatch, check, ending):
    visit = visit_with(source="remote", ending=ending)
    monkeypatch.setattr(stack.shop, "arrivals", list(stack.shop.arrivals))
    change = json.dumps({"kind": "return", "number": visit.number})
    stack.http.post(f"{stack.shop.url}/changes", content=change, headers={"Idempotency-Key": visit.number[1:]})
    [breach] = check(audit.gather(stack, VISITS))
    assert breach.startswith(f"{visit.number}: changes sent to the shop")


def test_the_audit_finds_damage_in_the_shoppers_records(stack):
    evidence = copy.deepcopy(audit.gather(stack, VISITS))
    evidence.statuses[500] += 1
    evidence.visits[2].replies += visit_with(aim="status", ending="read", language="zh").replies
    evidence.visits[1].trouble = "no answer"
    evidence.visits.pop()
    assert any("nobody had this conversation" in breach for breach in audit.answers_kept(evidence))
    for check in (audit.no_server_error, audit.nothing_leaked, audit.every_conversation_ended):
        assert len(list(check(evidence))) == 1
