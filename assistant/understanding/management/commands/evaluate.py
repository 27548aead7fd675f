import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from assistant.pipeline import release
from assistant.understanding.classifier import classifier, training
from assistant.understanding.evaluation import labelled_files
from assistant.understanding.evaluation.labelled_files import Labelled
from assistant.understanding.evaluation.scores import Result, report
from assistant.understanding.reader import Reader, from_ranking
from assistant.understanding.reading import ModelUse
from common.text import clean
from orders.sources.files.faults import Unreadable


class Command(BaseCommand):
    help = "Score understanding on labelled messages. The live release reads them, with the model if one is set up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="JSON Lines of text and intents, or a CSV of text and label")
        parser.add_argument("--train", type=Path, metavar="FILE", help="score a classifier taught by this file alone")
        parser.add_argument("--predictions", type=Path, metavar="OUT", help="write each message's best guess here")

    def handle(self, *, file: Path, train: Path | None, predictions: Path | None, **options: Any) -> None:
        if predictions and predictions.resolve() in [given.resolve() for given in (file, train) if given]:
            raise CommandError("--predictions would overwrite the messages. Name another file.")
        try:
            messages = labelled_files.read(file)
            results, known = (
                _after_training(messages, labelled_files.read(train)) if train else _with_the_release(messages)
            )
        except Unreadable as error:
            raise CommandError(error) from None
        for line in report(results, known):
            self.stdout.write(line)
        if predictions:
            _write_guesses(predictions, results)


def _with_the_release(messages: Sequence[Labelled]) -> tuple[list[Result], set[str]]:
    reader = release.live()[1].reader
    return [_read(reader, message) for message in tqdm(messages, disable=None, leave=False)], reader.known


def _read(reader: Reader, message: Labelled) -> Result:
    text = clean(message.text)
    use = ModelUse()
    reading = reader.read(text, use)
    guesses = [] if reading.intent else reader.guesses(text)
    return Result(message, reading, guesses[0] if guesses else (reading.intent, reading.confidence), use)


def _after_training(messages: Sequence[Labelled], lessons: Sequence[Labelled]) -> tuple[list[Result], set[str]]:
    examples: training.Examples = {}
    for lesson in lessons:
        examples.setdefault(lesson.intents[0], []).append(lesson.text)
    taught = classifier.load(training.fit({"intents": examples}))["intents"]
    rankings = ((message, taught.rank(message.text)) for message in messages)
    return [Result(one, from_ranking(ranking), ranking[0], ModelUse()) for one, ranking in rankings], set(examples)


def _write_guesses(path: Path, results: Sequence[Result]) -> None:
    guesses = ({"intent": result.guess[0], "confidence": result.guess[1]} for result in results)
    try:
        path.write_text("".join(json.dumps(guess) + "\n" for guess in guesses), encoding="utf-8")
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from None
