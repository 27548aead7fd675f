from typing import Any

from assistant.releases import files, scenarios
from assistant.releases.management.shared import Utf8Command


class Command(Utf8Command):
    help = "Print the scenarios as YAML, for check_release --scenarios."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(files.write_scenarios(scenarios.stored()))
