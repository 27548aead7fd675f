import os
import secrets
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandParser
from django.db import IntegrityError, connections

from common.database.migration_check import require_migrated
from common.server import open_files


class Command(BaseCommand):
    help = "Serve the pages, the API and MCP. Without Redis, it also runs the jobs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.process_cpu_count() or 1, 2))

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        require_migrated()
        self._create_first_admin()
        connections.close_all()
        os.environ.setdefault("SHOPCLERK_URL", f"http://127.0.0.1:{port}")
        self.stdout.write(f"Serving on http://{host}:{port}, with its data in {settings.DATA_DIR}")
        self.stdout.flush()
        open_files.raise_limit()
        server = str(settings.BASE_DIR / "config" / "server.py")
        os.execv(sys.executable, [sys.executable, "-P", server, host, str(port), str(workers)])

    def _create_first_admin(self) -> None:
        if User.objects.exists():
            return
        with suppress(IntegrityError):  # another server that starts now was first
            password = secrets.token_urlsafe(12)
            User.objects.create_superuser("admin", password=password)
            self.stdout.write(f"Sign in at /admin/ as admin, with the password {password}. It is shown only now.")
