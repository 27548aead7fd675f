import os
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from config import backups
from config.management.commands.serve import require_migrated


class Command(BaseCommand):
    help = "Write the whole shop to one file. It is safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        require_migrated()
        try:
            # Readable by its owner alone, and in place only once it is whole, so a failure spoils no earlier backup.
            with tempfile.NamedTemporaryFile(dir=file.parent, delete_on_close=False) as draft:
                rows = backups.back_up(draft)
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).replace(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
