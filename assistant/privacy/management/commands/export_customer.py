from typing import Any

from assistant.privacy import exporting
from assistant.privacy.management.naming import PersonCommand
from assistant.privacy.people import Person


class Command(PersonCommand):
    help = "Print all that is stored about one customer, as JSON."

    def handle_person(self, person: Person, options: dict[str, Any]) -> None:
        self.stdout.write(exporting.export(person).decode())
