"""Carries jobs from the database to Celery: over Redis to `worker` processes, or in memory to threads of `serve`."""

import logging
import threading
import time
from functools import cache
from typing import Any

from django.conf import settings
from django.db import close_old_connections

from assistant import jobs
from common import logs

logger = logging.getLogger(__name__)
THREADS: dict[jobs.Queue, int] = {"turns": 64, "changes": 8, "webhooks": 8}  # they mostly wait for other servers
SWEEP_SECONDS = 1.0


@cache
def _celery() -> Any:
    from celery import Celery

    app = Celery("shopclerk", broker=settings.REDIS_URL or "memory://", fixups=[])
    app.conf.update(
        task_ignore_result=True,
        worker_hijack_root_logger=False,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={} if settings.REDIS_URL else {"polling_interval": 0.01},
    )
    app.task(name="run_job")(_run_job)
    return app


def _run_job(job_id: int) -> None:
    logs.request_id.set(f"job-{job_id}")
    try:
        jobs.run(job_id)
    finally:
        close_old_connections()


@cache
def _consume(queue: jobs.Queue) -> None:
    controller = _celery().WorkController(
        hostname=queue, queues=[queue], pool_cls="threads", concurrency=THREADS[queue], use_eventloop=False,
        without_heartbeat=True, without_mingle=True, without_gossip=True, prefetch_multiplier=0,
    )  # fmt: skip
    threading.Thread(target=controller.start, name=f"celery-{queue}", daemon=True).start()


def start(*, consume: bool) -> threading.Thread:
    thread = threading.Thread(target=_dispatch, args=[consume], name="dispatcher", daemon=True)
    thread.start()
    return thread


def _dispatch(consume: bool) -> None:
    jobs.schedule_periodic()
    if consume and settings.REDIS_URL:
        for queue in THREADS:
            _consume(queue)
    renewed = time.monotonic()
    while True:
        jobs.wake.clear()
        try:
            for job_id, queue in jobs.take_due():
                if consume:
                    _consume(queue)
                _celery().send_task("run_job", [job_id], queue=queue)
            if time.monotonic() - renewed > jobs.LEASE.total_seconds() / 3:
                jobs.renew_leases()
                renewed = time.monotonic()
        except Exception:
            logger.exception("Jobs could not be dispatched")
        finally:
            close_old_connections()
        jobs.wake.wait(SWEEP_SECONDS)
