from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from backoffice.review import difference, gate, release_files, sentences
from backoffice.review.management.shared import Utf8Command, failure_lines, read_file
from common.text import storable
from workflows import draft
from workflows.content import Content


class Command(Utf8Command):
    help = "Load a release from YAML into the draft, or publish it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--publish", action="store_true", help="Make it live, if it passes the scenarios.")
        parser.add_argument("--author", type=storable, default="import_release", help="Who the history names.")
        parser.add_argument("--note", type=storable, help="For the history. The default names the file.")
        parser.add_argument(
            "--override", type=storable, default="", metavar="REASON", help="Publish past failing scenarios."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        content = read_file(options["file"], release_files.read_release)
        author = options["author"][:200]
        changes = difference.changes(draft.live_content(), content)
        if not changes:
            self.stdout.write("The file is the same as the live release. Nothing was changed.")
            return
        if options["publish"]:
            note = options["note"] or f"Imported from {storable(options['file'].name)}"
            outcome = self._publish(content, author, note, options["override"])
        else:
            outcome = self._load(content, author)
        for change in changes:
            self.stdout.write("\n  ".join([change.title, *map(str, change.lines)]))
        self.stdout.write(outcome)

    def _publish(self, content: Content, author: str, note: str, override: str) -> str:
        try:
            return f"Release {gate.publish_content(content, author, note, override).pk} is live."
        except gate.Blocked as blocked:
            advice = "Nothing was published. To publish all the same, give a reason with --override."
            raise CommandError("\n".join([*failure_lines(blocked.failures, content), advice])) from None

    def _load(self, content: Content, author: str) -> str:
        try:
            gate.load_into_draft(content, author)
        except draft.Conflict as conflict:
            raise CommandError(sentences.conflict_words(conflict, content)) from None
        return "These changes are in the draft. Review and publish them in the admin."
