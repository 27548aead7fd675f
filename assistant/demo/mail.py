from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from assistant.demo.models import Mail
from common.db import writing


class Backend(BaseEmailBackend):
    """Keeps mail for the demo's mail page. None leaves the machine."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        rows = [Mail(to=", ".join(each.to), subject=str(each.subject), body=str(each.body)) for each in email_messages]
        with writing():
            return len(Mail.objects.bulk_create(rows))
