from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config import backups


class Command(BaseCommand):
    help = "Load a backup into a new database, SQLite or PostgreSQL, and bring it up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows = backups.restore(file)
        except backups.BackupError as error:
            raise CommandError(error) from None
        call_command("migrate", verbosity=0)
        self.stdout.write(f"Restored {rows} rows.")
