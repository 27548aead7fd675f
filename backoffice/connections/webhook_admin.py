"""Outgoing webhooks, and the log of their deliveries."""

import json
from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from assistant.webhooks import deliveries
from assistant.webhooks.models import TOPICS, Delivery, Webhook
from backoffice.read_only_admin import ReadOnlyAdmin
from backoffice.shop import admin_cards
from common.database.transactions import writing

_MOST_AT_ONCE = 1000


class WebhookForm(forms.ModelForm[Webhook]):
    topics = forms.MultipleChoiceField(
        label=_("Send"), choices=TOPICS, initial=list(TOPICS), widget=UnfoldAdminCheckboxSelectMultipleWidget
    )

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("enabled") and not settings.WEBHOOK_SECRETS:
            raise forms.ValidationError(_("Set SHOPCLERK_OUTGOING_WEBHOOK_SECRET first: every webhook is signed."))


@admin.register(Webhook)
class WebhookAdmin(ModelAdmin):  # type: ignore[misc]
    form = WebhookForm
    fields = ["url", "topics", "enabled"]
    list_display = ["receiver", "sends", "enabled"]
    actions = ["send_a_test"]

    @admin.display(description=_("receiver"))
    def receiver(self, webhook: Webhook) -> str:
        return str(webhook)

    @admin.display(description=_("send"))
    def sends(self, webhook: Webhook) -> str:
        return ", ".join(str(TOPICS[topic]) for topic in webhook.topics)

    @admin.action(description=_("Send a test event"), permissions=["change"])
    def send_a_test(self, request: HttpRequest, chosen: QuerySet[Webhook]) -> None:
        with writing():
            for webhook in chosen:
                deliveries.queue(webhook, "test", {})
        messages.success(request, gettext("The test is queued. Its result will be under “Webhook deliveries”."))

    def save_model(self, *arguments: Any) -> None:
        super().save_model(*arguments)
        deliveries.receivers.forget()

    def get_deleted_objects(
        self, chosen: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Its deliveries go with it, and are too many to list."""
        counts = {str(Delivery._meta.verbose_name_plural): Delivery.objects.filter(webhook__in=chosen).count()}
        return [str(webhook) for webhook in chosen], counts, set(), []


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "event", "webhook", "outcome", "last_result", "next_try_at"]
    list_filter = ["status", "webhook"]
    list_select_related = ["webhook"]
    ordering = ["-created_at"]
    actions = ["send_again"]  # type: ignore[assignment]

    @display(description=_("status"), label={"waiting": "warning", "delivered": "success", "failed": "danger"})  # type: ignore[untyped-decorator]
    def outcome(self, delivery: Delivery) -> tuple[str, str]:
        return delivery.status, delivery.get_status_display()

    @admin.display(description=_("last result"))
    def last_result(self, delivery: Delivery) -> str:
        return _in_words(delivery.tries[-1]["result"]) if delivery.tries else ""

    def has_redeliver_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("connect.change_webhook")

    @admin.action(description=_("Send again"), permissions=["redeliver"])
    def send_again(self, request: HttpRequest, chosen: QuerySet[Delivery]) -> None:
        ids = list(chosen.values_list("id", flat=True)[: _MOST_AT_ONCE + 1])
        if len(ids) > _MOST_AT_ONCE:
            messages.error(request, gettext("Choose at most %(most)s at once.") % {"most": _MOST_AT_ONCE})
            return
        for delivery_id in ids:
            deliveries.redeliver(delivery_id)
        messages.success(request, gettext("Queued to be sent again: %(count)s.") % {"count": len(ids)})

    def cards(self, request: HttpRequest, row: Delivery) -> list[admin_cards.Card]:
        about = {
            "webhook-id": row.id,
            gettext("Event"): row.event,
            gettext("Receiver"): row.webhook,
            gettext("Status"): row.get_status_display(),
            gettext("Next try"): row.next_try_at,
        }
        body = json.dumps(json.loads(row.body), indent=2, ensure_ascii=False)
        tries = [
            {gettext("When"): datetime.fromisoformat(each["at"]), gettext("Result"): _in_words(each["result"])}
            for each in row.tries
        ]
        return [
            admin_cards.facts(gettext("Delivery"), about),
            admin_cards.facts(gettext("Body"), {"JSON": format_html('<pre class="sc-typed">{}</pre>', body)}),
            admin_cards.table(gettext("Tries"), tries),
        ]


def _in_words(result: object) -> str:
    """The worker records a result in English."""
    return gettext(str(result))
