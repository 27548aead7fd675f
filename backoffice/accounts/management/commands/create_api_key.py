from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from assistant.channels.rest.models import SCOPES, ApiKey


class Command(BaseCommand):
    help = "Create an API key and print it. It is stored hashed, and cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--scope", action="append", required=True, choices=SCOPES)
        parser.add_argument("--channel", default="api", help="what rules and charts call this key's conversations")
        parser.add_argument("--customer", default="", help="bind the key to this customer id")

    def handle(self, *args: Any, name: str, scope: list[str], channel: str, customer: str, **options: Any) -> None:
        key = ApiKey(name=name, scopes=sorted(set(scope)), channel=channel, customer_id=customer)
        secret = key.generate()
        try:
            key.full_clean()
        except ValidationError as error:
            raise CommandError(error) from None
        key.save()
        self.stdout.write(secret)
