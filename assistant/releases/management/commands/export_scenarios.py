from typing import Any

from django.core.management import BaseCommand

from assistant.releases import files, scenarios


class Command(BaseCommand):
    help = "Print the scenarios as YAML, for check_release --scenarios."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(files.write_scenarios(scenarios.stored()))
