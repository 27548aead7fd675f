"""Mail goes out as a job, after the transaction that asked for it has committed. What fails stays for staff to see."""

from datetime import timedelta
from email.utils import format_datetime, parseaddr
from typing import Literal

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone
from django.utils.encoding import punycode
from django.utils.translation import gettext_noop

from assistant.conversations import updates
from assistant.mail.models import Mail
from assistant.signals import mail_ended
from common import jobs
from common.database import transactions
from common.errors import Temporary, Unusable
from common.outside import smtp
from common.text import storable
from workflows.facts import Phrase

KEPT = timedelta(days=30)

type Purpose = Literal["code", "change", "decision", "reply", "alert"]


def queue(purpose: Purpose, to: str, subject: str, body: str, conversation_id: str = "", if_it_fails: str = "") -> None:
    """Does nothing where no mail server is set."""
    if settings.MAIL_CONFIGURED:
        mail = Mail(purpose=purpose, to=to, subject=subject, body=body)
        mail.conversation_id = conversation_id
        mail.if_it_fails = if_it_fails
        mail.save(force_insert=True)
        jobs.enqueue(deliver_code if purpose == "code" else deliver_mail, mail_id=mail.id)


def send_again(mail_id: str) -> bool:
    """Under the same Message-ID. A code is of no use by then."""
    with transactions.writing():
        failed = Mail.objects.filter(id=mail_id, failed=True).exclude(purpose="code")
        if is_queued := bool(failed.update(failed=False, fault="")):
            jobs.enqueue(deliver_mail, mail_id=mail_id)
    return is_queued


def send(mail: Mail) -> None:
    """Here and now. Raises as `smtp.send` does."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {
        "Message-ID": f"<{mail.id}@{punycode(domain)}>",
        "Date": format_datetime(mail.created_at),
        "Auto-Submitted": "auto-generated",
    }
    transactions.give_back_connection()
    smtp.send(EmailMessage(" ".join(mail.subject.split()), mail.body, to=[mail.to], headers=headers))


def _give_up(mail_id: str) -> None:
    if mail := Mail.objects.filter(id=mail_id).first():
        _end(mail_id, mail.fault or gettext_noop("Shopclerk failed while sending it."))


@jobs.handler(queue="mail", attempts=12, give_up=_give_up)
def deliver_mail(mail_id: str) -> None:
    """Tried for some hours, unless it is refused for good."""
    waiting = Mail.objects.filter(id=mail_id, failed=False)
    if (mail := waiting.first()) is None:
        return
    try:
        send(mail)
    except Temporary as fault:
        with transactions.writing():
            waiting.update(fault=storable(str(fault)))
        raise
    except Unusable as fault:
        _end(mail_id, storable(str(fault)))
    else:
        _end(mail_id, "")


@jobs.handler(queue="codes", give_up=_give_up)
def deliver_code(mail_id: str) -> None:
    """The shopper is waiting, so it queues behind no other mail, and a failure is told at once."""
    deliver_mail(mail_id)


def _end(mail_id: str, fault: str) -> None:
    with transactions.writing():
        mail = Mail.objects.select_for_update().filter(id=mail_id, failed=False).first()
        if mail is None:
            return
        mail.fault = fault
        mail_ended.send(None, mail=mail)
        if not fault:
            mail.delete()
            return
        if mail.purpose == "code":
            mail.subject = mail.body = ""
        mail.failed = True
        mail.save()
        if mail.if_it_fails:
            updates.tell(mail.conversation_id, [Phrase(mail.if_it_fails)])


@jobs.periodic(3600)
def forget_old_mail() -> None:
    with transactions.writing():
        Mail.objects.filter(failed=True, created_at__lt=timezone.now() - KEPT).delete()
