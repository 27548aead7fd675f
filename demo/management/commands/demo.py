import os
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.crypto import salted_hmac

from demo import sample
from demo.guard import holds_a_real_shop
from demo.models import Sample


class Command(BaseCommand):
    help = "Serve an invented shop to try Shopclerk on, from a data folder of its own."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)

    def handle(self, *args: Any, port: int, workers: int, **options: Any) -> None:
        if holds_a_real_shop():
            raise CommandError(
                f"{settings.DATA_DIR} holds a real shop's data, and the demo must not be mixed with it. "
                "Unset SHOPCLERK_DATA_DIR, or let it name an empty folder."
            )
        self.stdout.write("Preparing the sample shop. The first time takes a little while.")
        self.stdout.flush()
        settings.PUBLIC_URL = os.environ.setdefault("SHOPCLERK_URL", f"http://127.0.0.1:{port}").rstrip("/")
        call_command("migrate", verbosity=0)
        if not Sample.objects.exists():
            sample.load()
        sample.open_for_business(port)
        self.stdout.write(f"\n  Shop:   http://127.0.0.1:{port}/")
        self.stdout.write(f"  Admin:  http://127.0.0.1:{port}/admin/  as admin, with {_admin_password()}\n\n")
        call_command("serve", port=port, workers=workers)


def _admin_password() -> str:
    """It follows from the data folder's secret, so it can be shown at every start without being stored."""
    password = salted_hmac("demo admin", "", algorithm="sha256").hexdigest()[:16]
    admin = User.objects.filter(username="admin").first() or User.objects.create_superuser("admin", password=password)
    return f"the password {password}" if admin.check_password(password) else "the password that you chose"
