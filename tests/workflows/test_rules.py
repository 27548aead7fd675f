"""Properties of the rules engine, on rules and facts of every kind in the catalogue."""

from dataclasses import replace
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from assistant.catalogue import CATALOGUE
from backoffice.studio.labels import rule_sentence
from workflows.content import Condition, Policy, Rule
from workflows.rules import OPERATORS, TAKE_LISTS, Decision
from workflows.validation import rule_faults

SPEC = CATALOGUE.decisions["return"]
FACTS = {fact.kind: name for name, fact in CATALOGUE.rule_facts.items()}  # one of each kind, so that rules collide
OPPOSITES = {"is": "is_not", "one_of": "none_of", "above": "at_most", "below": "at_least", "includes": "excludes"}
WORDS = st.sampled_from(["sale", "SALE", "gift", "促销", "促銷"])


def single(name):
    fact = CATALOGUE.rule_facts[name]
    return {
        "choice": st.sampled_from(fact.choices or [""]),
        "number": st.sampled_from([0, 1, 1.5, 2, 200]),
        "date": st.dates(date(2026, 12, 30), date(2027, 1, 2)).map(date.isoformat),
        "yesno": st.booleans(),
    }.get(fact.kind, WORDS)


@st.composite
def conditions(draw):
    kind, name = draw(st.sampled_from(list(FACTS.items())))
    op = draw(st.sampled_from(OPERATORS[kind]))
    value = draw(st.lists(single(name), min_size=1, max_size=2) if op in TAKE_LISTS else single(name))
    return Condition(fact=name, op=op, value=value)


def numbered(parts):
    return [Rule(id=f"r{number}", when=when, then=then) for number, (when, then) in enumerate(parts)]


rules = st.lists(
    st.tuples(st.lists(conditions(), min_size=1, max_size=3), st.sampled_from(list(SPEC.outcomes))), max_size=5
).map(numbered)
facts = st.fixed_dictionaries(
    {name: st.lists(WORDS, max_size=2) if kind == "list" else single(name) for kind, name in FACTS.items()}
)


def decide(some, known, spec=SPEC, policy=None):
    return Decision(spec, some, policy or Policy()).decide(known)


def holds(condition, known):
    return decide(numbered([([condition], "staff")]), known).rule is not None


@given(rules, facts)
def test_the_first_rule_whose_conditions_all_hold_decides(some, known):
    first = next((rule for rule in some if all(holds(condition, known) for condition in rule.when)), None)
    ruling = decide(some, known)
    assert (ruling.rule, ruling.outcome) == (first, first.then if first else SPEC.default)


@given(conditions(), facts)
def test_exactly_one_of_a_condition_and_its_opposite_holds(condition, known):
    opposite = (OPPOSITES | {second: first for first, second in OPPOSITES.items()})[condition.op]
    assert holds(condition, known) != holds(condition.model_copy(update={"op": opposite}), known)


@given(rules, facts, st.sampled_from(list(FACTS.values())))
def test_a_missing_fact_gives_the_true_outcome_or_goes_to_staff(some, known, lost):
    ruling = decide(some, known | {lost: None})
    if ruling.missing:
        assert (ruling.outcome, ruling.missing) == ("staff", lost)
    else:
        assert ruling == decide(some, known)


@given(rules, facts, st.sampled_from(list(FACTS.values())))
def test_a_decision_without_staff_passes_over_rules_that_lack_a_fact(some, known, lost):
    others = [rule for rule in some if all(condition.fact != lost for condition in rule.when)]
    assert decide(some, known | {lost: None}, replace(SPEC, unknown=None)) == decide(others, known)


@given(rules, facts)
def test_letter_case_and_chinese_script_do_not_matter(some, known):
    def shout(value):
        return [*map(shout, value)] if isinstance(value, list) else value.upper().replace("销", "銷")

    loud = {name: shout(known[name]) for name in (FACTS["text"], FACTS["list"])}
    assert decide(some, known | loud) == decide(some, known)


@given(st.integers(0, 300), st.integers(0, 300), st.integers(0, 300), st.sampled_from(["USD", "CNY", None]))
def test_a_policy_value_is_the_limit_of_the_orders_currency(amount, general, in_yuan, currency):
    some = numbered([([Condition(fact="request.amount", op="above", policy="review_limit")], "staff")])
    policy = Policy(review_limit=general, review_limits={"CNY": in_yuan})
    ruling = decide(some, {"request.amount": amount, "order.currency": currency}, policy=policy)
    assert (ruling.outcome == "staff") == (amount > (in_yuan if currency == "CNY" else general))


anything = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.lists(WORDS, max_size=2)


@given(st.sampled_from(list(FACTS.values())), st.sampled_from([*OPPOSITES, *OPPOSITES.values()]), anything, facts)
def test_any_rule_is_read_back_and_a_valid_one_can_be_decided(name, op, value, known):
    [rule] = numbered([([Condition(fact=name, op=op, value=value)], "staff")])
    assert rule_sentence("return", rule, Policy()).endswith("then staff must approve.")
    if not rule_faults(rule, SPEC, CATALOGUE):
        assert decide([rule], known).outcome in ("staff", "allow")
