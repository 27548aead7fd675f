from contextlib import suppress
from datetime import timedelta
from unittest.mock import Mock

import pytest

from assistant.pipeline import runner
from common import jobs
from common.errors import NeedsNetwork
from common.jobs.models import Job
from common.outside import network
from tests.support.clock import later
from tests.support.shop import order


@pytest.fixture
def runs(db, monkeypatch):
    """One job that is due, and again every 15 seconds."""
    noted = []
    monkeypatch.setattr(jobs, "HANDLERS", {"note": jobs.Handler(lambda: noted.append(1), every=timedelta(seconds=15))})
    with later(seconds=-60):
        jobs.schedule_periodic()
        jobs.schedule_periodic()
    return noted


def test_a_job_that_the_broker_delivers_again_waits_for_its_time(runs):
    [(job, _)] = jobs.take_due()
    jobs.run(job)
    with later(seconds=8):
        jobs.run(job)
    assert len(runs) == 1
    with later(seconds=60):
        assert jobs.take_due() == [(job, "changes")]
        jobs.run(job)
    assert len(runs) == 2


def test_a_job_that_the_broker_lost_is_handed_out_again_when_its_lease_ends(runs):
    taken = jobs.take_due()
    assert jobs.take_due() == []
    with later(seconds=11):
        assert jobs.take_due() == taken != []


@pytest.fixture
def an_hour_passes(run_jobs):
    def wait():
        for minute in range(60):
            with later(minutes=minute):
                run_jobs()

    return wait


@pytest.fixture
def failing(api, stock_shop, monkeypatch):
    """Makes the next message wait for a worker, which then fails with `error` whenever it stores a turn."""
    stock_shop(order("#1001"))

    def start(error):
        def fail(*arguments):
            raise error if network.may_wait() else NeedsNetwork("order service")

        monkeypatch.setattr(runner, "record", fail)

    return start


@pytest.mark.parametrize("pending", ["hello", "cancel #1001"])
def test_messages_that_a_worker_cannot_answer_end_with_staff(api, failing, an_hour_passes, monkeypatch, pending):
    chat = api.chat("mia").say(pending)
    failing(ValueError)
    for text in ("yes", "are you there?"):
        assert chat.send(text=text, wait=False).state == "working"
    an_hour_passes()
    answer = api.call(f"conversations/{chat.id}?after={chat.answer['replies'][-1]['id']}")
    assert answer["state"] == "human"
    assert "couldn't answer that" in answer["replies"][0]["text"]
    [ticket] = api.call("tickets")["tickets"]
    assert ticket["reason"] == "error"
    assert ticket["asked"].endswith("yes\nare you there?")
    assert api.call("requests")["requests"] == []
    monkeypatch.undo()
    assert "#1001" in chat.say("back to the assistant", "where is my order?").text


def test_a_job_that_ends_its_own_process_is_given_up(api, failing, run_jobs):
    failing(SystemExit)
    chat = api.chat("mia").send(text="where is #1001", wait=False)
    for minute in range(20):
        with later(minutes=minute), suppress(SystemExit):
            run_jobs()
    assert api.call(f"conversations/{chat.id}")["state"] == "human"


def test_an_ending_that_fails_is_tried_again(db, monkeypatch, an_hour_passes):
    run, give_up = Mock(side_effect=ValueError, __name__="work"), Mock(side_effect=[ValueError, None])
    monkeypatch.setattr(jobs, "HANDLERS", {"work": jobs.Handler(run, give_up=give_up)})
    jobs.enqueue(run)
    an_hour_passes()
    assert give_up.call_count == 2
    assert not Job.objects.exists()
