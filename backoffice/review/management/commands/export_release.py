from typing import Any

from django.core.management import CommandError, CommandParser

from backoffice.review import release_files
from backoffice.review.management.shared import Utf8Command
from workflows import draft
from workflows.models import Release


class Command(Utf8Command):
    help = "Print the live release as YAML."

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--release", type=int, metavar="N", help="Print this release instead.")
        which.add_argument("--draft", action="store_true", help="Print the draft instead.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["release"] is None:
            content = draft.content() if options["draft"] else draft.live_content()
        elif found := Release.objects.filter(id=options["release"]).first():
            content = found.content
        else:
            raise CommandError(f"There is no release {options['release']}.")
        self.stdout.write(release_files.write_release(content))
