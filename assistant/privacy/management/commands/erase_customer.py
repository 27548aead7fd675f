from typing import Any

from django.core.management.base import CommandError, CommandParser

from assistant.privacy import erasing
from assistant.privacy.management.naming import PersonCommand
from assistant.privacy.people import Person


class Command(PersonCommand):
    help = "Erase one customer for good. Their orders and the log of changes stay, without them."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--yes", action="store_true", help="erase; without it, only say what would go")
        parser.add_argument("--even-if-open", action="store_true", help="also with open tickets or requests")

    def handle_person(self, person: Person, options: dict[str, Any]) -> None:
        for what, count in person.counts().items():
            self.stdout.write(f"{what}: {count}")
        if not options["yes"]:
            raise CommandError("Nothing was erased. Add --yes to erase all of this.")
        erasing.erase(person, "the command line", even_if_open=options["even_if_open"])
        self.stdout.write("Erased. Erase them in your shop too, or an import brings them back.")
