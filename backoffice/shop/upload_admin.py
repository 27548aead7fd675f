"""The upload page, the list of past imports, and the remembered column mappings."""

from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from backoffice.admin_pages import posted, render_page
from backoffice.read_only_admin import ReadOnlyAdmin
from backoffice.shop import admin_cards as show
from backoffice.shop import upload_preview
from backoffice.shop.admin_cards import Card
from backoffice.shop.upload_forms import ReadingForm, UploadForm
from common.database.transactions import writing
from orders import models
from orders.sources.files import uploads
from orders.sources.files.fields import FIELDS, Kind
from orders.sources.files.mappings import Choices
from orders.sources.files.outages import OUTAGES, Stopped
from orders.sources.source import chosen_owner

_STATE_COLOURS = {"waiting": None, "running": "info", "done": "success", "failed": "danger"}


@admin.register(models.Upload)
class UploadAdmin(ReadOnlyAdmin):
    list_display = ["files", "kind", "progress", "result", "by", "uploaded"]
    ordering = ["-created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("orders.add_upload")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        uploads.tidy()
        return super().changelist_view(request, extra_context)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if not form.is_valid():
            return self._page(request, "shop/upload.html", gettext("Import a file"), form=form)
        given = form.cleaned_data
        try:
            upload = uploads.receive(given["kind"], given["chosen"], request.user.get_username())
        except OUTAGES as error:
            return _stopped(request, Stopped(error))
        return redirect("admin:orders_upload_change", upload.id)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (self.has_view_permission(request) or self.has_add_permission(request)):
            raise PermissionDenied
        uploads.tidy()
        if (upload := self.get_object(request, object_id)) is None:
            raise Http404
        uploads.notice_stop(upload)
        if upload.state in ("running", "done") or not uploads.has_files(upload) or not self.has_add_permission(request):
            return self._page(request, "shop/upload_result.html", str(upload), upload=upload, original=upload)
        try:
            return self._review(request, upload)
        except Stopped as stop:
            return _stopped(request, stop)
        except OUTAGES as error:  # before the import began, and perhaps after an earlier try that got further
            if upload.state == "failed" and request.method == "GET":
                return self._page(request, "shop/upload_result.html", str(upload), upload=upload, original=upload)
            return _stopped(request, Stopped(error))

    def _review(self, request: HttpRequest, upload: models.Upload) -> HttpResponse:
        preview = uploads.preview(upload)
        form = ReadingForm(posted(request), upload, preview)
        if form.is_valid():
            upload.options = form.options().model_dump(mode="json")
            with writing():
                idle = models.Upload.objects.filter(id=upload.id, state__in=["waiting", "failed"])
                idle.update(options=upload.options, state="waiting", report=[])
            if "import" in request.POST:
                uploads.start(upload)
            return redirect(request.path)
        cards = upload_preview.order_cards if upload.kind == "orders" else upload_preview.product_cards
        return self._page(
            request,
            "shop/upload_review.html",
            str(upload),
            original=upload,
            form=form,
            layouts=preview.layouts,
            faults=upload.report or preview.faults,
            remarks=preview.remarks,
            cards=cards(preview.records),
        )

    def _page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        return render_page(request, template, title, opts=self.opts, **context)

    @admin.display(description=_("files"))
    def files(self, row: models.Upload) -> str:
        return str(row)

    @display(description=_("state"), label=_STATE_COLOURS)  # type: ignore[untyped-decorator]
    def progress(self, row: models.Upload) -> tuple[str, str]:
        return row.state, row.get_state_display()

    @admin.display(description=_("result"))
    def result(self, row: models.Upload) -> str:
        return str(row.report[0]) if row.report else ""

    @admin.display(description=_("uploaded"))
    def uploaded(self, row: models.Upload) -> str:
        return show.when(row.created_at)


def _stopped(request: HttpRequest, stop: Stopped) -> HttpResponse:
    page = render_to_string("shop/upload_stopped.html", {"report": str(stop), "address": request.path})
    return HttpResponse(page, status=503)


@admin.register(models.ColumnMapping)
class ColumnMappingAdmin(ReadOnlyAdmin):
    """A mapping is changed where it is used, on the upload page."""

    list_display = ["name", "kind", "saved_at"]
    ordering = ["-saved_at"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("orders.delete_columnmapping")

    def cards(self, request: HttpRequest, row: models.ColumnMapping) -> list[Card]:
        choices = Choices.model_validate(row.choices)
        fields = FIELDS[cast(Kind, row.kind)]
        columns = {header: fields[name].label for header, name in choices.columns.items()}
        statuses = {word: models.STATUSES.get(status, _("Not imported")) for word, status in choices.statuses.items()}
        spelling = {
            gettext("Currency"): choices.currency,
            gettext("Dates"): choices.date_order,
            gettext("Decimal mark"): choices.decimal_mark,
            gettext("Time zone"): choices.zone,
            gettext("Encoding"): choices.encoding,
            gettext("New orders"): models.SOURCES.get(chosen_owner(choices.own) or ""),
        }
        titled = {gettext("Columns"): columns, gettext("Statuses"): statuses, gettext("Settings"): spelling}
        return [show.facts(title, values) for title, values in titled.items()]  # type: ignore[arg-type]
