from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from assistant.inbox.models import SavedReply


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
