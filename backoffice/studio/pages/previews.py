"""Wording as a shopper would read it, while it is typed."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from liquid.exceptions import LiquidError

from assistant.catalogue import CATALOGUE
from assistant.pipeline.release import snapshot_of
from backoffice.admin_pages import admin_page
from backoffice.studio import samples
from backoffice.studio.fields import LONGEST, TextField
from common.text import clean
from languages import CODES, DECLARATIONS
from orders import models, queries
from workflows import draft, mistakes
from workflows.content import Language, Text
from workflows.facts import Phrase
from workflows.render import MARKUP
from workflows.snapshot import Snapshot
from workflows.specs import ReplySpec

_AN_ANSWER = ReplySpec("", "")  # of an FAQ or an own intent, which has only the policy's values
ORDERS_OFFERED = 15


@admin_page("workflows.view_edit")
@require_POST
def preview(request: HttpRequest) -> JsonResponse:
    key = request.POST.get("key", "")
    number = clean(request.POST.get("order", "")[:200])
    snapshot = snapshot_of(draft.content())
    real = {}
    note = ""
    if number and request.user.has_perm("orders.view_order"):
        if found := queries.orders_numbered([number]):
            real = samples.of_order(found[0], snapshot, key)
            note = _("Shown with order %s. What the order does not have is still a sample.") % found[0].number
        else:
            note = _("No order has that number, so a sample is shown.")
    sides = {
        language: _side(TextField("-").to_python(request.POST.get(language)), key, language, snapshot, real)
        for language in CODES
    }
    return JsonResponse({"note": note, **sides})


def _side(source: str, key: str, language: Language, snapshot: Snapshot, real: samples.FactSets) -> dict[str, Any]:
    spec = CATALOGUE.replies.get(key, _AN_ANSWER)
    if len(source) > LONGEST:
        return {"faults": [_("Keep it under %d characters.") % LONGEST]}
    if not source:
        is_needed = spec is not _AN_ANSWER and DECLARATIONS[language].is_required
        return {"faults": [_("This reply cannot be empty.")] if is_needed else []}
    if faults := mistakes.template_faults(source, spec.facts, spec.required):
        return {"faults": faults, "corrections": mistakes.corrections(source, spec.facts)}
    text = filled(snapshot, source, Phrase(key, samples.invented(key, language) | real), language)
    sparse = filled(snapshot, source, Phrase(key, samples.invented(key, language, sparse=True)), language)
    nothing = _("(This comes out empty, so the shopper would get the starter wording.)")
    return {"faults": [], "text": text or nothing, "sparse": "" if real or sparse == text else sparse or nothing}


def filled(snapshot: Snapshot, source: str, phrase: Phrase, language: Language) -> str:
    """Empty where the reply would fall back."""
    try:
        return snapshot.fill(Text(**{language: source}), phrase, language).text
    except (LiquidError, LookupError, ArithmeticError, ValueError):
        return ""


def outline(source: str) -> SafeString:
    """Wording for a list, with each fact as a named chip, and a mark for each condition."""
    parts: list[str] = []
    for literal, markup in zip(MARKUP.split(source), [*MARKUP.findall(source), ""], strict=True):
        parts.append(escape(literal))
        if markup.startswith("{{"):
            fact = markup.strip("{}- ").partition("|")[0].strip()
            parts.append(format_html('<span class="st-fact">{}</span>', _(CATALOGUE.reply_facts.get(fact, fact))))
        elif markup:
            tag = markup.strip("{%- ")
            mark = "]" if tag.startswith("end") else "|" if tag.startswith("els") else "["
            parts.append(format_html('<span class="st-branch" title="{}">{}</span>', markup, mark))
    return mark_safe("".join(parts))


def editor_context(request: HttpRequest, key: str = "") -> dict[str, Any]:
    """For `studio/_wording.html`."""
    spec = CATALOGUE.replies.get(key, _AN_ANSWER)
    facts = [
        {
            "name": fact,
            "label": _(CATALOGUE.reply_facts[fact]),
            "required": fact in spec.required,
            "optional": fact in samples.OPTIONAL,
        }
        for fact in (*spec.facts, *mistakes.POLICY)
    ]
    is_about_an_order = any(fact.startswith(("order.", "shipment.", "rest.")) for fact in spec.facts)
    may_use_orders = is_about_an_order and request.user.has_perm("orders.view_order")
    return {"key": key, "facts": facts, "orders": _orders_for(key) if may_use_orders else None}


def _orders_for(key: str) -> list[models.Order]:
    orders = models.Order.objects.only("number", "status")
    status = key.removeprefix("status.")
    fitting = orders.filter(status=status) if status in models.STATUSES else orders
    return list(fitting.order_by("-placed_at")[:ORDERS_OFFERED])
