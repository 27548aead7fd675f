from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.db.models.fields.json import KT
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminTextareaWidget

from assistant.mail import outbox
from assistant.mail.models import Mail
from backoffice.inbox.models import LONGEST_TEXT, SavedReply
from backoffice.language_labels import label_for
from backoffice.read_only_admin import ReadOnlyAdmin
from common.database.transactions import writing
from languages import CODES
from orders.types import reference
from workflows.content import Language, Text

_BOXES = {language: f"text_{language}" for language in CODES}
_BLANKS_HELP = _("{{ name }}, {{ order }} and {{ agent }} are filled in where they are known.")
_LANGUAGES_HELP = _("The shopper's language decides which is offered. One is enough.")


def _label(language: Language) -> StrOrPromise:
    return label_for(language, _("In %(language)s"))


def _box(language: Language) -> forms.CharField:
    help_texts = {CODES[0]: _BLANKS_HELP, CODES[-1]: _LANGUAGES_HELP}
    return forms.CharField(
        label=_label(language),
        help_text=help_texts.get(language, ""),
        required=False,
        max_length=LONGEST_TEXT,
        widget=UnfoldAdminTextareaWidget({"lang": language}),
    )


def _column(language: Language) -> Callable[[SavedReply], str]:
    @admin.display(description=_label(language), ordering=KT(f"text__{language}"))
    def wording(saved: SavedReply) -> str:
        return Text(**saved.text)[language]

    return wording


class SavedReplyForm(forms.ModelForm[SavedReply]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for language, name in _BOXES.items():
            self.initial.setdefault(name, self.instance.text.get(language, ""))

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        text = Text(**{language: self.cleaned_data[name] for language, name in _BOXES.items()})
        if text.is_empty:
            raise forms.ValidationError(_("Write the reply in at least one language."))
        self.instance.text = text.written()
        return self.cleaned_data


# The admin looks for its fields on the class.
SavedReplyForm.declared_fields.update({name: _box(language) for language, name in _BOXES.items()})


@admin.register(SavedReply)
class SavedReplyAdmin(ModelAdmin):  # type: ignore[misc]
    form = SavedReplyForm
    fields = ("title", *_BOXES.values())
    list_display = ("title", *map(_column, CODES))
    search_fields = ("title", *(f"text__{language}" for language in CODES))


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
