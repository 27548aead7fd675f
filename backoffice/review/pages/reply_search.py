"""Who was told this? The conversations that got a reply, met a rule, or were answered by a release."""

from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.catalogue import CATALOGUE
from assistant.conversations.models import StoredTurn
from assistant.pipeline.release import snapshot_of
from backoffice.admin_pages import admin_page, render_page
from backoffice.review import sentences
from backoffice.review.pages.common import id_field, turn_row, turn_rows
from backoffice.spreadsheets import csv_download
from backoffice.studio import labels, usage
from workflows import draft
from workflows.content import Content
from workflows.models import Release


class ToldForm(forms.Form):
    reply = forms.RegexField(r"^(?:(?:faq|intent):)?[\w.]+$", required=False, max_length=100)
    rule = forms.CharField(required=False, max_length=100)
    release = id_field(required=False)
    since = forms.DateField(required=False)
    until = forms.DateField(required=False)

    def turns(self) -> QuerySet[StoredTurn] | None:
        asked = self.cleaned_data if self.is_valid() else {}
        if asked.get("reply") or asked.get("rule"):
            turns = usage.turns_that_used(reply=asked["reply"], rule=asked["rule"])
        elif asked.get("release"):
            turns = StoredTurn.objects.exclude(templates="")
        else:
            return None
        limits = {
            "release": asked["release"],
            "created_at__gte": _moment(asked["since"], time.min),
            "created_at__lte": _moment(asked["until"], time.max),
        }
        return turns.filter(**{name: limit for name, limit in limits.items() if limit})


def _moment(day: date | None, at: time) -> datetime | None:
    """The calendar's first and last days have no moment in some zones."""
    if day is None:
        return None
    return datetime.combine(min(max(day, date(2000, 1, 1)), date(9000, 1, 1)), at, timezone.get_current_timezone())


@admin_page("assistant.view_conversation")
def page(request: HttpRequest) -> HttpResponseBase:
    form = ToldForm(request.GET)
    turns = form.turns()
    context: dict[str, Any] = {"form": form, **_on_offer(draft.live_content(), form.cleaned_data)}
    if turns is not None:
        newest = turns.select_related("conversation").order_by("-id")
        if "csv" in request.GET:
            return csv_download("who-was-told.csv", _header(), _csv_rows(request, newest))
        listed = Paginator(newest, 50).get_page(request.GET.get("page"))
        people = turns.values("conversation_id").distinct().count()
        context |= {"page": listed, "rows": turn_rows(listed), "conversations": people}
    return render_page(request, "review/reply_search.html", _("Who was told this?"), **context)


def _on_offer(live: Content, asked: dict[str, Any]) -> dict[str, Any]:
    """What was asked about is on offer even if the live release no longer has it."""
    release = snapshot_of(live)
    replies = [key for key, spec in CATALOGUE.replies.items() if spec.group not in ("button", "word", "mail")]
    replies += [
        *(f"faq:{key}" for key in live.faqs),
        *(f"intent:{key}" for key in live.intents),
        asked.get("reply", ""),
    ]
    rules = {
        f"{decision}.{rule.id}": labels.rule_sentence(decision, rule, live.policy)
        for decision in CATALOGUE.decisions
        for rule in release.rules(decision)
    }
    if name := asked.get("rule"):
        rules[name] = sentences.rule_words(name, release)
    return {
        "replies": {key: sentences.reply_title(key, live) for key in replies if key},
        "rules": {name: f"{labels.decision_title(name.partition('.')[0])} {text}" for name, text in rules.items()},
        "releases": Release.objects.order_by("-id").values_list("id", "note"),
    }


def _header() -> list[str]:
    who = [_("Customer id"), _("Email"), _("Phone")]
    return [
        _("When"),
        _("Conversation"),
        _("Channel"),
        *who,
        _("Order"),
        _("Release"),
        _("Shopper said"),
        _("Was told"),
    ]


def _csv_rows(request: HttpRequest, turns: QuerySet[StoredTurn]) -> Iterator[list[object]]:
    for turn in turns.iterator(1000):
        row = turn_row(turn)
        conversation = turn.conversation
        link = request.build_absolute_uri(reverse("inbox:conversation", args=[conversation.id]))
        state = conversation.state
        left = next(iter(state.left), state.contact)  # what a guest gave
        email, phone = (left, "") if "@" in left else ("", left)
        who = [conversation.customer_id, conversation.email or email, conversation.phone or phone]
        at = f"{timezone.localtime(turn.created_at):%Y-%m-%d %H:%M:%S}"
        yield [at, link, conversation.channel, *who, row["order"], turn.release, row["asked"], row["told"]]
