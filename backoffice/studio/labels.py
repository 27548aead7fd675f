"""The parts of a release in an operator's words, and the page that edits each."""

from datetime import date
from decimal import Decimal

from django.urls import reverse
from django.utils import dates, formats
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from assistant.catalogue import CATALOGUE
from assistant.catalogue.replies import reply_title
from assistant.dialogue.registry import OFF_TOPIC, all_flows
from assistant.dialogue.rule_facts import WEEKDAYS
from backoffice.language_labels import admin_language
from orders.models import KINDS, STATUSES
from workflows.content import Condition, Content, Policy, Rule, Text, Value
from workflows.draft import Place
from workflows.rules import POLICY_VALUES, policy_value
from workflows.specs import FactKind, FactSpec

POLICY_TITLES = {
    "shop_name": gettext_lazy("Shop name"),
    "return_days": gettext_lazy("Return window in days"),
    "review_limit": gettext_lazy("Review limit"),
    "review_limits": gettext_lazy("Review limits by currency"),
    "return_instructions": gettext_lazy("Return instructions"),
    "change_cutoff_hours": gettext_lazy("Cut-off for changes in hours"),
    "late_after_days": gettext_lazy("Days until an order is late"),
    "fresh_hours": gettext_lazy("Hours for which copied data is trusted"),
    "urgent_phrases": gettext_lazy("Urgent phrases"),
    "reworded": gettext_lazy("Replies that the model may reword"),
}
PROMPT_TITLES = {
    "intent": gettext_lazy("Reading what a message asks for"),
    "reason": gettext_lazy("Finding the reason for a return"),
    "reword": gettext_lazy("Rewording a reply"),
}
_POLICY_IN_RULES = {
    "return_days": gettext_lazy("the return window"),
    "review_limit": gettext_lazy("the review limit"),
    "change_cutoff_hours": gettext_lazy("the cut-off for changes"),
    "late_after_days": gettext_lazy("the days until an order is late"),
}
_OPERATORS = {
    "is": pgettext_lazy("rule", "is"),
    "is_not": pgettext_lazy("rule", "is not"),
    "one_of": pgettext_lazy("rule", "is one of"),
    "none_of": pgettext_lazy("rule", "is none of"),
    "above": pgettext_lazy("rule", "is more than"),
    "at_least": pgettext_lazy("rule", "is at least"),
    "below": pgettext_lazy("rule", "is less than"),
    "at_most": pgettext_lazy("rule", "is at most"),
    "includes": pgettext_lazy("rule", "contains"),
    "excludes": pgettext_lazy("rule", "does not contain"),
}
_OPERATORS_BY_KIND = {
    ("date", "above"): pgettext_lazy("rule", "is after"),
    ("date", "at_least"): pgettext_lazy("rule", "is on or after"),
    ("date", "below"): pgettext_lazy("rule", "is before"),
    ("date", "at_most"): pgettext_lazy("rule", "is on or before"),
    ("list", "includes"): pgettext_lazy("rule", "include"),
    ("list", "excludes"): pgettext_lazy("rule", "do not include"),
}
_CHOICES = {**STATUSES, **KINDS, **dict(zip(WEEKDAYS, dates.WEEKDAYS.values(), strict=True))}


def in_admin_language(text: Text) -> str:
    return text.best_for(admin_language())


def intent_title(key: str, content: Content) -> str:
    if own := content.intents.get(key):
        return in_admin_language(own.title)
    if flow := all_flows().get(key):
        return _(flow.title)
    return _("Off topic") if key == OFF_TOPIC else key


def decision_title(key: str) -> str:
    return _(CATALOGUE.decisions[key].title) if key in CATALOGUE.decisions else key


def outcome_title(decision_key: str, outcome: str) -> str:
    spec = CATALOGUE.decisions.get(decision_key)
    return _(spec.outcomes[outcome]) if spec and outcome in spec.outcomes else outcome


def fact_label(name: str) -> str:
    return _(CATALOGUE.rule_facts[name].label) if name in CATALOGUE.rule_facts else name


def reply_name(key: str, content: Content) -> str:
    """Without its group."""
    return reply_title(key) if key in CATALOGUE.replies else place_title(place_of_reply(key), content)


def operator_words(kind: FactKind, operator: str) -> str:
    return str(_OPERATORS_BY_KIND.get((kind, operator)) or _OPERATORS[operator])


def choice_words(choice: str) -> str:
    return str(_CHOICES.get(choice, choice))


def policy_words(name: str, policy: Policy) -> str:
    """A policy value by its name, with what it is now."""
    if name not in POLICY_VALUES:
        return name
    value = policy_value(policy, name)
    now = _("not set") if value is None else _number(value)
    if name == "review_limit":
        now = "; ".join([now, *(f"{currency} {_number(limit)}" for currency, limit in policy.review_limits.items())])
    return f"{_POLICY_IN_RULES[name]} ({now})"


def conditions_words(conditions: list[Condition], policy: Policy) -> str:
    parts = []
    rest = list(conditions)
    while rest:
        first = rest.pop(0)
        is_span = rest and (first.op, rest[0].op, first.fact) == ("at_least", "at_most", rest[0].fact)
        parts.append(_span_words(first, rest.pop(0), policy) if is_span else _condition_words(first, policy))
    return _(", and ").join(parts)


def rule_sentence(decision_key: str, rule: Rule, policy: Policy) -> str:
    """It reads back any rule, even one that validation would refuse."""
    outcome = outcome_title(decision_key, rule.then)
    parts = {"conditions": conditions_words(rule.when, policy), "outcome": outcome[:1].lower() + outcome[1:]}
    return _("If %(conditions)s, then %(outcome)s.") % parts


def _fact_of(condition: Condition) -> FactSpec:
    return CATALOGUE.rule_facts.get(condition.fact) or FactSpec(condition.fact)


def _compared_with(condition: Condition, policy: Policy) -> str:
    if condition.policy:
        return policy_words(condition.policy, policy)
    return _value_words(condition.value, _fact_of(condition).kind)


def _span_words(low: Condition, high: Condition, policy: Policy) -> str:
    parts = {"fact": _(_fact_of(low).label), "low": _compared_with(low, policy), "high": _compared_with(high, policy)}
    return _("%(fact)s is from %(low)s to %(high)s") % parts


def _condition_words(condition: Condition, policy: Policy) -> str:
    fact = _fact_of(condition)
    if fact.kind == "yesno":
        return _(fact.label) if condition.value else _("it is not true that %s") % _(fact.label)
    value = _compared_with(condition, policy)
    operator = "is" if condition.op == "one_of" else condition.op  # the values are joined with "or"
    parts = {"fact": _(fact.label), "operator": operator_words(fact.kind, operator), "value": value}
    return _("%(fact)s %(operator)s %(value)s") % parts


def _value_words(value: Value | None, kind: FactKind) -> str:
    match value:
        case None | "" | []:
            return "…"
        case list():
            return _(" or ").join(_value_words(part, kind) for part in value)
        case bool():
            return str(value)
        case int() | float():
            return _number(value)
    if kind == "date":
        try:
            return formats.date_format(date.fromisoformat(value))
        except ValueError:
            return value
    return f"“{choice_words(value) if kind == 'choice' else value}”"


def _number(value: float | Decimal) -> str:
    return f"{Decimal(str(value)).normalize():,f}"


def place_of_reply(key: str) -> Place:
    """From the name that a turn records."""
    kind, _colon, own = key.partition(":")
    return ({"faq": "faqs", "intent": "intents"}[kind], own) if own else ("replies", key)


def place_title(place: Place, content: Content) -> str:
    section, key = place
    match section:
        case "policy":
            return _under(_("Policy"), str(POLICY_TITLES.get(key, key)))
        case "replies" if spec := CATALOGUE.replies.get(key):
            return _under(_(CATALOGUE.groups[spec.group]), reply_title(key))
        case "rules":
            return _under(_("Rules"), decision_title(key))
        case "faqs":
            faq = content.faqs.get(key)
            return _under(_("FAQ"), in_admin_language(faq.title) if faq else key)
        case "intents" | "examples" | "patterns":
            headings = {"intents": _("Intent"), "examples": _("Examples"), "patterns": _("Patterns")}
            return _under(headings[section], intent_title(key, content))
        case "prompts":
            return _under(_("Prompt"), str(PROMPT_TITLES.get(key, key)))
    return _under(_("Reply"), key)


def _under(heading: str, name: str) -> str:
    return f"{heading} › {name}"


def edit_url(place: Place) -> str:
    section, key = place
    if section in ("policy", "prompts"):
        return f"{reverse(f'studio:{section}')}#id_{key}"
    page = {"replies": "reply", "rules": "decision", "faqs": "faq"}.get(section, "intent")
    return reverse(f"studio:{page}", args=[key])
