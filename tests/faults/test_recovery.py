"""One fault at a time, on the stack of the fault run: the product must come back by itself."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import product

import httpx2
import pytest
import redis

from common.jobs.worker import THREADS
from tests.faults.shoppers import FIRST_NUMBER, Shopper, Visit, orders_of
from tests.faults.stack import running
from tests.support.services import eventually

pytestmark = pytest.mark.own_database

VISITS = [Visit(FIRST_NUMBER + index, "cancel", "remote") for index in range(60)]
HELD_READS = """
    SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'SELECT "assistant_storedturn"%'
"""
_unused = iter(VISITS)
_nonsense = map("".join, product("bdfgklmprstvz", repeat=6))


@pytest.fixture(scope="module")
def _stack(postgres):
    with running(postgres, orders_of(VISITS)) as started:
        yield started


@pytest.fixture
def stack(_stack):
    eventually(lambda: listening(_stack) == 2 * len(THREADS), 120)
    yield _stack
    _stack.slow_model(0)
    _stack.shop.mend()
    eventually(lambda: not waiting(_stack), 120)
    _stack.redis.flush()  # closes any breaker
    assert 500 not in _stack.statuses


def listening(stack):
    with redis.Redis(port=stack.redis.port) as broker:
        return sum(client["cmd"] == "brpop" for client in broker.client_list())


def waiting(stack):
    return len(stack.rows("SELECT id FROM assistant_conversation WHERE waiting > 0"))


def cancels_a_remote_order(stack):
    visit = next(_unused)
    Shopper(stack, visit, time.monotonic() + 60).run()
    return (visit.ending, stack.remote_order(visit.number)["status"]) == ("confirmed", "cancelled")


def ask_the_model(stack, **more):
    return stack.request(0, "messages", {"text": f"and the {next(_nonsense)} one", **more})


@contextmanager
def with_no_worker(stack):
    """Jobs pile up in Redis, and one worker then meets them all at once."""
    for worker in stack.workers:
        worker.kill()
    yield
    stack.workers[0].start()


@pytest.fixture
def second_worker_returns(stack):
    yield
    stack.workers[1].start()


def test_workers_listen_again_after_redis_restarts(stack):
    stack.redis.kill()
    assert cancels_a_remote_order(stack)
    stack.redis.start()
    eventually(lambda: listening(stack) == 2 * len(THREADS))
    with redis.Redis(port=stack.redis.port) as broker:
        eventually(lambda: ask_the_model(stack, wait=True) and "cmdstat_lpush" in broker.info("commandstats"))
    assert cancels_a_remote_order(stack)


def test_jobs_run_while_redis_is_too_full_to_take_them(stack):
    with redis.Redis(port=stack.redis.port) as broker:
        broker.config_set("maxmemory", 1)
        try:
            assert cancels_a_remote_order(stack)
        finally:
            broker.config_set("maxmemory", 0)


def test_a_caller_who_waits_through_a_crash_of_postgresql_gets_an_answer(stack):
    stack.slow_model(2)
    asked = len(stack.model.requests)
    with ThreadPoolExecutor() as threads:
        held = [threads.submit(ask_the_model, stack, wait=True) for _ in range(4)]
        eventually(lambda: len(stack.model.requests) >= asked + len(held))
        with closing(stack.database()) as database:
            # The crash must come in the middle of a look for the answer, so one is caused, and held at a lock.
            database.execute("LOCK assistant_storedturn")
            stack.rows("UPDATE assistant_conversation SET version = version + 1 WHERE waiting > 0 RETURNING 1")
            eventually(lambda: stack.rows(HELD_READS))
            stack.postgres.kill()
        stack.postgres.start()
        assert [each.result().status_code for each in held] == [200] * len(held)
    assert cancels_a_remote_order(stack)


def test_while_postgresql_is_away_queued_messages_are_refused_without_each_waiting_for_it(stack):
    stack.postgres.kill()
    try:
        with ThreadPoolExecutor(40) as threads:
            answers = list(threads.map(lambda _: stack.request(0, "messages", {"text": "hello"}), range(40)))
    finally:
        stack.postgres.start()
    assert {answer.json()["error"]["code"] for answer in answers} == {"unavailable", "overloaded"}
    assert cancels_a_remote_order(stack)


def test_no_dead_connection_is_left_in_a_pool_after_postgresql_restarts(stack):
    def statuses():
        with ThreadPoolExecutor(12) as threads:
            return set(threads.map(lambda _: stack.request(0, "messages", {"text": "hello"}).status_code, range(36)))

    assert statuses() == {200}  # which fills the pool
    stack.postgres.kill()
    stack.postgres.start()
    assert statuses() == {200}


def test_slow_model_calls_do_not_hold_up_a_confirmed_change(stack, second_worker_returns):
    visit, flood = next(_unused), 5 * THREADS["model"]
    said = {"customer_id": visit.customer_id, "wait": True}
    proposal = stack.request(0, "messages", said | {"text": f"cancel {visit.number}"}).json()
    assert proposal["state"] == "confirming"
    stack.slow_model(4)
    asked = len(stack.model.requests)
    with with_no_worker(stack):
        for _ in range(flood):
            assert ask_the_model(stack).json()["state"] == "working"
        yes = {"text": "yes", "conversation_id": proposal["conversation_id"], "wait": False}
        stack.request(0, "messages", said | yes)
    eventually(lambda: visit.number in stack.shop.arrivals, 90)
    assert len(stack.model.requests) - asked < flood


def test_more_jobs_can_wait_for_the_shop_than_the_pool_has_connections(stack, second_worker_returns):
    visits, asked = [next(_unused) for _ in range(40)], set()

    def once_all_have_asked(call):
        asked.add(call.path)
        eventually(lambda: len(asked) >= len(visits), 60)
        return stack.shop.forward(call)

    stack.shop.answer = once_all_have_asked
    with with_no_worker(stack):
        for visit in visits:
            stack.request(0, "messages", {"text": f"where is {visit.number}", "customer_id": visit.customer_id})
    eventually(lambda: not waiting(stack), 90)
    assert len(asked) >= len(visits)
    assert not stack.rows("SELECT id FROM assistant_storedturn WHERE templates LIKE '%error.unavailable%'")


def test_periodic_jobs_run_once_however_many_processes_there_are(stack):
    periodic = "SELECT id, attempts FROM assistant_job WHERE key IS NOT NULL"
    at_rest = f"{periodic} AND leased_until IS NULL AND due_at > now() + interval '11 s' ORDER BY id"
    jobs = len(stack.rows(periodic))
    assert jobs == len(stack.rows("SELECT DISTINCT name FROM assistant_job WHERE key IS NOT NULL")) > 0
    for _ in range(3):
        stack.rows("UPDATE assistant_job SET due_at = now() WHERE key IS NOT NULL AND leased_until IS NULL RETURNING 1")
        eventually(lambda: len(stack.rows(at_rest)) == jobs, 60)
        stack.rows("UPDATE assistant_job SET due_at = now(), attempts = 0 WHERE key IS NOT NULL RETURNING 1")
        rested = eventually(lambda: len(rows := stack.rows(at_rest)) == jobs and rows, 60)
        assert {job["attempts"] for job in rested} == {1}


def test_past_its_capacity_a_server_refuses_at_once_and_then_recovers(stack):
    async def flood(database):
        options = {"headers": stack.headers, "timeout": 90, "limits": httpx2.Limits(max_connections=None)}
        async with httpx2.AsyncClient(base_url=stack.urls[0], trust_env=False, **options) as http:
            sent = [asyncio.create_task(http.post("/api/v1/messages", json={"text": "hello"})) for _ in range(500)]
            refusal = await next(asyncio.as_completed(sent))  # while no turn can finish
            assert (await http.get("/healthz")).is_success
            database.rollback()
            return refusal, await asyncio.gather(*sent)

    stored = "SELECT id FROM assistant_conversation"
    before = len(stack.rows(stored))
    with stack.database() as database, ThreadPoolExecutor(1) as own_loop:  # the browser's loop runs in this thread
        database.execute("LOCK assistant_conversation IN SHARE MODE")
        refusal, answers = own_loop.submit(asyncio.run, flood(database)).result()
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
    assert {answer.status_code for answer in answers} == {200, 503}
    assert len(stack.rows(stored)) - before == sum(answer.is_success for answer in answers)
    assert stack.request(0, "messages", {"text": "hello"}).is_success
