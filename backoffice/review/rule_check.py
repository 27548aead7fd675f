"""Rules that can never give their outcome. What is named here is certain; a rule that is not named may still be idle.

The values that the rules name cut each fact's range into a few cells, within which no condition can tell two values
apart. A rule's reach is then a set of cells for each fact, and earlier rules take cells away from it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal

from common.text import fold
from orders.types import BEFORE_SHIPPING, CLOSED, SENT_BACK, SHIPPED
from workflows.content import Condition, Policy, Rule, Value
from workflows.rules import Decision, policy_value
from workflows.snapshot import Snapshot

_ANY_OTHER_TEXT = "\0"  # no rule can name it


@dataclass(frozen=True)
class Finding:
    decision: str
    rule: str
    # `impossible`: no value of the fact `about` meets it. `unset`: it reads the policy value `about`, which is empty.
    kind: Literal["hidden", "impossible", "unset"]
    about: str = ""
    in_the_way: tuple[str, ...] = ()


@dataclass
class _Reach:
    rule: Rule
    cells: dict[str, int] = field(default_factory=dict)  # by fact, a bit for each cell that the rule accepts
    wants: list[tuple[str, set[str]]] = field(default_factory=list)  # the fact includes one of these words
    shuns: list[tuple[str, str]] = field(default_factory=list)


def check(release: Snapshot, today: date) -> list[Finding]:
    """For valid content."""
    return [finding for decision in release.catalogue.decisions for finding in _check(release, decision, today)]


def _check(release: Snapshot, decision: str, today: date) -> Iterator[Finding]:
    """The review limit differs by currency, and a rule is idle only if it is so at every limit."""
    rules = release.rules(decision)
    policy = release.policy
    reads_the_limit = any(condition.policy == "review_limit" for rule in rules for condition in rule.when)
    limits = {policy.review_limit, *(policy.review_limits.values() if reads_the_limit else ())}
    policies = [policy.model_copy(update={"review_limit": limit, "review_limits": {}}) for limit in sorted(limits)]
    at_each_limit = [list(_Checker(release, decision, each, today).findings()) for each in policies]
    for found in zip(*at_each_limit, strict=True):
        if len(idle := [finding for finding in found if finding]) == len(found):
            in_the_way = tuple(dict.fromkeys(rule for finding in idle for rule in finding.in_the_way))
            yield replace(idle[0], kind="hidden", about="", in_the_way=in_the_way) if in_the_way else idle[0]


class _Checker:
    def __init__(self, release: Snapshot, decision: str, policy: Policy, today: date) -> None:
        self._decision = decision
        self._policy = policy
        self._today = today
        self._spec = release.catalogue.decisions[decision]
        self._facts = release.catalogue.rule_facts
        self._rules = release.rules(decision)
        named: dict[str, set[Any]] = defaultdict(set)
        for rule in self._rules:
            for condition in rule.when:
                named[condition.fact].update(self._values(condition))
        self._cells = {fact: self._cells_of(fact, values) for fact, values in named.items()}
        # A missing fact is one more cell, unless it stops the decision at the first rule that reads it.
        self._every_cell = {
            fact: (1 << len(cells) + (not self._spec.unknown)) - 1 for fact, cells in self._cells.items()
        }

    def findings(self) -> Iterator[Finding | None]:
        earlier: list[_Reach] = []
        for rule in self._rules:
            if unset := [each.policy for each in rule.when if each.policy and not self._values(each)]:
                yield Finding(self._decision, rule.id, "unset", unset[0])
                continue
            reach = self._reach(rule)
            if fact := self._impossible_fact(reach):
                yield Finding(self._decision, rule.id, "impossible", fact)
            elif in_the_way := self._in_the_way(reach, earlier):
                yield Finding(self._decision, rule.id, "hidden", in_the_way=in_the_way)
            else:
                earlier.append(reach)
                yield None

    def _values(self, condition: Condition) -> list[Any]:
        value = policy_value(self._policy, condition.policy) if condition.policy else condition.value
        return value if isinstance(value, list) else [] if value is None else [value]

    def _cells_of(self, fact: str, named: set[Any]) -> Sequence[Value]:
        """One value from each cell."""
        spec = self._facts[fact]
        decision = self._decision
        match fact, spec.kind:
            case "request.kind", _ if decision in spec.choices:
                return [decision]
            case "order.status", _ if decision in (*BEFORE_SHIPPING, "review"):
                return [status for status in spec.choices if status not in CLOSED]
            case "order.status", _ if decision in SENT_BACK:
                return SHIPPED
            case "time.hour", _:
                return range(24)
            case _, "choice":
                return spec.choices
            case _, "yesno":
                return [False, True]
            case _, "number":
                return [-math.inf, *named, *(math.nextafter(number, math.inf) for number in named)]
            case _, "date":
                first = (self._today if fact == "time.today" else date.min).toordinal()
                days = {first, *(date.fromisoformat(day).toordinal() + more for day in named for more in (0, 1))}
                return [date.fromordinal(day).isoformat() for day in days if first <= day <= date.max.toordinal()]
        return [_ANY_OTHER_TEXT, *named]

    def _reach(self, rule: Rule) -> _Reach:
        reach = _Reach(rule)
        for condition in rule.when:
            fact = condition.fact
            if condition.op == "includes":
                reach.wants.append((fact, set(self._values(condition))))
            elif condition.op == "excludes":
                reach.shuns += [(fact, word) for word in self._values(condition)]
            else:
                reach.cells[fact] = reach.cells.get(fact, -1) & self._accepted(rule, condition)
        return reach

    def _accepted(self, rule: Rule, condition: Condition) -> int:
        """The real evaluator is asked about each cell, so the check cannot read a condition otherwise than it does."""
        alone = Decision(self._spec, [rule.model_copy(update={"when": [condition]})], self._policy)
        cells = enumerate(self._cells[condition.fact])
        return sum(1 << position for position, value in cells if alone.decide({condition.fact: value}).rule)

    def _impossible_fact(self, reach: _Reach) -> str:
        in_vain = [fact for fact, words in reach.wants if all(self._rules_out(reach, fact, word) for word in words)]
        return next((fact for fact, cells in reach.cells.items() if not cells), in_vain[0] if in_vain else "")

    def _in_the_way(self, reach: _Reach, earlier: Sequence[_Reach]) -> tuple[str, ...]:
        """The earlier rules that leave nothing of this one's reach: one alone, if one does."""
        rivals = [other for other in earlier if self._meets_the_words(reach, other)]
        if whole := next((other for other in rivals if not self._escapes(reach.cells, other)), None):
            return (whole.rule.id,)
        left = dict(reach.cells)
        taken_by = list[str]()
        for other in rivals:
            escapes = self._escapes(left, other)
            if not escapes:
                return (*taken_by, other.rule.id)
            if len(escapes) == 1 and any(left.get(fact) != cells for fact, cells in escapes.items()):
                left |= escapes
                taken_by.append(other.rule.id)
        return ()

    def _escapes(self, cells: dict[str, int], other: _Reach) -> dict[str, int]:
        """By fact, the cells that the other rule lets pass."""
        left = ((fact, cells.get(fact, self._every_cell[fact]) & ~taken) for fact, taken in other.cells.items())
        return {fact: passing for fact, passing in left if passing}

    def _meets_the_words(self, reach: _Reach, other: _Reach) -> bool:
        """Whether whatever meets this rule's conditions on words meets the other's."""
        return all(self._ensures(reach, fact, words) for fact, words in other.wants) and all(
            self._rules_out(reach, fact, word) for fact, word in other.shuns
        )

    def _ensures(self, reach: _Reach, fact: str, words: set[str]) -> bool:
        options = (own for name, own in reach.wants if name == fact)
        return any(all(any(self._brings(fact, one, word) for word in words) for one in own) for own in options)

    def _rules_out(self, reach: _Reach, fact: str, word: str) -> bool:
        return any(name == fact and self._brings(fact, word, shunned) for name, shunned in reach.shuns)

    def _brings(self, fact: str, word: str, other: str) -> bool:
        """A text that contains "damaged" contains "damage" too. A list of tags has no such habit."""
        return fold(other) in fold(word) if self._facts[fact].kind == "text" else fold(other) == fold(word)
