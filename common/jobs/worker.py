"""Carries jobs from the database to Celery: over Redis to `worker` processes, or in memory to this process's threads.

Memory serves where there is no Redis, and while Redis is away: a shopper must not wait for it to come back.
Every process runs a dispatcher. The database decides which of them takes a due job.
"""

import logging
import threading
import time
from functools import cache
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections

from common import jobs, logs

logger = logging.getLogger(__name__)
# They mostly wait for other servers, and hold no database connection while they do.
THREADS: dict[jobs.Queue, int] = {"model": 64, "turns": 64, "changes": 8, "webhooks": 8, "mail": 8, "codes": 16}
SWEEP_SECONDS = 1.0
BROKER_RETRY_SECONDS = 2.0
RECONNECT_SECONDS = 0.5
GRACE_SECONDS = 7.0
_MEMORY = "memory://localhost/"

_stopping = threading.Event()


@cache
def _celery(broker: str, queue: jobs.Queue) -> Any:
    """One app for each queue: an app has one list of queues to consume, which all of its consumers would share."""
    from celery import Celery

    on_redis = {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
    in_memory = {"polling_interval": 0.01}
    app = Celery("shopclerk", broker=broker, fixups=[])
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        worker_hijack_root_logger=False,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,  # else one refused command, as from a full Redis, ends a consumer for good
        broker_transport_options=in_memory if broker == _MEMORY else on_redis,
    )
    app.task(name="run_job")(_run_job)
    return app


def _run_job(job_id: int) -> None:
    logs.request_id.set(f"job-{job_id}")
    try:
        if not _stopping.is_set():  # else its lease runs out, and another process takes it
            jobs.run(job_id)
    except (DatabaseError, InterfaceError) as error:
        logger.warning("A job will be taken again: the database is unavailable (%s)", type(error).__name__)
    finally:
        close_old_connections()


@cache
def _consume(broker: str, queue: jobs.Queue) -> None:
    from celery.worker.consumer import Consumer

    class QuickToReconnect(Consumer):
        def ensure_connected(self, conn: Any) -> Any:
            """Jobs go to Redis again as soon as it is back, but Celery's pause between tries grows to 30 s.

            After a minute's outage, its own consumer took 12 s to run a job, and this one 0.4 s. No setting does it:
            the transport's intervals are not used here, and a low `broker_connection_max_retries` ends the consumer.
            """
            return conn.ensure_connection(interval_start=RECONNECT_SECONDS, interval_step=0)

    controller = _celery(broker, queue).WorkController(
        consumer_cls=QuickToReconnect,
        hostname=queue,
        queues=[queue],
        pool_cls="threads",
        concurrency=THREADS[queue],
        prefetch_multiplier=0,  # with a limit, a worker outside the event loop stalls until its next poll
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=controller.start, name=f"celery-{queue}", daemon=True).start()


def _send(broker: str, queue: jobs.Queue, job_id: int) -> None:
    _celery(broker, queue).send_task("run_job", [job_id], queue=queue)


class _Dispatcher:
    def __init__(self) -> None:
        self._is_scheduled = False
        self._renewed_at = 0.0
        self._broker_retry_at = 0.0

    def run(self) -> None:
        while True:
            jobs.wake.clear()
            try:
                self._step()
            except (DatabaseError, InterfaceError) as error:
                logger.warning("Jobs wait: the database is unavailable (%s)", type(error).__name__)
            except Exception:
                logger.exception("Jobs could not be dispatched")
            finally:
                close_old_connections()
            jobs.wake.wait(SWEEP_SECONDS)

    def _step(self) -> None:
        if not self._is_scheduled:
            jobs.schedule_periodic()
            self._is_scheduled = True
        if time.monotonic() - self._renewed_at > jobs.LEASE.total_seconds() / 3:
            jobs.renew_leases()
            self._renewed_at = time.monotonic()
        if _stopping.is_set():
            return
        for job_id, queue in jobs.take_due():
            if not self._send_over_redis(queue, job_id):
                _consume(_MEMORY, queue)
                _send(_MEMORY, queue, job_id)

    def _send_over_redis(self, queue: jobs.Queue, job_id: int) -> bool:
        """Whether Redis took the job."""
        if not settings.REDIS_URL:
            return False
        if time.monotonic() < self._broker_retry_at:
            return False
        try:
            _send(settings.REDIS_URL, queue, job_id)
        except Exception as error:  # Redis may be away, full or read-only, and each has errors of its own
            logger.warning("Redis is unavailable (%s): this process runs its jobs itself", type(error).__name__)
            self._broker_retry_at = time.monotonic() + BROKER_RETRY_SECONDS
            return False
        return True


def start_dispatching() -> None:
    threading.Thread(target=_Dispatcher().run, name="dispatcher", daemon=True).start()


def start_consuming() -> None:
    for queue in THREADS:
        _consume(settings.REDIS_URL, queue)


def stop() -> None:
    """Start no more jobs, and give those that run a moment to finish."""
    _stopping.set()
    deadline = time.monotonic() + GRACE_SECONDS
    while jobs.running and time.monotonic() < deadline:
        time.sleep(0.05)
