from collections.abc import Sequence
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.dispatch import receiver

from backoffice.privacy.people import Person
from backoffice.privacy.signals import erasing
from common.database.transactions import writing
from demo.models import Mail


class Backend(BaseEmailBackend):
    """Keeps mail for the demo's mail page. None leaves the machine."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        rows = [Mail(to=", ".join(each.to), subject=str(each.subject), body=str(each.body)) for each in email_messages]
        with writing():
            return len(Mail.objects.bulk_create(rows))


@receiver(erasing)
def forget_mail(person: Person, **kwargs: Any) -> None:
    with writing():
        for mail in Mail.objects.all():
            if person.mentions.are_in([mail.to, mail.subject, mail.body]):
                mail.delete()
