"""The list of all conversations, which is also where every figure leads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from assistant.conversations.models import Conversation, StoredTurn
from assistant.tickets.models import Ticket
from backoffice.admin_pages import admin_page, render_page
from backoffice.insights import figures
from backoffice.insights.models import Share, Summary
from backoffice.insights.selection import SelectionForm
from backoffice.spreadsheets import csv_download
from common.text import clean
from orders.lookup_keys import number_key
from orders.models import Order
from orders.types import reference

PAGE = 50
MOST_EXPORTED = 50_000
_EXPORT_PAGE = 1000


class ListForm(SelectionForm):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": _("Reference, customer, order or words")}),
    )
    figure = forms.RegexField(r"^[a-z_]+(:[\w./-]+)?$", required=False, max_length=120, widget=forms.HiddenInput)
    before = forms.SlugField(required=False, max_length=32)

    def clean_figure(self) -> str:
        figure: str = self.cleaned_data["figure"]
        if figure and figure.partition(":")[0] not in figures.FAMILIES:
            raise forms.ValidationError(_("There is no such figure."))
        return figure


@dataclass(frozen=True)
class Row:
    id: str
    started_at: datetime
    shopper: str
    channel: str
    opening: str
    messages: int
    intents: str
    order: str
    outcome: str

    @property
    def reference(self) -> str:
        return reference(self.id)

    @property
    def outcome_title(self) -> str:
        return str(figures.OUTCOMES[self.outcome])


@admin_page("assistant.view_conversation")
def conversations(request: HttpRequest) -> HttpResponseBase:
    form = ListForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        asked = form.cleaned_data
        found = _searched(_selected(asked["figure"], asked["since"], asked["until"], asked["release"]), asked["q"])
        count = found.count()
        if "csv" in request.GET and count <= MOST_EXPORTED:
            return _export(found)
        rows = _page(found, asked["before"], PAGE + 1)
        context |= {
            "rows": rows[:PAGE],
            "count": count,
            "older": rows[PAGE - 1].id if len(rows) > PAGE else "",
            "figure": asked["figure"] and figures.title(asked["figure"]),
            "most_exported": MOST_EXPORTED,
        }
    return render_page(request, "insights/conversations.html", _("Conversations"), **context)


def _selected(figure: str, since: date | None, until: date | None, release: int | None) -> QuerySet[Conversation]:
    found = Conversation.objects.all()
    if not figure and not release:  # without the shares, so that the newest are there before they are counted
        found = found.filter(created_at__gte=_start_of(since)) if since else found
        return found.filter(created_at__lt=_start_of(until + timedelta(days=1))) if until else found
    shares = Share.objects.filter(day__range=(since or date.min, until or date.max))
    if release:
        shares = shares.filter(release=release)
    if figure:
        shares = shares.filter(Q(figures__contains=f'"{figure}"') | Q(figures__contains=f'"{figure}:'))
    return found.filter(id__in=shares.values("conversation"))


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())


def _searched(found: QuerySet[Conversation], typed: str) -> QuerySet[Conversation]:
    """A customer or an order is found by an index. Only what is neither is looked for in every message."""
    if not (term := clean(typed)):
        return found
    owners = [f"{kind}:{name}" for kind in ("customer", "email", "phone") for name in (term, term.lower())]
    orders = Order.objects.filter(number_key=number_key(term))
    numbers = [term, f"#{term}", *orders.values_list("number", flat=True)]
    buyers = Order.objects.filter(email_key=term.lower()).exclude(customer_id="").values_list("customer_id", flat=True)
    owners += [f"customer:{customer_id}" for customer_id in set(buyers)]
    about = Summary.objects.filter(order__in=numbers).values("conversation")
    if (exact := found.filter(Q(id=term) | Q(owner__in=owners) | Q(id__in=about))).exists():
        return exact
    matches = Q(Exists(StoredTurn.objects.filter(conversation=OuterRef("pk"), text__icontains=term)))
    if len(term) == len(reference("0" * 32)):
        tickets = Ticket.objects.filter(id__endswith=term.lower())
        matches |= Q(id__endswith=term.lower()) | Q(id__in=tickets.values("conversation"))
    return found.filter(matches)


def _page(found: QuerySet[Conversation], before: str, size: int) -> list[Row]:
    """Ids are in order of time, so a page is found as quickly at the far end as at the near one."""
    if before:
        found = found.filter(id__lt=before)
    ids = list(found.order_by("-id").values_list("id", flat=True)[:size])
    said = StoredTurn.objects.filter(conversation=OuterRef("pk"), kind="shopper")
    rows = Conversation.objects.filter(id__in=ids).annotate(
        opening=Subquery(said.order_by("position").values("text")[:1]),
        messages=Subquery(said.values("conversation").annotate(count=Count("id")).values("count")),
    )
    return [_row(row) for row in rows.select_related("summary").defer("state_document").order_by("-id")]


def _row(conversation: Any) -> Row:
    summary = getattr(conversation, "summary", None) or Summary(outcome="open")
    return Row(
        id=conversation.id,
        started_at=timezone.localtime(conversation.created_at),
        shopper=conversation.email or conversation.customer_id or conversation.phone,
        channel=conversation.channel,
        opening=conversation.opening or "",
        messages=conversation.messages or 0,
        intents=", ".join(map(figures.intent_title, summary.intents.split())),
        order=summary.order,
        outcome=summary.outcome,
    )


def _export(found: QuerySet[Conversation]) -> HttpResponseBase:
    def lines() -> Iterator[Sequence[object]]:
        before = ""
        while rows := _page(found, before, _EXPORT_PAGE):
            before = rows[-1].id
            for row in rows:
                who = (row.id, row.started_at.isoformat(timespec="seconds"), row.shopper, row.channel)
                yield *who, row.opening, row.messages, row.intents, row.order, row.outcome_title

    header = [gettext("Id"), gettext("Started"), gettext("Shopper"), gettext("Channel"), gettext("First message")]
    header += [gettext("Messages"), gettext("Intents"), gettext("Order"), gettext("Outcome")]
    return csv_download("conversations.csv", header, lines())
