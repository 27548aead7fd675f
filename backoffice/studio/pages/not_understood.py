"""What was not understood, and which button the shopper then chose. One click makes a message an example."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.db.models.fields.json import KT
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from assistant.catalogue import CATALOGUE
from assistant.conversations.models import StoredTurn
from assistant.understanding.masking import mask
from backoffice.studio import usage
from backoffice.studio.frame import show, studio_page
from backoffice.studio.labels import in_admin_language, intent_title
from backoffice.studio.models import HandledMessage
from common.database.transactions import writing
from common.text import fold
from workflows import draft
from workflows.content import Content
from workflows.draft import Place

LOOKED_AT = 1000
ON_A_PAGE = 30
LONGEST_EXAMPLE = 400


@dataclass
class Miss:
    """Messages with the same wording, once personal details are out."""

    text: str
    digest: str
    last_at: datetime
    conversation_id: str
    times: int = 0
    chosen: Counter[str] = field(default_factory=Counter)


def as_example(text: str) -> str:
    return " ".join(mask(text).split())[:LONGEST_EXAMPLE]


def misses(content: Content) -> list[Miss]:
    """The commonest first. An answer to a question such as "which size?" is no request, and is left out."""
    later = StoredTurn.objects.filter(
        conversation=OuterRef("conversation"), last_id__gt=OuterRef("last_id"), kind="shopper"
    )
    chose = later.order_by("last_id").annotate(chose=KT("trace__chose")).values("chose")[:1]
    unclear = usage.lately().filter(event="unclear", asking_for="intent").annotate(chose=Subquery(chose))
    found: dict[str, Miss] = {}
    rows = unclear.order_by("-created_at").values_list("text", "created_at", "conversation_id", "chose")[:LOOKED_AT]
    for typed, at, conversation_id, chosen in rows:
        text = as_example(typed)
        miss = found.setdefault(fold(text), Miss(text, _digest(text), at, conversation_id))
        miss.times += 1
        miss.chosen.update([chosen] if chosen else [])
    taught = [*content.examples.values(), *(faq.questions for faq in content.faqs.values())]
    known = {"", *(fold(example) for examples in taught for example in examples)}
    handled = HandledMessage.objects.in_bulk([miss.digest for miss in found.values()])
    waiting = [miss for folded, miss in found.items() if folded not in known and miss.digest not in handled]
    return sorted(waiting, key=lambda miss: (-miss.times, not miss.chosen))


@studio_page
def queue(request: HttpRequest) -> HttpResponse:
    content = draft.content()
    if request.method == "POST":
        _handle(request, content)
        return redirect(request.get_full_path())
    page = Paginator(misses(content), ON_A_PAGE).get_page(request.GET.get("page"))
    rows = [
        (miss, [(intent, intent_title(intent, content), times) for intent, times in miss.chosen.most_common()])
        for miss in page
    ]
    return show(
        request,
        "not_understood",
        _("Not understood"),
        page=page,
        rows=rows,
        targets=_targets(content),
        days=usage.LATELY_DAYS,
    )


def _targets(content: Content) -> dict[str, dict[str, str]]:
    return {
        _("Intents"): {key: intent_title(key, content) for key in (*CATALOGUE.intents, *content.intents)},
        _("FAQ"): {f"faq:{key}": in_admin_language(faq.title) for key, faq in content.faqs.items()},
    }


def _handle(request: HttpRequest, content: Content) -> None:
    text = as_example(request.POST.get("text", "")[:4000])
    digest = request.POST.get("digest", "")
    target = request.POST.get("target", "")
    title = next((titles[target] for titles in _targets(content).values() if target in titles), None)
    if "dismiss" not in request.POST:
        if not text or title is None:
            messages.error(request, _("Choose what the message means, and leave some words in it."))
            return
        draft.revise(request.user.get_username(), lambda current: _with_example(current, target, text))
        messages.success(
            request, _("“%(text)s” is now an example of “%(title)s” in the draft.") % {"text": text, "title": title}
        )
    # An example that is taken as it stands leaves the queue by being known, and comes back if the draft drops it.
    if re.fullmatch("[0-9a-f]{64}", digest) and ("dismiss" in request.POST or digest != _digest(text)):
        with writing():
            HandledMessage.objects.bulk_create([HandledMessage(digest)], ignore_conflicts=True)


def _with_example(content: Content, target: str, text: str) -> dict[Place, Any]:
    if faq := content.faqs.get(key := target.partition(":")[2]):
        return {("faqs", key): faq.model_dump() | {"questions": list(dict.fromkeys([*faq.questions, text]))}}
    if target not in (*CATALOGUE.intents, *content.intents):
        return {}
    return {("examples", target): list(dict.fromkeys([*content.examples.get(target, []), text]))}


def _digest(text: str) -> str:
    return hashlib.sha256(fold(text).encode()).hexdigest()
