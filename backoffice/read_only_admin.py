"""What the shop's admin pages share: they only show, and they stay quick on a million rows."""

from collections.abc import Sequence
from typing import Any

from django.contrib.admin import ShowFacets
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from unfold.admin import ModelAdmin
from unfold.paginator import InfinitePaginator

from backoffice.shop.admin_cards import Card
from common.text import clean

_MOST_COUNTED = 5000


class ReadOnlyAdmin(ModelAdmin):  # type: ignore[misc]
    """A row's page is its `cards`. A search tries `indexed_search`, and only then the slower `wider_search`."""

    change_form_template = "shop/cards.html"
    show_full_result_count = False
    show_facets = ShowFacets.NEVER
    list_per_page = 50
    sortable_by: Sequence[str] = ()
    fields: Sequence[str] = ()
    actions = None

    def cards(self, request: HttpRequest, row: Any) -> list[Card]:
        return []

    def indexed_search(self, term: str) -> dict[str, str]:
        """Columns with the value that each may equal."""
        return {}

    def wider_search(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """The rows in whose `search_fields` to look."""
        return rows

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], typed: str) -> tuple[QuerySet[Any], bool]:
        if not (term := clean(typed)[:200]):
            return rows, False
        exact = {column: value for column, value in self.indexed_search(term).items() if value}
        # An exact match shows whatever the filter: with one on, SQLite takes the filter's index and reads most rows.
        if exact and (found := self.get_queryset(request).filter(Q(**exact, _connector=Q.OR))).exists():
            return found.order_by(*rows.query.order_by), False
        within = {f"{column}__icontains": term for column in self.search_fields}
        return self.wider_search(rows).filter(Q(**within, _connector=Q.OR)), False

    def get_paginator(self, request: HttpRequest, rows: QuerySet[Any], per_page: int, *args: Any) -> Any:
        """A short list is counted. A long one gets only "previous" and "next"."""
        is_long = rows.order_by()[_MOST_COUNTED:].exists()
        return InfinitePaginator(rows, per_page) if is_long else Paginator(rows, per_page)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [(None, {"fields": self.fields})]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        context["cards"] = self.cards(request, kwargs["obj"])
        response: HttpResponse = super().render_change_form(request, context, **kwargs)
        return response

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def newest(rows: QuerySet[Any], by: str, count: int) -> QuerySet[Any]:
    """Those of `rows` that are among the newest of their table, which an index on `by` finds."""
    dates = rows.model.objects.filter(**{f"{by}__isnull": False}).order_by(f"-{by}").values_list(by, flat=True)
    return next((rows.filter(**{f"{by}__gte": oldest}) for oldest in dates[count : count + 1]), rows)
