"""The job behind the review page: it trains the draft, runs the scenarios, checks the rules and replays."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from django.db.models import Exists, OuterRef
from django.utils import timezone
from pydantic import TypeAdapter

from assistant.pipeline import release
from assistant.pipeline.release import Compiled
from assistant.understanding.classifier import training
from backoffice.review import intent_changes, publishing, replay, rule_check
from backoffice.review.gate import Pending
from backoffice.review.models import Review
from backoffice.review.scenarios import player
from backoffice.studio import usage
from common import jobs
from common.database.transactions import Stale, writing
from workflows.content import Content
from workflows.models import Classifier, Release

GOOD_FOR = timedelta(minutes=15)  # then newer conversations are worth another replay


@dataclass
class Findings:
    impact: replay.Impact | None
    reread: intent_changes.Rereading | None
    idle_rules: list[rule_check.Finding]
    failures: dict[str, player.Failure]
    uses: dict[str, int]  # of each reply, lately


_FINDINGS = TypeAdapter(Findings)


def findings(review: Review) -> Findings | None:
    return _FINDINGS.validate_json(review.document) if review.document else None


def of(pending: Pending) -> Review:
    """The review of this state of the draft, which is started if there is none."""
    current = Review.objects.filter(fingerprint=pending.fingerprint, started_at__gt=timezone.now() - GOOD_FOR)
    if review := current.first():
        return review
    with writing():
        Review.objects.exclude(id__in=current.values("id")).delete()
        review, is_new = Review.objects.get_or_create(fingerprint=pending.fingerprint)
        if is_new:
            jobs.enqueue(review_the_draft, review_id=review.pk)
    return review


def _note(review_id: int, **columns: object) -> None:
    """Raises `Stale` if another review has taken this one's place."""
    with writing():
        if not Review.objects.filter(id=review_id).update(**columns):
            raise Stale


def _give_up(review_id: int) -> None:
    with suppress(Stale):
        _note(review_id, stage="failed")


@jobs.handler(give_up=_give_up)
def review_the_draft(review_id: int) -> None:
    pending = Pending.read()
    if not Review.objects.filter(id=review_id, fingerprint=pending.fingerprint).exists():
        with writing():
            Review.objects.filter(id=review_id).delete()
        return
    with suppress(Stale):
        _note(review_id, stage="training")
        draft = publishing.Candidate(pending.content).compile()
        _note(review_id, stage="checking")
        failures = player.failures(player.stored(), draft)
        idle_rules = rule_check.check(draft.snapshot, timezone.localdate())
        live = release.compile_content(pending.before, bytes(pending.live.classifier.arrays))
        reads_otherwise = intent_changes.reads_otherwise(pending.before, pending.content)
        reread = intent_changes.reread(live.reader, draft.reader) if reads_otherwise else None
        impact = replay.replay(
            live.snapshot,
            draft.snapshot,
            lambda done, total: _note(review_id, stage="replaying", done=done, total=total),
        )
        found = Findings(impact, reread, idle_rules, failures, usage.uses_lately("templates"))
        _note(review_id, stage="done", document=_FINDINGS.dump_json(found).decode())


def draft_to_try(pending: Pending) -> tuple[Compiled, bool]:
    """The draft, compiled, and whether it has learnt its examples. Until it has, the live classifier stands in."""
    learnt = Classifier.objects.filter(fingerprint=training.fingerprint(pending.content)).values_list("pk").first()
    if not learnt:
        of(pending)
    classifier = learnt[0] if learnt else pending.live.classifier_id
    return _compiled(pending.content.model_dump_json(), classifier), bool(learnt)


@lru_cache(maxsize=1)
def _compiled(document: str, classifier: str) -> Compiled:
    arrays = Classifier.objects.get(fingerprint=classifier).arrays
    return release.compile_content(Content.model_validate_json(document), bytes(arrays))


@jobs.periodic(seconds=24 * 3600)
def forget_abandoned_classifiers() -> None:
    """Each change to the draft's examples trains one, and most are never published."""
    unpublished = Classifier.objects.filter(~Exists(Release.objects.filter(classifier=OuterRef("pk"))))
    wanted = training.fingerprint(Pending.read().content)
    with writing():
        unpublished.exclude(fingerprint=wanted).only("pk").delete()
