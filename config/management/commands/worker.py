from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from config.management.commands.serve import require_migrated


class Command(BaseCommand):
    help = "Run the queued and the periodic jobs, through Celery on Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        from config import worker

        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, serve runs the jobs itself.")
        require_migrated()
        worker.start(consume=True).join()
