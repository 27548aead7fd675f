from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from backoffice.privacy import people, search
from common.errors import Refused

_KINDS: tuple[people.Kind, ...] = ("id", "email", "phone")


class PersonCommand(BaseCommand):
    """A command about the one customer that its options name."""

    def add_arguments(self, parser: CommandParser) -> None:
        names = parser.add_mutually_exclusive_group(required=True)
        for kind in _KINDS:
            names.add_argument(f"--{kind}", help=f"the customer's {kind}")

    def handle(self, *args: Any, **options: Any) -> None:
        kind = next(kind for kind in _KINDS if options[kind] is not None)
        try:
            self.handle_person(search.find(kind, options[kind]), options)
        except Refused as refused:
            hint = " Finish them first, or add --even-if-open." if refused.code == "open" else ""
            raise CommandError(refused.message + hint) from None

    def handle_person(self, found: search.Found, options: dict[str, Any]) -> None:
        raise NotImplementedError
