"""The one way that content goes live. Invalid content cannot pass."""

from django.db import transaction
from pydantic import ValidationError

from assistant.catalogue import CATALOGUE
from assistant.pipeline import release
from assistant.understanding import patterns
from assistant.understanding.classifier import training
from common.database.transactions import Stale, writing
from workflows import draft, starter, validation
from workflows.content import Content
from workflows.models import Classifier, Edit, Live, Release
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


class Candidate:
    """Content that is valid and trained. Making one is the slow half of a publish, and raises `Invalid`."""

    def __init__(self, content: Content) -> None:
        self._document = content.model_dump_json()
        try:
            # What is checked is what will be read back, whatever was done to `content` since it was built.
            self.content = Content.model_validate_json(self._document)
        except ValidationError as error:
            raise Invalid([Problem(fault["loc"], fault["msg"]) for fault in error.errors()]) from None
        if found := problems(self.content):
            raise Invalid(found)
        self.classifier = trained(self.content)

    def compile(self) -> release.Compiled:
        return release.compile_content(self.content, bytes(self.classifier.arrays))

    def go_live(self, author: str, note: str = "", *, replacing: int | None = None) -> Release:
        """Raises `Stale` if `replacing` is given and is no longer the live release."""
        with writing():
            live = Live.objects.select_for_update().first() or Live(id=1)
            if replacing is not None and live.release_id != replacing:
                raise Stale
            if not Classifier.objects.filter(pk=self.classifier.pk).exists():  # unpublished ones are swept daily
                self.classifier.save()
            live.release = Release.objects.create(
                document=self._document, classifier=self.classifier, author=author, note=note
            )
            live.save()
            _drop_edits_within(self.content)
            if not Edit.objects.filter(section="policy").exists():  # a file or a rollback leaves the draft's behind
                Live.objects.update(policy_awaits_publishing=False)
            transaction.on_commit(release.live.forget)
        release.live.forget()
        return live.release


def _drop_edits_within(published: Content) -> None:
    """Every other edit stays in the draft, on top of the new release."""
    if edits := list(Edit.objects.all()):
        pending = {place for place, _was, _now in draft.differences(published, draft.content())}
        Edit.objects.filter(id__in=[edit.pk for edit in edits if (edit.section, edit.key) not in pending]).delete()


def publish(content: Content, author: str, note: str = "", *, replacing: int | None = None) -> Release:
    return Candidate(content).go_live(author, note, replacing=replacing)


def ensure_a_release() -> None:
    if not Live.objects.exists():
        publish(starter.content(), "Shopclerk", "The starter release")
