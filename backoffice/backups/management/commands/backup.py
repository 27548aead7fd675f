from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from backoffice.backups import archive
from backoffice.backups.whole_file import whole_file
from common.database.migration_check import require_migrated


class Command(BaseCommand):
    help = "Write the whole shop to one file. It is safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        require_migrated()
        if file.is_dir():
            raise CommandError(f"{file} is a folder. Name a file in it.")
        try:
            with whole_file(file) as draft:
                rows = archive.back_up(draft)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
