"""The shop's policy on one page. Rules and replies read these values, so they cannot disagree."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from babel.numbers import is_currency
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.catalogue import CATALOGUE
from assistant.pipeline import release
from assistant.understanding.llm import model
from backoffice.admin_pages import posted
from backoffice.studio import shop_values
from backoffice.studio.fields import Boxes, LinesField, PlainField
from backoffice.studio.frame import show, studio_page
from backoffice.studio.labels import POLICY_TITLES, place_title
from backoffice.studio.merging import DraftForm, Values
from common.database.transactions import writing
from common.text import clean
from workflows import draft
from workflows.content import Content, Policy
from workflows.draft import Place
from workflows.models import Live

_INSTRUCTIONS = Boxes("return_instructions", rows=3)


def _amount(**options: Any) -> forms.DecimalField:
    return forms.DecimalField(min_value=0, max_value=10**11, decimal_places=3, **options)


def _whole(name: str, most: int, help_text: Any, least: int = 0, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(
        label=POLICY_TITLES[name], min_value=least, max_value=most, help_text=help_text, required=required
    )


class LimitsWidget(forms.Widget):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, str]]:
        return list(zip(data.getlist(f"{name}_currency"), data.getlist(f"{name}_amount"), strict=False))


class LimitsField(forms.Field):
    """Rows of a currency and an amount. A row with no amount is left out."""

    widget = LimitsWidget

    def to_python(self, value: Any) -> dict[str, Decimal]:
        limits = {}
        for typed, amount in ((currency, amount) for currency, amount in value if amount.strip()):
            currency = clean(typed).upper()
            if not re.fullmatch("[A-Z]{3}", currency) or not is_currency(currency):
                raise forms.ValidationError(_("“%s” is not a currency code, such as USD or CNY.") % typed)
            if currency in limits:
                raise forms.ValidationError(_("%s has two limits.") % currency)
            limits[currency] = _amount().clean(amount)
        return limits


class PolicyForm(DraftForm):
    shop_name = PlainField(
        POLICY_TITLES["shop_name"], help_text=gettext_lazy("For replies and mail that name the shop.")
    )
    return_days = _whole("return_days", 3650, gettext_lazy("Counted from delivery. It holds for exchanges too."))
    review_limit = _amount(
        label=POLICY_TITLES["review_limit"],
        help_text=gettext_lazy(
            "A return worth more than this waits for staff. It holds for any currency not listed below."
        ),
    )
    review_limits = LimitsField(label=POLICY_TITLES["review_limits"], required=False)
    change_cutoff_hours = _whole(
        "change_cutoff_hours",
        87600,
        gettext_lazy("After this long, cancelling or changing an order waits for staff. Leave empty for no cut-off."),
        required=False,
    )
    late_after_days = _whole(
        "late_after_days",
        3650,
        gettext_lazy("A paid order that has not shipped by then gets an apology and the offer of a person."),
    )
    fresh_hours = _whole(
        "fresh_hours",
        87600,
        gettext_lazy("With older data the assistant offers staff, rather than refuse or say “in stock”."),
        1,
    )
    urgent_phrases = LinesField(
        POLICY_TITLES["urgent_phrases"],
        help_text=gettext_lazy("One on each line. A message that holds one goes straight to staff, marked urgent."),
    )
    reworded = forms.MultipleChoiceField(
        label=POLICY_TITLES["reworded"], required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, content: Content) -> None:
        super().__init__(data, content)
        self.add_boxes("return_instructions", _INSTRUCTIONS.fields())
        reworded: Any = self.fields["reworded"]
        informational = [key for key, spec in CATALOGUE.replies.items() if spec.informational]
        reworded.choices = [(key, place_title(("replies", key), content)) for key in informational]

    def clean_reworded(self) -> list[str]:
        return sorted(self.cleaned_data["reworded"])

    def read(self, content: Content) -> Values:
        values: Values = content.policy.model_dump() | {"reworded": sorted(content.policy.reworded)}
        declared = {name: value for name, value in values.items() if name in self.base_fields}
        return declared | _INSTRUCTIONS.values(content.policy.return_instructions)

    def parts(self, values: Values, content: Content) -> Mapping[Place, Any]:
        stored = self.read(content)
        changed = {name: value for name, value in values.items() if value != stored[name]}
        instructions = _INSTRUCTIONS.text(values)
        if instructions != content.policy.return_instructions:
            changed["return_instructions"] = dict(instructions)
        return {("policy", name): value for name, value in changed.items() if name in Policy.model_fields}

    def limit_rows(self) -> list[tuple[str, object]]:
        """Those that are set, then a row for each other currency that the shop sells in, and one to spare."""
        value = self["review_limits"].value()
        rows = [row for row in (value.items() if isinstance(value, dict) else value) if row != ("", "")]
        listed = {currency for currency, _amount in rows}
        return [*rows, *((each, "") for each in shop_values.in_use()["order.currency"] if each not in listed), ("", "")]


@studio_page
def policy(request: HttpRequest) -> HttpResponse:
    form = PolicyForm(posted(request), draft.content())
    is_saved = form.save(request.user.get_username())
    waiting = _waiting()
    if not is_saved:
        return show(request, "policy", _("Policy"), form=form, waiting=waiting, has_model=model.is_on())
    with writing():
        is_first = not Live.objects.select_for_update().get().policy_is_the_shops
        Live.objects.update(policy_reviewed_at=timezone.now(), policy_awaits_publishing=is_first and bool(_waiting()))
    release.live.forget()
    if waiting:
        messages.success(request, _("Saved in the draft. Until it is published, shoppers get the earlier values."))
    else:
        messages.success(request, _("The policy is confirmed."))
    return redirect(request.path)


def _waiting() -> list[object]:
    return [POLICY_TITLES.get(key, key) for section, key in draft.unpublished() if section == "policy"]
