"""A decision's rules as a list: where a new one belongs, and what one would have decided."""

from collections import Counter
from dataclasses import dataclass

from assistant.catalogue import CATALOGUE
from backoffice.studio import usage
from workflows import starter
from workflows.content import Content, Rule
from workflows.rules import Decision
from workflows.snapshot import rules_of

LOOKED_AT = 200


def find(content: Content, decision: str, rule_id: str) -> Rule | None:
    return next((rule for rule in rules_of(content, decision) if rule.id == rule_id), None)


def alike(decision: str) -> list[str]:
    """The other decisions with the same outcomes, such as exchanges for returns."""
    outcomes = CATALOGUE.decisions[decision].outcomes
    return [key for key, spec in CATALOGUE.decisions.items() if key != decision and spec.outcomes == outcomes]


def placed(decision: str, rules: list[Rule], rule: Rule, where: str = "") -> list[Rule]:
    """`where` is "first" or "after:ID". Without it, a rule keeps its place, and a new one gets the best."""
    others = [other for other in rules if other.id != rule.id]
    ids = [f"after:{other.id}" for other in others]
    if where == "first":
        position = 0
    elif where in ids:
        position = ids.index(where) + 1
    elif len(others) < len(rules):
        position = [other.id for other in rules].index(rule.id)
    else:
        position = _best_position(decision, others, rule)
    return [*others[:position], rule, *others[position:]]


def _best_position(decision: str, others: list[Rule], rule: Rule) -> int:
    """After whatever is stricter. An exception would do nothing behind the starter's rules, so it goes before them."""
    default = CATALOGUE.decisions[decision].default
    of_the_starter = {each["id"] for each in starter.section("rules").get(decision, [])}

    def comes_first(other: Rule) -> bool:
        if rule.then == default:
            return other.id not in of_the_starter
        return other.then.startswith("refuse") and not rule.then.startswith("refuse")

    return max((position for position, other in enumerate(others, 1) if comes_first(other)), default=0)


@dataclass(frozen=True)
class Trial:
    cases: int
    decided: int
    changed: int  # of those decided, the ones that would end differently without the rule
    overtaken: Counter[str]  # by the id of an earlier rule: the cases that match, but that it decides


def trial(content: Content, decision: str, rules: list[Rule], rule: Rule) -> Trial:
    """The rule, in its place among `rules`, on the facts of the latest real decisions."""
    spec = CATALOGUE.decisions[decision]
    others = [other for other in rules if other is not rule]
    alone, together, without = (Decision(spec, some, content.policy) for some in ([rule], rules, others))
    turns = usage.lately().filter(rules__contains=f"{decision}.").order_by("-created_at")
    cases = [
        taken["facts"]
        for trace in turns.values_list("trace", flat=True)[:LOOKED_AT]
        for taken in trace.get("decisions", [])
        if taken["decision"] == decision
    ]
    matching = [facts for facts in cases if (ruling := alone.decide(facts)).rule and not ruling.missing]
    deciders = Counter(decider.id for facts in matching if (decider := together.decide(facts).rule))
    changed = sum(together.decide(facts).outcome != without.decide(facts).outcome for facts in matching)
    return Trial(len(cases), deciders.pop(rule.id, 0), changed, deciders)
