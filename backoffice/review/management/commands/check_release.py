from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from backoffice.review import publishing, release_files, rule_check, sentences
from backoffice.review.management.shared import Utf8Command, failure_lines, read_file
from backoffice.review.scenarios import player
from workflows import draft


class Command(Utf8Command):
    help = "Check a release and run the scenarios on it, for CI. It fails on a mistake, an idle rule or a scenario."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="Without it, the draft is checked.")
        parser.add_argument("--scenarios", type=Path, metavar="FILE", help="Run these in place of the stored ones.")

    def handle(self, *args: Any, **options: Any) -> None:
        content = read_file(options["file"], release_files.read_release) if options["file"] else draft.content()
        scripts = (
            read_file(options["scenarios"], release_files.read_scenarios) if options["scenarios"] else player.stored()
        )
        try:
            release = publishing.Candidate(content).compile()
        except publishing.Invalid as invalid:
            raise CommandError(f"The release has mistakes.\n{invalid}") from None
        found = sentences.idle_rules(rule_check.check(release.snapshot, timezone.localdate()), release.snapshot)
        idle = [rule for rule in found if rule.is_fault]
        failures = player.failures(scripts, release)
        for rule in idle:
            in_the_way = (f"In its way: {other}" for other in rule.in_the_way)
            self.stdout.write("\n  ".join([f"{rule.title}: {rule.sentence}", rule.verdict, *in_the_way]))
        for line in failure_lines(failures, content):
            self.stdout.write(line)
        summary = f"Scenarios passed: {len(scripts) - len(failures)} of {len(scripts)}. Idle rules: {len(idle)}."
        if idle or failures:
            raise CommandError(summary)
        self.stdout.write(f"The release is valid. {summary}")
