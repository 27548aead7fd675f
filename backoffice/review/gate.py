"""How a change gets past the scenarios and goes live, whether from the review page or from a file."""

from dataclasses import dataclass

from backoffice.review.models import Publication, Scenario
from backoffice.review.publishing import Candidate
from backoffice.review.scenarios import player
from backoffice.review.scenarios.player import Failure
from common.database.transactions import Stale, writing
from workflows import draft
from workflows.content import Content
from workflows.models import Edit, Live, Release


class Blocked(Exception):
    def __init__(self, failures: dict[str, Failure]) -> None:
        super().__init__(", ".join(failures))
        self.failures = failures


@dataclass(frozen=True)
class Pending:
    """The draft and the live release at one moment."""

    live: Release
    before: Content
    content: Content
    editors: dict[draft.Place, str]
    fingerprint: str  # of both, and of the scenarios: all that a review is about

    @classmethod
    def read(cls) -> "Pending":
        live = Live.objects.select_related("release").get().release
        content = draft.content()
        edits = Edit.objects.order_by("id")
        tests = [(pk, at.isoformat()) for pk, at in Scenario.objects.order_by("id").values_list("id", "saved_at")]
        editors = {(section, key): author for section, key, author in edits.values_list("section", "key", "author")}
        return cls(live, live.content, content, editors, draft.fingerprint([live.pk, draft.parts_of(content), tests]))

    @property
    def is_empty(self) -> bool:
        return self.before == self.content


def publish_draft(reviewed: str, author: str, note: str = "", override: str = "") -> Release:
    """Raises `Stale` unless the draft is still exactly what has the fingerprint `reviewed`; `Invalid`; `Blocked`."""
    pending = Pending.read()
    if pending.fingerprint != reviewed or pending.is_empty:
        raise Stale
    candidate = Candidate(pending.content)
    record = _past_the_scenarios(candidate, override)
    record.editors = list(dict.fromkeys(pending.editors.values()))
    with writing():
        Live.objects.select_for_update().get()  # every save of the draft waits for this row
        if Pending.read().fingerprint != reviewed:
            raise Stale
        return _go_live(candidate, record, author, note, pending.live.pk)


def publish_content(content: Content, author: str, note: str = "", override: str = "") -> Release:
    """Raises `Invalid` or `Blocked`. Unpublished edits stay in the draft."""
    candidate = Candidate(content)
    return _go_live(candidate, _past_the_scenarios(candidate, override), author, note, None)


def roll_back(to: Release, replacing: int, author: str) -> Release:
    """No scenario stands in its way: it was live before, and a shop that rolls back is in a hurry."""
    return _go_live(Candidate(to.content), Publication(restores=to.pk), author, "", replacing)


def load_into_draft(content: Content, author: str) -> int:
    """The number of parts that differ from the live release. Raises `Conflict` rather than overwrite an edit."""
    differing = list(draft.differences(draft.live_content(), content))
    seen = {place: draft.fingerprint(was) for place, was, _now in differing}
    draft.save({place: now for place, _was, now in differing}, author, seen)
    return len(differing)


def _past_the_scenarios(candidate: Candidate, override: str) -> Publication:
    failures = player.failures(player.stored(), candidate.compile())
    if failures and not override.strip():
        raise Blocked(failures)
    return Publication(overridden=list(failures), override_reason=override.strip() if failures else "")


def _go_live(candidate: Candidate, record: Publication, author: str, note: str, replacing: int | None) -> Release:
    with writing():
        record.release = candidate.go_live(author, note, replacing=replacing)
        record.save()
    return record.release
