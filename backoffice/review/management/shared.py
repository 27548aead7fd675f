"""What the commands share: their output, reading a file, and telling of failed scenarios."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from backoffice.review import sentences
from backoffice.review.scenarios.player import Failure
from backoffice.review.yaml_files.errors import BadFile
from backoffice.review.yaml_files.reader import MOST_BYTES
from workflows.content import Content


class Utf8Command(BaseCommand):
    """A release holds Chinese, and an export must be the same file whatever the locale."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        return super().execute(*args, **options)


def read_file[T](path: Path, reader: Callable[[bytes], T]) -> T:
    try:
        with path.open("rb") as file:
            return reader(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    except BadFile as bad:
        raise CommandError(f"{path} was refused, and nothing was changed.\n{bad}") from None


def failure_lines(failures: Mapping[str, Failure], content: Content) -> Iterator[str]:
    for name, failure in failures.items():
        yield f"Scenario “{name}” fails at message {failure.position}, “{failure.text}”:"
        for aspect, expected, found in sentences.departures(failure.expected, failure.found, content):
            yield f"  {aspect}: expected {'; '.join(expected) or 'none'}, but got {'; '.join(found) or 'none'}"
