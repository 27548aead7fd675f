"""How a conversation ended. Where it is in doubt, the shopper was not helped."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from backoffice.insights.histories import History, Said

type Outcome = Literal[
    "resolved", "helped", "came_back", "request", "staff", "not_helped", "gave_up", "no_request", "open"
]

A_DAY = timedelta(days=1)
_NEXT_RUN = timedelta(seconds=1)
# Replies, by how their names start.
_ANSWERS = ("status.", "outcome.", "refund.", "product.price", "product.about", "stock.", "faq:", "intent:")
_NON_ANSWERS = ("refuse.", "error.", "stock.unknown", "stock.stale", "status.stale", "faq.which", "faq.no_answer")
_LEFT_FOR_STAFF = ("outcome.pending", "outcome.copy", "outcome.unverified")
_WORST_FIRST: tuple[Outcome, ...] = ("gave_up", "not_helped", "request", "came_back", "helped")


class Ending(NamedTuple):
    outcome: Outcome
    changes_at: datetime | None = None  # when time alone will change it


class Visit(NamedTuple):
    """Another conversation, as far as it shows that a shopper came back."""

    started_at: datetime
    order: str
    intents: set[str]


def ending(history: History, now: datetime) -> Ending:
    """Never "resolved": that takes a day, and a look at the conversations that followed. See `is_return`."""
    if history.waiting:
        return Ending("open", now + _NEXT_RUN)
    if history.tickets or history.staff_replies:
        return Ending("staff")
    quiet_from = history.last_heard_at + history.forgets_after
    if history.turns and _is_pending(history.turns[-1]):
        return Ending("open", quiet_from) if now < quiet_from else Ending("gave_up")
    ends = set(_end_of_each_flow(history).values())
    outcome: Outcome = next((worst for worst in _WORST_FIRST if worst in ends), "no_request")
    return Ending(outcome, history.last_heard_at + A_DAY if outcome == "helped" else None)


def is_return(history: History, visit: Visit) -> bool:
    """For a visit by the same shopper, or about the same order."""
    if not history.started_at < visit.started_at <= history.last_heard_at + A_DAY:
        return False
    if history.order and visit.order:
        return history.order == visit.order
    return bool(visit.intents & {*history.intents, "human"})


def unanswered_questions(history: History, now: datetime) -> Iterator[Said]:
    """The turns whose question the shopper walked away from."""
    times = [*(turn.created_at for turn in history.turns[1:]), history.last_heard_at if history.waiting else now]
    for turn, next_at in zip(history.turns, times, strict=False):
        if _is_pending(turn) and next_at - turn.created_at >= history.forgets_after:
            yield turn


def _is_pending(turn: Said) -> bool:
    return turn.state in ("asking", "confirming")


def _end_of_each_flow(history: History) -> dict[str, Outcome]:
    """By intent. A later try at the same thing takes the place of an earlier one."""
    ends: dict[str, Outcome] = {}
    helped_at: dict[str, datetime] = {}
    returned: dict[str, Outcome] = {}
    for before, turn in pairwise([*history.turns[:1], *history.turns]):
        if _is_pending(before) and turn.created_at - before.created_at >= history.forgets_after:
            ends[before.intent] = "gave_up"
        if turn.intent in helped_at and history.forgets_after <= turn.created_at - helped_at[turn.intent] <= A_DAY:
            returned[f"again {turn.intent}"] = "came_back"
        if turn.event == "error":
            ends[""] = "not_helped"
        for flow in set(turn.trace.get("finished", ())) - {"small_talk"}:
            ends[flow] = _end_of(turn)
            if ends[flow] == "helped":
                helped_at[flow] = turn.created_at
                ends.pop("", None)  # a fault or a misunderstanding that the shopper got past
    return ends | returned


def _end_of(turn: Said) -> Outcome:
    said = turn.templates.split()
    if any(name.startswith(_LEFT_FOR_STAFF) for name in said):
        return "request"
    if "offered_staff" in turn.trace or "failed_templates" in turn.trace:
        return "not_helped"
    answered = any(name.startswith(_ANSWERS) for name in said)
    fell_short = any(name.startswith(_NON_ANSWERS) for name in said)
    if answered and not fell_short:
        return "helped"
    return "not_helped"
