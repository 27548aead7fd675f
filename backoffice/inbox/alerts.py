"""Mail to staff about what waits for them: at most one a minute, with each wait named once."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assistant.mail import outbox
from assistant.tickets import hours
from assistant.tickets.models import Ticket
from backoffice.inbox import waiting
from backoffice.inbox.models import CallBack, Handling
from common import jobs
from common.database.transactions import writing
from orders.actions import SENDING_ACTIONS
from orders.signals import request_changed
from orders.types import Request

MOST_IN_A_MAIL = 100  # of each kind; the rest come in the next
_NOT_BY_STAFF = ("confirmed", *SENDING_ACTIONS.values())


@receiver(request_changed)
def _note_what_staff_must_hear(request: Request, action: str, **kwargs: Any) -> None:
    if action == "overtaken":
        Handling.objects.update_or_create(request_id=request.id, defaults={"overtaken": True, "mail_due": True})
    elif action in _NOT_BY_STAFF and request.is_open and not request.is_being_sent:
        Handling.objects.update_or_create(request_id=request.id, defaults={"mail_due": True})
    elif not request.is_open:
        Handling.objects.filter(request_id=request.id).update(overtaken=False, mail_due=False)
    elif action == "approved":
        Handling.objects.filter(request_id=request.id, overtaken=False).update(mail_due=False)


def recipients() -> list[str]:
    if chosen := hours.desk().mail_to:
        return list(chosen)
    agents = User.objects.with_perm("assistant.change_ticket", backend="django.contrib.auth.backends.ModelBackend")
    return sorted(set(agents.filter(is_staff=True).exclude(email="").values_list("email", flat=True)))


@jobs.periodic(60)
def mail_staff() -> None:
    if not settings.MAIL_CONFIGURED or not (addresses := recipients()):
        return
    with writing(), translation.override(hours.desk().mail_language):
        if lines := [*_requests(), *_tickets(), *_call_backs()]:
            subject = ngettext("%(count)s thing waits for you", "%(count)s things wait for you", len(lines))
            for address in addresses:
                outbox.queue("alert", address, f"Shopclerk: {subject % {'count': len(lines)}}", "\n\n".join(lines))


def _claim(rows: QuerySet[Any], **mark: bool) -> list[Any]:
    claimed = list(rows.select_for_update(skip_locked=True, of=["self"])[:MOST_IN_A_MAIL])
    rows.model.objects.filter(pk__in=[row.pk for row in claimed]).update(**mark)
    return claimed


def _line(page: str, key: str, *words: object) -> str:
    """It holds nothing that a shopper typed."""
    return f"{' · '.join(str(each) for each in words if each)}\n{settings.PUBLIC_URL}{reverse(page, args=[key])}"


def _requests() -> list[str]:
    due = Handling.objects.filter(mail_due=True).select_related("request__order").order_by("-overtaken")
    return [
        _line(
            "inbox:request",
            each.request.id,
            each.overtaken and _("Shipped without the change"),
            each.request.get_kind_display(),
            each.request.order.number,
            each.request.get_status_display(),
        )
        for each in _claim(due, mail_due=False)
    ]


def _tickets() -> list[str]:
    unmailed = waiting.with_wait(Ticket.objects.filter(status__in=waiting.OPEN, staff_mailed=False))
    due = unmailed.filter(Q(status="waiting") | Q(waits_since__lte=timezone.now() - waiting.PATIENCE))
    return [
        _line(
            "inbox:conversation",
            ticket.conversation_id,
            ticket.urgent and _("Urgent"),
            ticket.get_reason_display(),
            ticket,
            ticket.assignee_name and _("Waits for an answer from %(name)s") % {"name": ticket.assignee_name},
        )
        for ticket in _claim(due.order_by("-urgent", "created_at"), staff_mailed=True)
    ]


def _call_backs() -> list[str]:
    due = _claim(CallBack.objects.filter(staff_mailed=False), staff_mailed=True)
    return [_line("inbox:conversation", each.conversation_id, _("Call back")) for each in due]
