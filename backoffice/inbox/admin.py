from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from assistant.mail import outbox
from assistant.mail.models import Mail
from backoffice.inbox.models import SavedReply
from backoffice.read_only_admin import ReadOnlyAdmin
from common.database.transactions import writing
from orders.types import reference


class SavedReplyForm(forms.ModelForm[SavedReply]):
    class Meta:
        help_texts = {
            "text_en": _("{{ name }}, {{ order }} and {{ agent }} are filled in where they are known."),
            "text_zh": _("The shopper's language decides which is offered. One of the two is enough."),
        }

    def clean(self) -> dict[str, Any]:
        if not self.errors and not (self.cleaned_data["text_en"] or self.cleaned_data["text_zh"]):
            raise forms.ValidationError(_("Write the reply in at least one language."))
        return self.cleaned_data


@admin.register(SavedReply)
class SavedReplyAdmin(ModelAdmin):  # type: ignore[misc]
    form = SavedReplyForm
    list_display = search_fields = fields = ("title", "text_en", "text_zh")


@admin.register(Mail)
class FailedMailAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "purpose", "to", "reason", "next_step", "chat"]
    list_display_links = None
    list_filter = ["purpose"]
    search_fields = ["to"]
    ordering = ["-created_at"]
    actions = ["send_again", "dismiss"]  # type: ignore[assignment]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Mail]:
        return Mail.objects.exclude(fault="")

    @admin.display(description=_("what went wrong"))
    def reason(self, row: Mail) -> str:
        return gettext(row.fault)  # the worker records it in English

    @admin.display(description=_("status"))
    def next_step(self, row: Mail) -> str:
        return gettext("Given up") if row.failed else gettext("Will be tried again")

    @admin.display(description=_("conversation"))
    def chat(self, row: Mail) -> str:
        if not row.conversation_id:
            return ""
        link = reverse("inbox:conversation", args=[row.conversation_id])
        return format_html('<a class="text-primary-600" href="{}">{}</a>', link, reference(row.conversation_id))

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("assistant.delete_mail")

    @admin.action(description=_("Send again"), permissions=["handle"])
    def send_again(self, request: HttpRequest, chosen: QuerySet[Mail]) -> None:
        ids = list(chosen.values_list("id", flat=True))
        count = sum(map(outbox.send_again, ids))
        if count:
            messages.success(request, gettext("Queued to be sent again: %(count)s.") % {"count": count})
        if count < len(ids):
            messages.warning(request, gettext("Codes, and mail that is still being tried, are not sent again."))

    @admin.action(description=_("Take off the list"), permissions=["handle"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[Mail]) -> None:
        with writing():
            count = chosen.filter(failed=True).delete()[0]
        messages.success(request, gettext("Taken off the list: %(count)s.") % {"count": count})
