from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from backoffice.backups import archive
from common import disk


class Command(BaseCommand):
    help = "Load a backup into a new database, SQLite or PostgreSQL, and bring it up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows = archive.restore(file)
        except archive.BackupError as error:
            raise CommandError(error) from None
        except DatabaseError as error:
            if not disk.is_full(error):
                raise
            raise CommandError("The disk is full, so nothing was restored. Make room, and restore again.") from None
        try:
            call_command("migrate", verbosity=0)
        except DatabaseError as error:
            if not disk.is_full(error):
                raise
            raise CommandError("The shop is restored, but the disk is full. Make room, and run migrate.") from None
        self.stdout.write(f"Restored {rows} rows.")
