"""Work that runs outside a web request.

A job is a row, committed with whatever caused it. `worker` hands due rows to Celery, and hands them over again
until one finishes. So a job runs at least once, whatever dies, and its handler must be safe to run twice. A job that
keeps failing ends in its `give_up`, which leaves nobody waiting for it.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from common.database.transactions import writing
from common.jobs.models import Job

logger = logging.getLogger(__name__)
LEASE = timedelta(seconds=10)  # renewed while the job runs
LONGEST_PAUSE = timedelta(hours=1)
MOST_INTERRUPTIONS = 8  # attempts that never came to an end: the job itself may be what kills its process

# Each has workers of its own, so that slow model calls cannot hold up a confirmed change.
type Queue = Literal["model", "turns", "changes", "webhooks", "mail", "codes"]


@dataclass(frozen=True)
class Handler:
    run: Callable[..., None]
    queue: Queue = "changes"
    attempts: int = 1  # after an exception; the pause doubles from `LEASE`, up to an hour
    give_up: Callable[..., None] | None = None  # called with the payload after the last attempt
    every: timedelta | None = None


HANDLERS: dict[str, Handler] = {}
wake = threading.Event()  # set when this process has committed a job
running: set[int] = set()  # in this process


def handler[F: Callable[..., None]](
    queue: Queue = "changes", attempts: int = 1, *, give_up: Callable[..., None] | None
) -> Callable[[F], F]:
    """`give_up` is None only where nobody waits for the job."""

    def register(run: F) -> F:
        HANDLERS[run.__name__] = Handler(run, queue, attempts, give_up)
        return run

    return register


def periodic[F: Callable[[], None]](seconds: float) -> Callable[[F], F]:
    """One row stands for the job, so it runs once however many workers there are."""

    def register(run: F) -> F:
        HANDLERS[run.__name__] = Handler(run, every=timedelta(seconds=seconds))
        return run

    return register


def enqueue(run: Callable[..., None], /, *, delay: float = 0, **payload: Any) -> None:
    """Call it inside the transaction that the job belongs to."""
    due_at = timezone.now() + timedelta(seconds=delay)
    Job.objects.create(name=run.__name__, payload=payload, due_at=due_at)
    transaction.on_commit(wake.set)


def schedule_periodic() -> None:
    first = timezone.now() + LEASE
    with writing():
        rows = [Job(name=name, key=name, due_at=first) for name, each in HANDLERS.items() if each.every]
        Job.objects.bulk_create(rows, ignore_conflicts=True)


def take_due(most: int = 200) -> list[tuple[int, Queue]]:
    """The jobs to hand to a worker now. One that has not started when its lease ends is due again."""
    now = timezone.now()
    due = Job.objects.filter(due_at__lte=now, name__in=HANDLERS).order_by("due_at")
    if not due.exists():
        return []
    with writing():
        taken = list(due.select_for_update(skip_locked=True).values_list("id", "name")[:most])
        # A lease that has ended marks a job as free to start, even on a host whose clock is a little behind.
        handed_out = Job.objects.filter(id__in=[job_id for job_id, _ in taken])
        handed_out.update(due_at=now + LEASE, leased_until=now - LEASE)
    return [(job_id, HANDLERS[name].queue) for job_id, name in taken]


def renew_leases() -> None:
    if held := list(running):
        until = timezone.now() + LEASE
        with writing():
            Job.objects.filter(id__in=held, leased_until__isnull=False).update(leased_until=until, due_at=until)


def run(job_id: int) -> None:
    """Does nothing if the job is finished, running elsewhere, or not handed out: the broker may deliver it twice."""
    if job_id in running:  # its lease may have run out while the database was away
        return
    now = timezone.now()
    free = Job.objects.filter(id=job_id, leased_until__lt=now)
    with writing():
        if not free.update(leased_until=now + LEASE, due_at=now + LEASE, attempts=F("attempts") + 1):
            return
        job = Job.objects.get(id=job_id)
    running.add(job_id)
    try:
        pause = _attempt(job, HANDLERS[job.name])
    finally:
        running.discard(job_id)
    with writing():
        if pause is None:
            Job.objects.filter(id=job_id).delete()
        else:
            Job.objects.filter(id=job_id).update(leased_until=None, due_at=timezone.now() + pause)


def _attempt(job: Job, handler: Handler) -> timedelta | None:
    """How long until the job should run again, if ever."""
    if handler.every:
        _succeeds(handler.run, job)
        return handler.every
    may_run = job.attempts <= handler.attempts + MOST_INTERRUPTIONS
    if may_run and _succeeds(handler.run, job):
        return None
    if job.attempts >= handler.attempts:
        if handler.give_up is None:
            return None
        if _succeeds(handler.give_up, job):
            return None
    return min(LEASE * int(2 ** min(job.attempts - 1, 10)), LONGEST_PAUSE)


def _succeeds(work: Callable[..., None], job: Job) -> bool:
    try:
        work(**job.payload)
    except (OperationalError, InterfaceError):
        raise  # the database is away: the lease runs out, and the job is taken again
    except Exception:
        logger.exception("Job %s failed on attempt %s", job.name, job.attempts)
        return False
    return True
