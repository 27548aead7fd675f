from datetime import UTC, date
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.catalogue import CATALOGUE
from backoffice.review import rule_check
from tests.backoffice.review.conftest import rule
from workflows.content import Content
from workflows.rules import OPERATORS, TAKE_LISTS
from workflows.snapshot import Snapshot

TODAY = date(2027, 1, 10)


def release(decision, rules, **policy):
    by_decision = {name: [] for name in CATALOGUE.decisions} | {decision: rules}
    return Snapshot(Content.model_validate({"rules": by_decision, "policy": policy}), CATALOGUE, UTC)


def verdict_on_the_last(*rules, decision="cancel"):
    listed = [rule(f"r{position}", "staff", *conditions) for position, conditions in enumerate(rules, 1)]
    found = {finding.rule: finding for finding in rule_check.check(release(decision, listed), TODAY)}
    last = found.pop(listed[-1]["id"], None)
    assert not found
    return last and (last.in_the_way or last.about)


TOTAL, STATUS, TAGS, REASON, DAY = "order.total", "order.status", "items.tags", "request.reason", "order.placed_on"


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ([[(TOTAL, "above", 100)], [(TOTAL, "at_least", 200), (STATUS, "is", "paid")]], ("r1",)),
        ([[(TOTAL, "above", 100)], [(TOTAL, "at_least", 100)]], None),
        ([[(TOTAL, "above", 100), (STATUS, "is", "paid")], [(TOTAL, "above", 200)]], None),
        ([[(TOTAL, "above", 100)], [(TOTAL, "at_most", 100)], [(DAY, "is", "2027-01-01")]], ("r1", "r2")),
        ([[(STATUS, "is", "paid")], [(STATUS, "is", "unpaid")], [(STATUS, "one_of", ["paid", "unpaid"])]],
         ("r1", "r2")),
        ([[(TAGS, "includes", ["Sale", "outlet"])], [(TAGS, "includes", ["sale"]), (TOTAL, "above", 5)]], ("r1",)),
        ([[(TAGS, "includes", ["sale"])], [(TAGS, "includes", ["sale", "outlet"])]], None),
        ([[(TAGS, "includes", ["sale"])], [(TAGS, "includes", ["wholesale"])]], None),
        ([[(REASON, "includes", ["damage"])], [(REASON, "includes", ["damaged"])]], ("r1",)),
        ([[(TOTAL, "above", 100), (TOTAL, "below", 50)]], TOTAL),
        ([[(TAGS, "includes", ["sale"]), (TAGS, "excludes", ["SALE"])]], TAGS),
        ([[(DAY, "above", "2026-12-01"), (DAY, "below", "2026-12-02")]], DAY),
        ([[("time.today", "at_most", "2027-01-09")]], "time.today"),
        ([[("time.today", "at_most", "2027-01-10")]], None),
        ([[("time.hour", "above", 23)]], "time.hour"),
        ([[("request.kind", "is", "return")]], "request.kind"),
        ([[(STATUS, "is", "cancelled")]], STATUS),
    ],
)  # fmt: skip
def test_what_it_finds(rules, expected):
    assert verdict_on_the_last(*rules) == expected


def test_a_rule_is_hidden_only_if_it_is_so_in_every_currency():
    limit = {"id": "limit", "then": "staff", "when": [{"fact": TOTAL, "op": "above", "policy": "review_limit"}]}
    rules = [limit, rule("high", "allow", (TOTAL, "above", 500))]
    assert [each.rule for each in rule_check.check(release("review", rules, review_limits={"EUR": 300}), TODAY)] == [
        "high"
    ]
    assert rule_check.check(release("review", rules, review_limits={"CNY": 900}), TODAY) == []


# For each fact: the values that rules name, and those that orders have. The second cover every gap between the first.
WORLD = {
    TOTAL: ([1, 2, 3], [0.5, 1, 1.5, 2, 2.5, 3, 4]),
    STATUS: (["paid", "shipped"], ["paid", "shipped", "delivered"]),
    "time.today": (["2027-01-09", "2027-01-10", "2027-01-12"], [f"2027-01-{day}" for day in (10, 11, 12, 13)]),
    "order.is_copy": ([True, False], [True, False]),
    "order.tags": (["a", "A", "ab"], [[], ["a"], ["ab"], ["A", "ab"]]),
    "order.currency": (["EUR", "eu", "U"], ["EUR", "eur", "EU", "U", "USD", "CNY"]),
}


@st.composite
def conditions(draw, facts):
    fact = draw(st.sampled_from(facts))
    op, values = draw(st.sampled_from(OPERATORS[CATALOGUE.rule_facts[fact].kind])), st.sampled_from(WORLD[fact][0])
    if fact == TOTAL and not draw(st.integers(0, 3)):
        return {"fact": fact, "op": op, "policy": draw(st.sampled_from(["review_limit", "change_cutoff_hours"]))}
    return {
        "fact": fact,
        "op": op,
        "value": draw(st.lists(values, min_size=1, max_size=2) if op in TAKE_LISTS else values),
    }


@settings(max_examples=200)
@given(st.data(), st.sampled_from(["status", "cancel"]), st.lists(st.sampled_from(list(WORLD)), min_size=1, max_size=3))
def test_a_rule_that_is_named_never_fires_and_those_in_its_way_are_the_cause(data, decision, facts):
    drawn = data.draw(st.lists(st.lists(conditions(facts), min_size=1, max_size=3), min_size=2, max_size=6))
    rules = [{"id": f"r{position}", "then": "x", "when": when} for position, when in enumerate(drawn)]
    policy, read = {"review_limit": 2, "review_limits": {"EUR": 3}}, list({*facts, "order.currency"})
    orders = [dict(zip(read, each, strict=True)) for each in product(*([None, *WORLD[fact][1]] for fact in read))]
    for finding in rule_check.check(release(decision, rules, **policy), TODAY):
        only_those = release(
            decision, [each for each in rules if each["id"] in (finding.rule, *finding.in_the_way)], **policy
        )
        rulings = (only_those.decide(decision, order) for order in orders)
        assert finding.rule not in {ruling.rule.id for ruling in rulings if ruling.rule and not ruling.missing}
