"""Keeps the daily totals, away from the turns: a turn writes nothing for them.

A conversation is always counted whole, and what it added before is taken back. So counting it twice does no harm, and
the job only has to find every conversation that may have changed.
"""

import json
import time
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import batched, islice

from django.db.models import Max
from django.utils import timezone

from assistant.conversations.models import StoredTurn
from backoffice.insights import counting, histories, outcomes
from backoffice.insights.histories import History
from backoffice.insights.models import Progress, Recount, Share, Summary, Total
from backoffice.insights.outcomes import Ending, Visit
from common import jobs
from common.database.transactions import writing

BATCH = 100  # conversations to a transaction, which a turn may have to wait for
_SCANNED = 5000  # turns to a look-up
_PAUSE = 0.002  # between batches, for a turn that waits to write
# PostgreSQL gives out ids before it commits, so a lower one can appear after a higher one. No turn takes this long.
LATEST_COMMIT = timedelta(minutes=1)


@jobs.periodic(seconds=30)
def roll_up() -> None:
    _count_new_turns()
    # Only now is it known who came back.
    now = timezone.now()
    due = Recount.objects.filter(at__lte=now).order_by("at").values_list("conversation_id", flat=True)
    while ids := list(due[:BATCH]):
        count(ids, settle=True)
    with writing():
        Progress.objects.update(finished_at=now)


def ask_for_recount(conversation_id: str) -> None:
    Recount.objects.create(conversation_id=conversation_id, at=timezone.now())


def _count_new_turns() -> None:
    progress = Progress.objects.first() or Progress(id=1)
    now = timezone.now()
    highest = StoredTurn.objects.aggregate(highest=Max("id"))["highest"] or 0
    for after in range(progress.counted_id, highest, _SCANNED):
        turns = StoredTurn.objects.filter(id__gt=after, id__lte=after + _SCANNED).order_by("id")
        versions = turns.values_list("conversation", "conversation__version", "conversation__summary__version")
        changed = dict.fromkeys(conversation_id for conversation_id, current, counted in versions if current != counted)
        for ids in batched(changed, BATCH, strict=False):
            count(ids)
    if progress.seen_at is None or now - progress.seen_at >= LATEST_COMMIT:
        progress.counted_id = progress.seen_id
        progress.seen_id = highest
        progress.seen_at = now
        with writing():
            progress.save()


def count(ids: Sequence[str], *, settle: bool = False) -> None:
    """Bring the totals up to date with these conversations. `settle` also decides which are resolved."""
    asked = list(Recount.objects.filter(conversation_id__in=ids).values_list("id", flat=True))
    now = timezone.now()
    conversations = histories.read(ids)
    endings = {history.id: outcomes.ending(history, now) for history in conversations}
    if settle:
        helped = [history for history in conversations if endings[history.id].outcome == "helped"]
        endings |= _settled([history for history in helped if history.last_heard_at + outcomes.A_DAY <= now])
    shares = [
        Share(conversation_id=history.id, day=day, release=release, figures=json.dumps(figures, separators=(",", ":")))
        for history in conversations
        for (day, release), figures in counting.shares(history, endings[history.id].outcome, now).items()
    ]
    summaries = [_summary(history, endings[history.id]) for history in conversations]
    later = [Recount(conversation_id=id, at=end.changes_at) for id, end in endings.items() if end.changes_at]
    with writing():
        # A lock: two counts must not take back the same share, or add to the same total, at once.
        Progress.objects.select_for_update().get_or_create(id=1)
        _replace_shares(list(endings), shares)
        Summary.objects.filter(conversation__in=endings).delete()
        Recount.objects.filter(id__in=asked).delete()
        Summary.objects.bulk_create(summaries)
        Recount.objects.bulk_create(later)
    time.sleep(_PAUSE)


def _summary(history: History, ending: Ending) -> Summary:
    return Summary(
        conversation_id=history.id,
        version=history.version,
        outcome=ending.outcome,
        started_at=history.started_at,
        shopper=history.shopper,
        order=history.order,
        intents=" ".join(sorted(history.intents)),
    )


def _replace_shares(ids: Sequence[str], shares: Sequence[Share]) -> None:
    old = Share.objects.filter(conversation__in=ids)
    change: counting.Shares = defaultdict(Counter)
    for day, release, figures in old.values_list("day", "release", "figures"):
        change[day, release].subtract(json.loads(figures))
    for share in shares:
        change[share.day, share.release].update(json.loads(share.figures))
    old.delete()
    Share.objects.bulk_create(shares)
    _add_to_totals(change)


def _add_to_totals(change: counting.Shares) -> None:
    stored = Total.objects.filter(day__in={day for day, _release in change})
    rows = stored.values_list("day", "release", "figure", "value")
    values = {(day, release, figure): value for day, release, figure, value in rows}
    totals = []
    for (day, release), figures in change.items():
        for figure, difference in figures.items():
            if difference:
                value = values.get((day, release, figure), 0) + difference
                totals.append(Total(day=day, release=release, figure=figure, value=value))
    Total.objects.bulk_create(
        totals, update_conflicts=True, unique_fields=["day", "release", "figure"], update_fields=["value"]
    )


def _settled(helped: Sequence[History]) -> dict[str, Ending]:
    """For conversations whose day has passed."""
    returned: set[str] = set()
    for link in ("shopper", "order"):
        linked = [history for history in helped if getattr(history, link)]
        visits = _visits(linked, link) if linked else {}
        for history in linked:
            others = visits.get(getattr(history, link), [])
            later = islice(others, bisect_right(others, history.started_at, key=_start), None)
            if any(outcomes.is_return(history, visit) for visit in later):
                returned.add(history.id)
    return {history.id: Ending("came_back" if history.id in returned else "resolved") for history in helped}


def _start(visit: Visit) -> datetime:
    return visit.started_at


def _visits(conversations: Sequence[History], link: str) -> dict[str, list[Visit]]:
    """What followed these conversations, by the shopper or the order that they have in common."""
    following = Summary.objects.filter(
        **{f"{link}__in": {getattr(history, link) for history in conversations}},
        started_at__gt=min(history.started_at for history in conversations),
        started_at__lte=max(history.last_heard_at for history in conversations) + outcomes.A_DAY,
    )
    visits = defaultdict(list)
    for shared, started_at, order, intents in following.values_list(link, "started_at", "order", "intents"):
        visits[shared].append(Visit(started_at, order, set(intents.split())))
    return {shared: sorted(found, key=_start) for shared, found in visits.items()}
