"""What a draft would decide in the cases that shoppers really brought, from the facts in their turns' traces.

Each case is put to the live rules and to the draft's, so what differs is the draft's doing and no earlier release's.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from assistant.conversations.models import StoredTurn
from backoffice.studio import usage
from orders.models import KINDS
from workflows.content import Rule
from workflows.rules import POLICY_VALUES, Decision, RuleFacts
from workflows.snapshot import Snapshot

MOST_TURNS = 100_000
BATCH = 2000
CANNOT_TELL = "cannot_tell"
GOES_ON = "goes_on"  # no longer refused out of hand; the rest depends on answers that were never asked for
_ASKED_LATER = ("request.", "items.")


@dataclass
class Shift:
    """The cases of one decision that go from one outcome to another."""

    decision: str
    was: str
    now: str
    turns: list[int] = field(default_factory=list)  # the newest first
    money: dict[str, Decimal] = field(default_factory=dict)  # refunds, by currency
    unpriced: int = 0
    causes: Counter[str] = field(default_factory=Counter)  # "DECISION.ID", or the facts that were not recorded


@dataclass
class Impact:
    decisions: int = 0
    shifts: list[Shift] = field(default_factory=list)
    is_cut_off: bool = False  # there were more than `MOST_TURNS`


@dataclass(frozen=True, slots=True)
class _Case:
    decision: str
    facts: RuleFacts
    unrecorded: frozenset[str]
    forced: bool  # to staff, whatever the rules say
    early: bool  # refused before the shopper was asked for details


class _Judge:
    """One release's outcome for a case, as `assistant.dialogue.changes.verdict.judge` reaches it, and the reason."""

    def __init__(self, release: Snapshot) -> None:
        self._release = release
        self._compiled: dict[tuple[str, frozenset[str]], tuple[Decision, dict[str, str]]] = {}

    def outcome(self, case: _Case) -> tuple[str, str]:
        outcome, cause = self._decide(case.decision, case)
        if case.decision not in KINDS or outcome != "allow":
            return outcome, cause
        if case.forced:
            return "staff", cause
        review, review_cause = self._decide("review", case)
        if case.early and review != "staff":
            return GOES_ON, cause
        return review, cause if review == "allow" and review_cause == "review.default" else review_cause

    def _decide(self, decision: str, case: _Case) -> tuple[str, str]:
        key = decision, case.unrecorded
        if key not in self._compiled:
            self._compiled[key] = self._without(*key)
        rules, lacking = self._compiled[key]
        ruling = rules.decide(case.facts)
        rule = ruling.rule.id if ruling.rule else "default"
        return (
            (CANNOT_TELL, lacking[rule]) if ruling.rule and rule in lacking else (ruling.outcome, f"{decision}.{rule}")
        )

    def _without(self, decision: str, unrecorded: frozenset[str]) -> tuple[Decision, dict[str, str]]:
        """The rules less their conditions on unrecorded facts. If one that lost any matches, nobody can tell."""
        release = self._release
        lacking = {}
        rules: list[Rule] = []
        for rule in release.rules(decision):
            if lost := [condition.fact for condition in rule.when if condition.fact in unrecorded]:
                lacking[rule.id] = lost[0]
            rules.append(rule.model_copy(update={"when": [each for each in rule.when if each.fact not in unrecorded]}))
        return Decision(release.catalogue.decisions[decision], rules, release.policy), lacking


def affected_decisions(live: Snapshot, draft: Snapshot) -> set[str]:
    def basis(release: Snapshot, decision: str) -> object:
        rules = release.rules(decision)
        policy = release.policy
        read = {condition.policy for rule in rules for condition in rule.when}
        limits = policy.review_limits if "review_limit" in read else None
        values = [getattr(policy, name) for name in POLICY_VALUES if name in read]
        return [(rule.when, rule.then) for rule in rules], values, limits

    decisions = set(live.catalogue.decisions)
    changed = {decision for decision in decisions if basis(live, decision) != basis(draft, decision)}
    return changed | (decisions & KINDS.keys() if "review" in changed else set())


def replay(live: Snapshot, draft: Snapshot, progress: Callable[[int, int], None]) -> Impact | None:
    """None if the draft changes no rule and no value that one reads. `progress` gets the turns done, of how many."""
    if not (affected := affected_decisions(live, draft)):
        return None
    recent = usage.lately().exclude(rules="")
    found = recent.count()
    impact = Impact(is_cut_off=found > MOST_TURNS)
    before = _Judge(live)
    after = _Judge(draft)
    shifts: dict[tuple[str, str, str], Shift] = {}
    for turn_id, case in _distinct_cases(_newest(recent, min(found, MOST_TURNS), progress), live):
        impact.decisions += 1
        if case.decision not in affected:
            continue
        was, old_cause = before.outcome(case)
        now, cause = after.outcome(case)
        if CANNOT_TELL in (was, now):
            cause = cause if now == CANNOT_TELL else old_cause
            was = ""
            now = CANNOT_TELL
        if was != now:
            key = case.decision, was, now
            _count(shifts.get(key) or shifts.setdefault(key, Shift(*key)), turn_id, case, cause)
    impact.shifts = sorted(shifts.values(), key=lambda shift: (shift.now == CANNOT_TELL, -len(shift.turns)))
    return impact


type _Row = tuple[int, str, dict[str, Any]]


def _newest(turns: QuerySet[StoredTurn], total: int, progress: Callable[[int, int], None]) -> Iterator[_Row]:
    """The ids come first, so that no query stays open while `progress` writes."""
    ids = list(turns.order_by("-created_at").values_list("id", flat=True)[:total])
    for start in range(0, len(ids), BATCH):
        progress(start, total)
        batch = StoredTurn.objects.filter(id__in=ids[start : start + BATCH]).order_by("-id")
        yield from batch.values_list("id", "conversation_id", "trace")
    progress(total, total)


def _distinct_cases(rows: Iterator[_Row], release: Snapshot) -> Iterator[tuple[int, _Case]]:
    """A change is decided when it is proposed and again on the yes. It counts once, by its last decision."""
    expected = {name: frozenset(spec.facts) for name, spec in release.catalogue.decisions.items() if name != "review"}
    seen = set()
    for turn_id, conversation_id, trace in rows:
        for taken in trace.get("decisions", ()):
            decision = taken["decision"]
            facts = taken["facts"]
            about = facts.get("order.placed_on"), facts.get("order.total"), *(facts.get("items.skus") or ())
            if decision in expected and (key := hash((conversation_id, decision, about))) not in seen:
                seen.add(key)
                yield turn_id, _case(taken, expected[decision])


def _case(taken: Mapping[str, Any], expected: frozenset[str]) -> _Case:
    """A fact that the order lacked was recorded as missing, and rules treat it as they would live."""
    facts = taken["facts"]
    unrecorded = expected.difference(facts)
    if early := taken["decision"] in KINDS and "forced_to_staff" not in taken:
        unrecorded |= {name for name, value in facts.items() if value is None and name.startswith(_ASKED_LATER)}
    forced = facts.get("order.is_copy") if early else taken.get("forced_to_staff")
    return _Case(taken["decision"], facts, unrecorded, bool(forced), early)


def _count(shift: Shift, turn_id: int, case: _Case, cause: str) -> None:
    shift.turns.append(turn_id)
    shift.causes[cause] += 1
    amount = case.facts.get("request.amount")
    currency = str(case.facts.get("order.currency") or "")
    if amount:
        shift.money[currency] = shift.money.get(currency, Decimal(0)) + Decimal(str(amount))
    elif amount is None and case.decision in KINDS:
        shift.unpriced += 1
