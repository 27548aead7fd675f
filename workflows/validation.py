"""What must hold before content can be saved or published."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from languages import DECLARATIONS
from workflows import starter
from workflows.content import Condition, Content, Rule, Text, Value
from workflows.mistakes import not_on_offer, plain_text_faults, template_faults
from workflows.rules import OPERATORS, POLICY_VALUES, TAKE_LISTS
from workflows.specs import Catalogue, DecisionSpec, FactSpec


@dataclass(frozen=True)
class Problem:
    path: tuple[str | int, ...]  # into the content: ("replies", "greeting", "en")
    message: str

    def __str__(self) -> str:
        return f"{' > '.join(map(str, self.path))}: {self.message}"


def problems(content: Content, catalogue: Catalogue) -> Iterator[Problem]:
    for key, text in content.replies.items():
        if spec := catalogue.replies.get(key):
            yield from _text_problems(("replies", key), text, spec.facts, spec.required, needed=True)
        else:
            yield Problem(("replies", key), not_on_offer(key, list(catalogue.replies)))
    for key, faq in content.faqs.items():
        yield from _text_problems(("faqs", key, "answer"), faq.answer)
    for key, intent in content.intents.items():
        if key in catalogue.intents:
            yield Problem(("intents", key), _("This name belongs to a built-in intent."))
        yield from _text_problems(("intents", key, "answer"), intent.answer)
    for section, by_intent in (("examples", content.examples), ("patterns", content.patterns)):
        intents = [*catalogue.intents, *content.intents]
        yield from (Problem((section, key), not_on_offer(key, intents)) for key in by_intent if key not in intents)
    for key, rules in content.rules.items():
        yield from _decision_problems(key, rules, catalogue)
    prompts = list(starter.section("prompts"))
    yield from (Problem(("prompts", key), not_on_offer(key, prompts)) for key in content.prompts if key not in prompts)
    instructions = content.policy.return_instructions
    for fault in plain_text_faults(instructions.joined()):
        yield Problem(("policy", "return_instructions"), fault)
    for key in content.policy.reworded:
        if key not in catalogue.replies or not catalogue.replies[key].informational:
            yield Problem(("policy", "reworded"), _("“%s” is not an informational reply.") % key)


def _text_problems(
    path: tuple[str, ...], text: Text, facts: Sequence[str] = (), required: Sequence[str] = (), needed: bool = False
) -> Iterator[Problem]:
    for language, wording in text.items():
        if source := wording.strip():
            faults = _remembered_faults(source, tuple(facts), tuple(required), get_language())
            yield from (Problem((*path, language), fault) for fault in faults)
        elif needed and (wording or DECLARATIONS[language].is_required):
            yield Problem((*path, language), _("This reply cannot be empty."))


@lru_cache(maxsize=2048)
def _remembered_faults(source: str, facts: tuple[str, ...], required: tuple[str, ...], told_in: str) -> tuple[str, ...]:
    """Every review and publish checks hundreds of templates, and few have changed. Faults are told in one language."""
    return tuple(template_faults(source, facts, required))


def _decision_problems(key: str, rules: Sequence[Rule], catalogue: Catalogue) -> Iterator[Problem]:
    if key not in catalogue.decisions:
        yield Problem(("rules", key), not_on_offer(key, list(catalogue.decisions)))
        return
    uses = Counter(rule.id for rule in rules)
    for position, rule in enumerate(rules):
        faults = rule_faults(rule, catalogue.decisions[key], catalogue)
        if uses[rule.id] > 1:
            faults.append(_("Two rules have the id “%s”.") % rule.id)
        yield from (Problem(("rules", key, position), fault) for fault in faults)


def rule_faults(rule: Rule, decision: DecisionSpec, catalogue: Catalogue) -> list[str]:
    faults = [] if rule.then in decision.outcomes else [not_on_offer(rule.then, list(decision.outcomes))]
    faults += filter(None, (condition_fault(condition, decision, catalogue) for condition in rule.when))
    return faults + plain_text_faults(rule.why.joined())


def condition_fault(condition: Condition, decision: DecisionSpec, catalogue: Catalogue) -> str:
    if condition.fact not in decision.facts:
        return not_on_offer(condition.fact, decision.facts)
    fact = catalogue.rule_facts[condition.fact]
    fault = _comparison_fault(condition, fact)
    return f"{_(fact.label)}: {fault}" if fault else ""


def _comparison_fault(condition: Condition, fact: FactSpec) -> str:
    if condition.op not in OPERATORS[fact.kind]:
        return not_on_offer(condition.op, OPERATORS[fact.kind])
    if condition.policy:
        if fact.kind != "number" or condition.value is not None:
            return _("A policy value takes the place of a number.")
        return "" if condition.policy in POLICY_VALUES else not_on_offer(condition.policy, POLICY_VALUES)
    values: list[Value | None] = [condition.value]
    if isinstance(condition.value, list) and condition.value and condition.op in TAKE_LISTS:
        values = [*condition.value]
    return next(filter(None, (_value_fault(value, fact) for value in values)), "")


def _value_fault(value: Value | None, fact: FactSpec) -> str:
    match fact.kind, value:
        case "yesno", _:
            return "" if isinstance(value, bool) else _("Choose yes or no.")
        case "number", _:
            is_number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 10**15
            return "" if is_number else _("Give a number.")
        case "date", _:
            return "" if _is_day(value) else _("Give a date, like 2027-01-31.")
        case "choice", str(name):
            return "" if name in fact.choices else not_on_offer(name, fact.choices)
        case _, str(text) if text.strip():
            return ""
    return _("Give a value.")


def _is_day(value: object) -> bool:
    try:
        return date.fromisoformat(str(value)).isoformat() == value
    except ValueError:
        return False
