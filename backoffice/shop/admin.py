"""Orders, customers, products and the log of changes. Beyond stock and notes, all is the shop's to say."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display
from unfold.widgets import UnfoldAdminIntegerFieldWidget

from backoffice.read_only_admin import ReadOnlyAdmin, newest
from backoffice.shop import admin_cards as show
from backoffice.shop import log_labels, upload_admin  # noqa: F401  Django looks only here for the lists to register
from backoffice.shop.admin_cards import Card
from orders import models, notes, queries
from orders.access import Shopper, access
from orders.lookup_keys import email_key, number_key, phone_key
from orders.sources.incoming import StockLevel
from orders.sources.storing import correct_stock

_NEWEST_SEARCHED = 50_000
_STATUS_COLOURS = {
    "unpaid": "warning",
    "on_hold": "warning",
    "paid": "info",
    "packing": "info",
    "partly_shipped": "primary",
    "shipped": "primary",
    "delivered": "success",
    "cancelled": None,  # unfold shows the bare key of a status that is not listed
    "refunded": None,
}
ACTIONS = {
    "confirmed": _("Confirmed"),
    "tracking_added": _("Tracking added"),
    "made": _("Made by the order service"),
    "refused": _("Refused by the order service"),
    "not_sent": _("Not sent to the order service"),
    "outcome_unknown": _("Sent, and the outcome is unknown"),
    "overtaken": _("Overtaken by shipping"),
    **models.REQUEST_STATUSES,
}


class NoteFilter(admin.SimpleListFilter):
    title = _("note")
    parameter_name = "note"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("shown", _("Note that the shopper sees")), ("hidden", _("Hidden note"))]

    def queryset(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
        conditions = {"shown": notes.HAS_SHOWN_NOTE, "hidden": notes.HAS_HIDDEN_NOTE}
        condition = conditions.get(self.value() or "")
        return rows.filter(condition) if condition else rows


@admin.register(models.Order)
class OrderAdmin(ReadOnlyAdmin):
    change_form_template = "shop/order.html"
    actions = ["remove_notes", "show_hidden_notes"]  # type: ignore[assignment]
    list_display = ["number", "state", "placed", "buyer", "contents", "total", "source"]
    list_filter = ["status", NoteFilter]
    ordering = ["-placed_at"]
    sortable_by = ["number", "placed"]
    search_fields = ["document"]
    search_help_text = _("Number, email, phone, or any text of a recent order")

    def indexed_search(self, term: str) -> dict[str, str]:
        contacts = {"email_key": email_key(term), "phone_key": _typed_phone(term)}
        return {"number_key": number_key(term), "customer_id": term, **contacts}

    def wider_search(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return newest(rows, "placed_at", _NEWEST_SEARCHED)

    def cards(self, request: HttpRequest, row: models.Order) -> list[Card]:
        return show.order_cards(row)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        context["may_edit_notes"] = self.has_notes_permission(request)
        return super().render_change_form(request, context, **kwargs)

    def has_notes_permission(self, request: HttpRequest) -> bool:
        """Whoever may import a note may also take it back."""
        return _may(request, "change_order") or _may(request, "add_upload")

    @admin.action(description=_("Remove the note"), permissions=["notes"])
    def remove_notes(self, request: HttpRequest, chosen: QuerySet[models.Order]) -> HttpResponse | None:
        messages.success(request, gettext("Notes removed: %(count)d.") % {"count": notes.remove(chosen)})
        return _back_to_the_order(request)

    @admin.action(description=_("Show the hidden note to the shopper"), permissions=["notes"])
    def show_hidden_notes(self, request: HttpRequest, chosen: QuerySet[models.Order]) -> HttpResponse | None:
        messages.success(request, gettext("Notes now shown: %(count)d.") % {"count": notes.show_hidden(chosen)})
        return _back_to_the_order(request)

    @display(description=_("status"), label=_STATUS_COLOURS)  # type: ignore[untyped-decorator]
    def state(self, row: models.Order) -> tuple[str, str]:
        return row.status, row.get_status_display()

    @admin.display(description=_("placed"), ordering="placed_at")
    def placed(self, row: models.Order) -> str:
        return show.when(row.data.placed_at)

    @admin.display(description=_("customer"))
    def buyer(self, row: models.Order) -> str:
        return show.buyer(row.data)

    @admin.display(description=_("items"))
    def contents(self, row: models.Order) -> str:
        return Truncator(show.contents(row.data)).chars(50)

    @admin.display(description=_("total"))
    def total(self, row: models.Order) -> str:
        return show.money(row.data.total, row.data.currency)


def _back_to_the_order(request: HttpRequest) -> HttpResponse | None:
    """For the buttons on an order's page. The list's own form has an `index`, and stays on the list."""
    if "index" in request.POST:
        return None
    return redirect("admin:orders_order_change", request.POST["_selected_action"])


def _typed_phone(term: str) -> str:
    """An order number or an email may end in seven digits too."""
    return phone_key(term) if len(number_key(term)) <= 15 and number_key(term).isdigit() else ""


@admin.register(models.Customer)
class CustomerAdmin(ReadOnlyAdmin):
    list_display = ["who", "email", "phone", "shop_id", "last_order"]
    ordering = ["-ordered_at"]
    search_fields = ["name", "email", "phone", "shop_id"]
    search_help_text = _("Id, email, phone, or a recent customer's name")

    def indexed_search(self, term: str) -> dict[str, str]:
        return {"key": f"id:{term}", "email_key": email_key(term), "phone_key": _typed_phone(term)}

    def wider_search(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return newest(rows, "ordered_at", _NEWEST_SEARCHED)

    def cards(self, request: HttpRequest, row: models.Customer) -> list[Card]:
        known = {
            gettext("Name"): row.name,
            gettext("Customer id"): row.shop_id,
            gettext("Email"): row.email,
            gettext("Phone"): row.phone,
            gettext("Tags"): ", ".join(row.tags),
        }
        shopper = Shopper(row.shop_id, row.email, row.phone)
        orders = queries.rows_of(shopper).order_by("-placed_at")[:100] if _may(request, "view_order") else []
        lines = (
            show.order_line(order.data) | {gettext("Number"): show.link("order", order.pk, order.number)}
            for order in orders
            if access(shopper, order.data)
        )
        return [show.facts(gettext("Customer"), known), show.table(gettext("Latest orders"), lines)]

    @admin.display(description=_("customer"))
    def who(self, row: models.Customer) -> str:
        return str(row)

    @admin.display(description=_("last order"))
    def last_order(self, row: models.Customer) -> str:
        return show.when(row.ordered_at)


class StockForm(forms.ModelForm[models.Product]):
    stock = forms.IntegerField(
        label=_("Stock"),
        help_text=_("Leave it empty where it is not known. The next import or push replaces it."),
        required=False,
        min_value=-999_999_999,
        max_value=999_999_999,
        show_hidden_initial=True,  # so that a page left open does not write an old count back
        widget=UnfoldAdminIntegerFieldWidget,
    )


@admin.register(models.Product)
class ProductAdmin(ReadOnlyAdmin):
    form = StockForm
    fields = ["stock"]
    list_display = ["sku", "name", "options", "price", "stock"]
    list_editable = ["stock"]
    ordering = ["family", "id"]
    sortable_by = ["sku", "name", "stock"]
    search_fields = ["sku", "name", "family"]
    search_help_text = _("SKU or name")

    def indexed_search(self, term: str) -> dict[str, str]:
        return {"sku": term, "family": term}

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _may(request, "change_product")

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=StockForm, **kwargs)

    def save_model(self, request: HttpRequest, obj: models.Product, form: StockForm, change: bool) -> None:
        if form.has_changed():
            correct_stock([StockLevel(sku=obj.sku, stock=form.cleaned_data["stock"])])

    def cards(self, request: HttpRequest, row: models.Product) -> list[Card]:
        product = row.data
        more = {
            gettext("Description"): product.description,
            gettext("Link"): product.url,
            gettext("Image link"): product.image_url,
            gettext("Tags"): ", ".join(product.tags),
            gettext("As of"): show.when(product.as_of),
        }
        variants = (
            show.product_line(other.data) | {gettext("SKU"): show.link("product", other.pk, other.sku)}
            for other in models.Product.objects.filter(family=row.family).exclude(pk=row.pk).order_by("id")[:200]
        )
        about = show.facts(gettext("Product"), show.product_line(product) | more)
        return [about, show.table(gettext("Other variants"), variants)]

    @admin.display(description=_("options"))
    def options(self, row: models.Product) -> str:
        return show.options(row.data.options)

    @admin.display(description=_("price"))
    def price(self, row: models.Product) -> str:
        return show.money(row.data.price, row.data.currency)


@admin.register(models.LogEntry)
class LogEntryAdmin(ReadOnlyAdmin):
    list_display = ["when", "order", "request", "kind", "step", "by"]
    list_select_related = ["request__order"]
    ordering = ["-id"]
    search_fields = ["request__id", "actor", "asked_by"]
    search_help_text = _("Order number, request, or who did it")

    def indexed_search(self, term: str) -> dict[str, str]:
        return {"request__order__number_key": number_key(term)}

    def cards(self, request: HttpRequest, row: models.LogEntry) -> list[Card]:
        step = {
            gettext("When"): self.when(row),
            gettext("Order"): self.order(row),
            gettext("Request"): show.link("request", row.request_id, f"{self.kind(row)} {row.request}"),
            gettext("Step"): self.step(row),
            gettext("By"): self.by(row),
            gettext("Asked by"): log_labels.actor(row.asked_by),
            gettext("What was shown"): row.shown,
            gettext("Rule"): log_labels.rule(row.rule),
            gettext("Release"): row.release,
            gettext("Note"): log_labels.note(row.note, row.actor),
        }
        return [show.facts(gettext("Step"), step), show.differences(row.before, row.after)]

    @admin.display(description=_("when"))
    def when(self, row: models.LogEntry) -> str:
        return show.when(row.at)

    @admin.display(description=_("order"))
    def order(self, row: models.LogEntry) -> str:
        return show.link("order", row.request.order_id, row.request.order.number)

    @admin.display(description=_("kind"))
    def kind(self, row: models.LogEntry) -> str:
        return row.request.get_kind_display()

    @admin.display(description=_("step"))
    def step(self, row: models.LogEntry) -> str:
        return str(ACTIONS.get(row.action, row.action))

    @admin.display(description=_("by"), ordering="actor")
    def by(self, row: models.LogEntry) -> str:
        return log_labels.actor(row.actor)


def _may(request: HttpRequest, permission: str) -> bool:
    return request.user.has_perm(f"orders.{permission}")
