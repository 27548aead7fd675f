from typing import Any

from backoffice.review import release_files
from backoffice.review.management.shared import Utf8Command
from backoffice.review.scenarios import player


class Command(Utf8Command):
    help = "Print the scenarios as YAML, for check_release --scenarios."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(release_files.write_scenarios(player.stored()))
