"""Branch rules: conditions of fact, operator and value, then an outcome. The first match wins."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from common.text import fold
from workflows.content import Condition, Operator, Policy, Rule, Value
from workflows.specs import DecisionSpec, FactKind

# Numbers are floats and dates are ISO text, so that a trace keeps exactly what the rules saw. None is missing.
type RuleFacts = Mapping[str, Value | None]

POLICY_VALUES = ("return_days", "review_limit", "change_cutoff_hours", "late_after_days")
_ORDERED: tuple[Operator, ...] = ("above", "at_least", "below", "at_most", "is", "is_not")
OPERATORS: dict[FactKind, tuple[Operator, ...]] = {
    "text": ("includes", "excludes", "is", "is_not", "one_of", "none_of"),
    "choice": ("is", "is_not", "one_of", "none_of"),
    "number": _ORDERED,
    "date": _ORDERED,
    "yesno": ("is",),
    "list": ("includes", "excludes"),
}
TAKE_LISTS = ("one_of", "none_of", "includes", "excludes")


def _includes(fact: str | list[str], wanted: list[str]) -> bool:
    for word in wanted:  # noqa: SIM110  `any` is slower, which shows with hundreds of rules
        if word in fact:
            return True
    return False


_TESTS: dict[Operator, Callable[[Any, Any], bool]] = {
    "is": operator.eq,
    "is_not": operator.ne,
    "above": operator.gt,
    "at_least": operator.ge,
    "below": operator.lt,
    "at_most": operator.le,
    "one_of": lambda fact, values: fact in values,
    "none_of": lambda fact, values: fact not in values,
    "includes": _includes,
    "excludes": lambda fact, values: not _includes(fact, values),
}


@dataclass(frozen=True, slots=True)
class Ruling:
    outcome: str
    rule: Rule | None = None  # None for the decision's default
    missing: str = ""  # the fact that `rule` needed and did not have


class Decision:
    """One decision's rules, compiled."""

    def __init__(self, spec: DecisionSpec, rules: Sequence[Rule], policy: Policy) -> None:
        self._spec = spec
        self._policy = policy
        self._rules = [(rule, [self._compile(condition) for condition in rule.when]) for rule in rules]
        self._facts = {condition.fact for rule in rules for condition in rule.when}

    @staticmethod
    def _compile(condition: Condition) -> tuple[str, Callable[[Any, Any], bool], Any, str | None]:
        value: object = comparable(condition.value)
        if condition.op in TAKE_LISTS and not isinstance(value, list):
            value = [value]
        return condition.fact, _TESTS[condition.op], value, condition.policy

    def decide(self, facts: RuleFacts) -> Ruling:
        known = {name: comparable(facts.get(name)) for name in self._facts}
        for rule, conditions in self._rules:
            missing = ""
            for fact, test, value, setting in conditions:
                if setting and (value := policy_value(self._policy, setting, facts.get("order.currency"))) is None:
                    break  # a limit that the shop has not set
                if known[fact] is None:
                    missing = fact
                elif not test(known[fact], value):
                    break
            else:
                if not missing:
                    return Ruling(rule.then, rule)
                if self._spec.unknown:
                    return Ruling(self._spec.unknown, rule, missing)
        return Ruling(self._spec.default)


def policy_value(policy: Policy, name: str, currency: object = None) -> float | None:
    value = getattr(policy, name)
    if name == "review_limit" and isinstance(currency, str):
        value = policy.review_limits.get(currency, value)
    return None if value is None else float(value)


def comparable(value: Value | None) -> Value | None:
    """Letter case does not matter to a rule."""
    if isinstance(value, list):
        return [fold(part) for part in value]
    return fold(value) if isinstance(value, str) else value
