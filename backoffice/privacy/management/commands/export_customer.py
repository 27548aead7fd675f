from typing import Any

from backoffice.privacy import exporting
from backoffice.privacy.management.naming import PersonCommand
from backoffice.privacy.search import Found


class Command(PersonCommand):
    help = "Print all that is stored about one customer, as JSON."

    def handle_person(self, found: Found, options: dict[str, Any]) -> None:
        self.stdout.write(exporting.export(found).decode())
