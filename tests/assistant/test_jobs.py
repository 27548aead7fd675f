from datetime import timedelta

import pytest

from assistant import jobs
from tests.support.clock import later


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
