import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from common.database.migration_check import require_migrated


class Command(BaseCommand):
    help = "Run the queued and the periodic jobs, through Celery on Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        from common.jobs import worker

        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, serve runs the jobs itself.")
        require_migrated()
        asked_to_stop = threading.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: asked_to_stop.set())
        connections.close_all()
        worker.start_consuming()
        worker.start_dispatching()
        asked_to_stop.wait()
        worker.stop()
