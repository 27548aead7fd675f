from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from pydantic import ValidationError

from common.errors import explain
from orders.incoming import IncomingOrder
from orders.storing import store_orders


class Command(BaseCommand):
    help = "Insert or update orders from JSON Lines."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path)
        parser.add_argument("--timezone")
        parser.add_argument("--own", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        found = []
        with timezone.override(options["timezone"]):
            for file in options["files"]:
                for number, line in enumerate(file.read_text("utf-8-sig").split("\n"), 1):
                    try:
                        found += [IncomingOrder.model_validate_json(line)] if line.strip() else []
                    except ValidationError as error:
                        raise CommandError(f"{file.name}, line {number}: {explain(error)}") from None
        self.stdout.write(str(store_orders(found, "own" if options["own"] else "copy")))
