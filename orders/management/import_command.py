"""What `import_orders` and `import_products` share."""

import codecs
from argparse import ArgumentTypeError, BooleanOptionalAction
from collections.abc import Collection
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from orders.sources.files.faults import Unreadable
from orders.sources.files.fields import FIELDS, Kind
from orders.sources.files.importer import Import, Options, Stage
from orders.sources.files.input_file import File
from orders.sources.files.layout import SKIP, STATUS_NAMES
from orders.sources.files.mappings import Choices
from orders.sources.files.outages import Stopped


class ImportCommand(BaseCommand):
    kind: Kind
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE", help="JSON Lines, CSV or xlsx")
        add(
            "--timezone",
            type=_zone,
            metavar="ZONE",
            help="of times that name none (default: as before, else the shop's)",
        )
        add("--as-of", type=datetime.fromisoformat, metavar="TIME", help="when the files were exported")
        add(
            "--map",
            action="append",
            default=[],
            type=partial(_pair, FIELDS[self.kind]),
            metavar="COLUMN=FIELD",
            help=f"what a column holds, remembered for the next file: {', '.join(FIELDS[self.kind])}",
        )
        add("--currency", type=_currency, metavar="CODE", help="for a table that names none")
        add("--date-order", choices=["dmy", "mdy"], help="for dates like 03/04/2026")
        add("--decimal-mark", choices=[".", ","], metavar="MARK", help="a point or a comma, for numbers like 1,234")
        add("--encoding", type=_encoding, help="in place of the one that is told from the file")
        add("--dry-run", action="store_true", help="check the files, and store nothing")
        if self.kind == "orders":
            add(
                "--own",
                action=BooleanOptionalAction,
                help="make these orders Shopclerk's own, or copies (default: as before)",
            )
            statuses = partial(_pair, [*STATUS_NAMES, SKIP])
            add("--status", action="append", type=statuses, metavar="WORD=STATUS", help="what a status word means")

    def handle(self, *args: Any, **given: Any) -> None:
        choices = Choices(
            columns=dict(given["map"]),
            statuses=dict(given.get("status") or []),
            **{name: given[name] for name in ("currency", "date_order", "decimal_mark", "encoding") if given[name]},
        )
        options = Options(own=given.get("own"), zone=given["timezone"], as_of=given["as_of"], choices=choices)
        try:
            files = [File(Path(path), encoding=given["encoding"] or "") for path in given["files"]]
            with tqdm(disable=None, leave=False, bar_format="{l_bar}{bar}| {remaining} left") as bar:
                job = Import(self.kind, options, partial(_show, bar))
                counts = job.run(files, dry=given["dry_run"])
        except Unreadable as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        except Stopped as stop:
            raise CommandError(str(stop)) from None
        if given["dry_run"]:
            self.stdout.write(f"No faults in {counts.unchanged} {self.kind}. Nothing was stored.")
        else:
            self.stdout.write("\n".join(job.summary(counts)))


def _show(bar: "tqdm[Any]", stage: Stage, done: int, total: int) -> None:
    if not bar.disable:
        if bar.desc != stage:
            bar.desc = stage
            bar.reset(total)
        bar.update(done - bar.n)


def _pair(allowed: Collection[str], text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.rpartition("="))
    if not name or value not in allowed:
        raise ArgumentTypeError(f"write NAME=VALUE, where VALUE is one of: {', '.join(allowed)}")
    return name, value


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (LookupError, ValueError, OSError):
        raise ArgumentTypeError(f"{name} is not a time zone such as Asia/Shanghai") from None


def _currency(code: str) -> str:
    if not (len(code) == 3 and code.isascii() and code.isalpha()):
        raise ArgumentTypeError("write three letters, such as USD")
    return code.upper()


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"{name} is not an encoding such as utf-8 or gb18030") from None
    return codecs.lookup(name).name
