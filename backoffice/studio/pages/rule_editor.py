"""One rule, built from drop-downs and read back as a sentence."""

import json
import secrets
from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter, ValidationError

from assistant.catalogue import CATALOGUE
from backoffice.admin_pages import admin_page, posted
from backoffice.studio import labels, rule_lists, shop_values
from backoffice.studio.fields import Boxes
from backoffice.studio.frame import gone, saved, show, studio_page
from backoffice.studio.merging import EntryForm, NotSaved, Values
from backoffice.studio.recipes import recipes
from workflows import draft
from workflows.content import MOST_CONDITIONS, MOST_RULES, Condition, Content, Policy, Rule, Text
from workflows.draft import Place
from workflows.rules import OPERATORS, TAKE_LISTS
from workflows.snapshot import rules_of
from workflows.validation import condition_fault

_CONDITIONS = TypeAdapter(list[Condition])
_WHY = Boxes("why", gettext_lazy("The reason, in %(language)s"), rows=2)
_FACT_GROUPS = {
    "order": gettext_lazy("The order"),
    "items": gettext_lazy("The items"),
    "request": gettext_lazy("The request"),
    "customer": gettext_lazy("The customer"),
    "": gettext_lazy("When and where"),
}
# The policy values that each fact can sensibly be compared with.
_LIMITS = {
    "order.days_since_delivery": ["return_days"],
    "order.days_since_placed": ["late_after_days", "return_days"],
    "order.hours_since_placed": ["change_cutoff_hours"],
    **{fact: ["review_limit"] for fact in ("order.total", "request.amount", "request.extra")},
}


class ConditionsField(forms.Field):
    """The page's script builds the rows, and keeps them here as JSON."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return json.dumps(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[Values]:
        try:
            conditions = _CONDITIONS.validate_json(value or "[]")
        except ValidationError:
            raise forms.ValidationError(_("These conditions cannot be read. Choose them again.")) from None
        if not conditions:
            raise forms.ValidationError(_("Choose a fact: a rule needs at least one condition."))
        if len(conditions) > MOST_CONDITIONS:
            raise forms.ValidationError(_("A rule can have at most %d conditions.") % MOST_CONDITIONS)
        return [condition.model_dump() for condition in conditions]


class RuleForm(EntryForm):
    when = ConditionsField(label=gettext_lazy("If"))
    then = forms.ChoiceField(
        label=gettext_lazy("Then"),
        widget=forms.RadioSelect,
        error_messages={"required": gettext_lazy("Choose what happens.")},
    )
    where = forms.ChoiceField(label=gettext_lazy("Place in the list"), required=False)
    also = forms.MultipleChoiceField(
        label=gettext_lazy("Use this rule also for"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, content: Content, decision: str, rule_id: str) -> None:
        self.decision = decision
        self.spec = CATALOGUE.decisions[decision]
        super().__init__(data, content, rule_id)
        self.add_boxes("why", _WHY.fields())
        self.key = rule_id or f"rule_{secrets.token_hex(4)}"
        fields: Any = self.fields
        fields["then"].choices = [(name, labels.outcome_title(decision, name)) for name in self.spec.outcomes]
        fields["where"].choices = self._places(content)
        twins = self._twins(content)
        fields["also"].choices = [(key, labels.decision_title(key)) for key in twins]
        self.initial["also"] = [key for key, twin in twins.items() if twin]

    def clean_when(self) -> list[Values]:
        when: list[Values] = self.cleaned_data["when"]
        faults = [condition_fault(Condition(**condition), self.spec, CATALOGUE) for condition in when]
        if any(faults):
            raise forms.ValidationError([capfirst(fault) for fault in faults if fault])
        return when

    def in_words(self, name: str, value: Any) -> str:
        if name == "when":
            return labels.conditions_words(_CONDITIONS.validate_python(value), self.content.policy)
        return super().in_words(name, value)

    def exists(self, content: Content) -> bool:
        return rule_lists.find(content, self.decision, self.key) is not None

    def read(self, content: Content) -> Values:
        rule = rule_lists.find(content, self.decision, self.key)
        if rule is None:
            return {"when": [], "then": "", **_WHY.values(Text())}
        return {"when": rule.model_dump()["when"], "then": rule.then, **_WHY.values(rule.why)}

    def rule_of(self, values: Values) -> Rule:
        return Rule(id=self.key, when=values["when"], then=values["then"], why=_WHY.text(values))

    def parts(self, values: Values, content: Content) -> Mapping[Place, Any]:
        rule = self.rule_of(values)
        where = self.cleaned_data["where"]
        parts = {}
        for decision in self._decisions(content):
            rules = rule_lists.placed(decision, rules_of(content, decision), rule, where)
            if len(rules) > MOST_RULES:
                self.add_error(None, _("A decision can have at most %d rules.") % MOST_RULES)
                raise NotSaved
            parts["rules", decision] = [each.model_dump() for each in rules]
        return parts

    def without(self, content: Content) -> Mapping[Place, Any]:
        return {
            ("rules", decision): [rule.model_dump() for rule in rules_of(content, decision) if rule.id != self.key]
            for decision in self._decisions(content)
        }

    def _decisions(self, content: Content) -> list[str]:
        return [self.decision, *(key for key in self._twins(content) if key in self.cleaned_data.get("also", ()))]

    def _twins(self, content: Content) -> dict[str, Rule | None]:
        """The decisions that this rule could be copied to without overwriting one that was changed there."""
        mine = rule_lists.find(content, self.decision, self.key)
        twins = {key: rule_lists.find(content, key, self.key) for key in rule_lists.alike(self.decision)}
        return {key: twin for key, twin in twins.items() if twin in (None, mine)}

    def _places(self, content: Content) -> list[tuple[str, str]]:
        places = [("", _("Where it fits best") if self.is_new else _("Where it is now")), ("first", _("First"))]
        for number, rule in enumerate(rules_of(content, self.decision), 1):
            if rule.id != self.key:
                sentence = Truncator(labels.rule_sentence(self.decision, rule, content.policy)).chars(90)
                places.append(
                    (f"after:{rule.id}", _("After %(number)d. %(rule)s") % {"number": number, "rule": sentence})
                )
        return places


@studio_page
def rule(request: HttpRequest, key: str, rule_id: str = "") -> HttpResponse:
    if key not in CATALOGUE.decisions:
        return gone(request, "studio:rules")
    form = RuleForm(posted(request), draft.content(), key, rule_id)
    author = request.user.get_username()
    listing = reverse("studio:decision", args=[key])
    if not form.is_bound and rule_id and not form.exists(form.content):
        return gone(request, "studio:decision", key)
    if "remove" in request.POST:
        if form.remove(author):
            messages.success(request, _("Removed from the draft."))
            return redirect(listing)
    elif form.save(author):
        return saved(request, f"{listing}#rule-{form.key}")
    if form.is_new and (recipe := recipes().get(request.GET.get("recipe", ""))):
        form.initial = {**form.initial, **recipe.initial, "also": rule_lists.alike(key)}
    return show(
        request,
        "rule",
        _("New rule") if form.is_new else _("Rule"),
        form=form,
        question=labels.decision_title(key),
        outcomes=[(choice, form.spec.replies.get(choice.data["value"])) for choice in form["then"]],
        recipes={name: recipe for name, recipe in recipes().items() if recipe.decision == key and form.is_new},
        facts=_facts_on_offer(key, form.content.policy),
    )


def _facts_on_offer(decision: str, policy: Policy) -> list[dict[str, Any]]:
    in_use = shop_values.in_use()
    offered = []
    for name in CATALOGUE.decisions[decision].facts:
        fact = CATALOGUE.rule_facts[name]
        root = name.partition(".")[0]
        offered.append(
            {
                "name": name,
                "label": _(fact.label),
                "group": _FACT_GROUPS.get(root, _FACT_GROUPS[""]),
                "kind": fact.kind,
                "operators": [
                    [op, labels.operator_words(fact.kind, op), op in TAKE_LISTS] for op in OPERATORS[fact.kind]
                ],
                "choices": [[choice, labels.choice_words(choice)] for choice in fact.choices],
                "limits": [[limit, labels.policy_words(limit, policy)] for limit in _LIMITS.get(name, [])],
                "suggestions": in_use[name],
            }
        )
    return sorted(offered, key=lambda fact: list(_FACT_GROUPS.values()).index(fact["group"]))


@admin_page("workflows.view_edit")
@require_POST
def read_back(request: HttpRequest, key: str, rule_id: str = "") -> JsonResponse:
    """The rule so far as a sentence, its place in the list, and what it would have decided lately."""
    if key not in CATALOGUE.decisions:
        raise Http404
    form = RuleForm(request.POST, draft.content(), key, rule_id)
    if "when" in form.errors or "then" in form.errors:
        return JsonResponse({"missing": [*form.errors.get("when", ()), *form.errors.get("then", ())]})
    content = form.content
    typed = form.rule_of(form.cleaned_data)
    rules = rule_lists.placed(key, rules_of(content, key), typed, form.cleaned_data.get("where", ""))
    position = rules.index(typed)
    around = [
        {"number": number, "sentence": labels.rule_sentence(key, each, content.policy), "mine": each is typed}
        for number, each in list(enumerate(rules, 1))[max(position - 2, 0) : position + 3]
    ]
    sentence = labels.rule_sentence(key, typed, content.policy)
    return JsonResponse({"sentence": sentence, "around": around, "notes": _notes(content, key, rules, typed)})


def _notes(content: Content, decision: str, rules: list[Rule], typed: Rule) -> list[str]:
    trial = rule_lists.trial(content, decision, rules, typed)
    counts = {"cases": trial.cases, "decided": trial.decided, "changed": trial.changed}
    summary = _(
        "Tried on the latest cases (%(cases)d): it decides %(decided)d, and changes the outcome of %(changed)d."
    )
    notes = [summary % counts] if trial.cases else []
    numbers = {each.id: number for number, each in enumerate(rules, 1)}
    for rule_id, cases in trial.overtaken.most_common(3):
        details = {"cases": cases, "number": numbers[rule_id]}
        notes.append(_("Cases that match too, but that rule %(number)d decides first: %(cases)d.") % details)
    return notes
