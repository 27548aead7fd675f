"""The one way that content goes live. Invalid content cannot pass."""

from django.db import transaction

from assistant import release
from assistant.catalogue import CATALOGUE
from assistant.understanding import patterns, training
from common.db import Stale, writing
from workflows import starter, validation
from workflows.content import Content
from workflows.models import Classifier, Live, Release
from workflows.validation import Problem


class Invalid(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def problems(content: Content) -> list[Problem]:
    in_patterns = [Problem(("patterns", intent), fault) for intent, fault in patterns.problems(content)]
    return [*validation.problems(content, CATALOGUE), *in_patterns]


def trained(content: Content) -> Classifier:
    """Training takes seconds, so call this before any transaction that publishes."""
    fingerprint = training.fingerprint(content)
    if stored := Classifier.objects.filter(fingerprint=fingerprint).first():
        return stored
    classifier = Classifier(fingerprint, training.train(content))
    with writing():
        Classifier.objects.bulk_create([classifier], ignore_conflicts=True)
    return classifier


def publish(content: Content, author: str, note: str = "", *, replacing: int | None = None) -> Release:
    """Raises `Invalid`, or `Stale` if `replacing` is given and is no longer the live release."""
    if found := problems(content):
        raise Invalid(found)
    classifier = trained(content)
    with writing():
        live = Live.objects.select_for_update().first() or Live(id=1)
        if replacing is not None and live.release_id != replacing:
            raise Stale
        live.release = Release.objects.create(
            document=content.model_dump_json(), classifier=classifier, author=author, note=note
        )
        live.save()
        transaction.on_commit(release.live.forget)
    release.live.forget()
    return live.release


def ensure_a_release() -> None:
    if not Live.objects.exists():
        publish(starter.content(), "Shopclerk", "The starter release")
