from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminColorInputWidget, UnfoldAdminTextareaWidget, UnfoldBooleanWidget

from assistant.channels.widget.models import Widget, new_secret, widgets_by_key


class WidgetForm(forms.ModelForm[Widget]):
    replace_secret = forms.BooleanField(
        label=_("Replace the signing secret"),
        help_text=_("Until your site has the new one, signed-in shoppers are treated as guests."),
        required=False,
        widget=UnfoldBooleanWidget,
    )

    class Meta:
        model = Widget
        fields = ["name", "allowed_origins", "channel", "title", "colour"]
        widgets = {"colour": UnfoldAdminColorInputWidget, "allowed_origins": UnfoldAdminTextareaWidget({"rows": 3})}


def _to_copy(text: str, note: object, *, folded: bool = False) -> str:
    return render_to_string("widget/to_copy.html", {"text": text, "note": note, "folded": folded})


@admin.register(Widget)
class WidgetAdmin(ModelAdmin):  # type: ignore[misc]
    form = WidgetForm
    list_display = ["name", "channel", "allowed_origins"]
    readonly_fields = ["tag_to_paste", "signing_secret"]

    class Media:
        css = {"all": ["widget/admin.css"]}

    def get_fieldsets(self, request: HttpRequest, obj: Widget | None = None) -> list[Any]:
        sets: list[Any] = [
            (None, {"fields": ["name", "allowed_origins", "channel"]}),
            (_("Look"), {"fields": ["title", "colour"]}),
        ]
        if obj:
            # Whoever has the secret can chat as any customer, so looking at the widget is not enough to see it.
            secret = ["signing_secret", "replace_secret"] if self.has_change_permission(request, obj) else []
            sets.insert(0, (_("Put it on your site"), {"fields": ["tag_to_paste", *secret]}))
        return sets

    @admin.display(description=_("tag to paste"))
    def tag_to_paste(self, widget: Widget) -> str:
        return _to_copy(widget.tag, _("Paste it into every page, just before the end of the body."))

    @admin.display(description=_("signing secret"))
    def signing_secret(self, widget: Widget) -> str:
        note = _("Your site's server signs with it who the shopper is. Never put it in a page.")
        return _to_copy(widget.secret, note, folded=True)

    def response_post_save_add(self, request: HttpRequest, obj: Widget) -> HttpResponse:
        """The next step is to copy the tag."""
        return redirect("admin:widget_widget_change", obj.pk)

    def save_model(self, request: HttpRequest, obj: Widget, form: WidgetForm, change: bool) -> None:
        if form.cleaned_data.get("replace_secret"):
            obj.secret = new_secret()
        obj.save()
        widgets_by_key.forget()
