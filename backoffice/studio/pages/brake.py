"""The brake. It is no part of a release, so it acts at once."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.dialogue.registry import all_flows
from assistant.pipeline import release
from backoffice.admin_pages import admin_page, posted
from backoffice.studio.fields import Boxes
from backoffice.studio.frame import show
from backoffice.studio.labels import intent_title
from backoffice.studio.merging import MergingForm, NotSaved, Values
from common.database.transactions import writing
from workflows import draft
from workflows.content import Text
from workflows.models import MODES, Live

CHANGES_SHOWN = 8
_NOTICE = Boxes("notice", gettext_lazy("Notice in %(language)s"), rows=2, max_length=500)


class BrakeForm(MergingForm):
    mode = forms.ChoiceField(label=gettext_lazy("How much the assistant does"), choices=MODES, widget=forms.RadioSelect)
    flows_off = forms.MultipleChoiceField(
        label=gettext_lazy("Flows that go straight to staff"), required=False, widget=forms.CheckboxSelectMultiple
    )
    widget_share = forms.IntegerField(
        label=gettext_lazy("Share of visitors who see the widget (%)"),
        min_value=0,
        max_value=100,
        help_text=gettext_lazy("Start small, and raise it as you come to trust the answers."),
    )
    notice_until = forms.DateField(
        label=gettext_lazy("Last day of the notice"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=gettext_lazy("Leave empty to keep it until you remove it."),
    )

    def __init__(self, data: QueryDict | None, live: Live) -> None:
        super().__init__(data, self.read(live))
        self.add_boxes("notice", _NOTICE.fields())
        content = draft.live_content()
        flows = dict.fromkeys([*(flow for flow in all_flows() if flow != "human"), *content.intents, *live.flows_off])
        field: Any = self.fields["flows_off"]
        field.choices = [(flow, intent_title(flow, content)) for flow in flows]

    def clean_flows_off(self) -> list[str]:
        return sorted(self.cleaned_data["flows_off"])

    def clean_notice_until(self) -> Any:
        day = self.cleaned_data["notice_until"]
        if day and day != self.initial["notice_until"] and day < timezone.localdate():
            raise forms.ValidationError(_("That day has passed, so nobody would see the notice."))
        return day

    def read(self, live: Live) -> Values:
        return {
            "mode": live.mode,
            "flows_off": sorted(live.flows_off),
            "widget_share": live.widget_share,
            **_NOTICE.values(Text(**live.notice)),
            "notice_until": live.notice_until,
        }

    def apply(self, user_id: Any) -> None:
        """Raises `NotSaved`."""
        with writing():
            live = Live.objects.select_for_update().get()
            stored = self.read(live)
            values = self.merged(stored)
            changed = {name: value for name, value in values.items() if value != stored[name]}
            if changed:
                columns = {name: value for name, value in changed.items() if name in self.base_fields}
                Live.objects.update(notice=_NOTICE.text(values).written(), **columns)
                LogEntry.objects.log_actions(user_id, [live], CHANGE, self._described(changed))
        release.live.forget()

    def _described(self, changed: Values) -> str:
        lines = [f"{self.fields[name].label}: {self.in_words(name, value) or '–'}" for name, value in changed.items()]
        return "; ".join(lines)


@admin_page("workflows.view_live", to_post="workflows.change_live")
def brake(request: HttpRequest) -> HttpResponse:
    form = BrakeForm(posted(request), Live.objects.get())
    if form.is_valid():
        with suppress(NotSaved):
            form.apply(request.user.pk)
            messages.success(request, _("Done. This holds from the next message on."))
            return redirect(request.path)
    log = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Live)).select_related("user")
    return show(request, "brake", _("Brake"), form=form, log=log[:CHANGES_SHOWN], today=timezone.localdate())
