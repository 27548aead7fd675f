"""Mail goes out as a job, after the transaction that asked for it has committed."""

import smtplib

from django.conf import settings
from django.core.mail import EmailMessage

from assistant import conversations, jobs
from common import network
from common.errors import Passing, Unavailable
from workflows.facts import Phrase


def queue(to: str, subject: str, body: str) -> None:
    """Tried for some hours. Does nothing where no mail server is set."""
    if settings.MAIL_CONFIGURED:
        jobs.enqueue(send_mail, to=to, subject=subject, body=body)


@jobs.handler(attempts=12, give_up=None)
def send_mail(to: str, subject: str, body: str) -> None:
    message = EmailMessage(" ".join(subject.split()), body, to=[to])

    def attempt(timeout: float) -> None:
        try:
            message.send()
        except (smtplib.SMTPRecipientsRefused, ValueError) as error:
            # The fault is this one address's, and must not open the breaker for everybody.
            raise Undeliverable(type(error).__name__) from None
        except OSError as error:
            raise Passing(type(error).__name__) from None

    network.call("mail", attempt)


class Undeliverable(Exception):
    pass


@jobs.handler(give_up=None)
def send_awaited_mail(to: str, subject: str, body: str, conversation_id: str, if_it_fails: str) -> None:
    """The shopper is waiting for this one, so a failure is told at once rather than tried for hours."""
    try:
        send_mail(to, subject, body)
    except (Unavailable, Undeliverable):
        if if_it_fails:
            conversations.tell(conversation_id, [Phrase(if_it_fails)])
