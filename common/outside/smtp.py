"""Handing one mail to a mail server, and saying exactly what became of it."""

import smtplib
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.translation import gettext_noop

from common.errors import Temporary, Unusable

# RFC 5321, 4.5.3.2.6: a server may check a message for this long. Giving up sooner, and trying again, sends it twice.
LONGEST_ANSWER = 600.0
_START_THE_MESSAGE = 354


class _Unanswered(Exception):
    """The server may have the whole message, and did not say whether it took it."""


class _Patient(smtplib.SMTP):
    _has_the_message = False

    def getreply(self) -> tuple[int, bytes]:
        try:
            code, text = super().getreply()
        except smtplib.SMTPServerDisconnected:
            if self._has_the_message:
                self._has_the_message = False
                raise _Unanswered from None
            raise
        self._has_the_message = code == _START_THE_MESSAGE
        if self.sock:
            self.sock.settimeout(LONGEST_ANSWER if self._has_the_message else self.timeout)
        return code, text


class _PatientOverTls(_Patient, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        return _PatientOverTls if self.use_ssl else _Patient


def send(message: EmailMessage) -> None:
    """Raises `Temporary` where it is certain that nothing arrived and another try may work, and else `Unusable`."""
    try:
        message.send()
    except _Unanswered:
        raise Unusable(
            gettext_noop("The mail server did not say whether it took the mail. It may have arrived.")
        ) from None
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(*next(iter(error.recipients.values()))) from None
    except smtplib.SMTPResponseException as error:
        raise _refusal(error.smtp_code, error.smtp_error) from None
    except OSError as error:
        raise Temporary(type(error).__name__) from None
    except ValueError:  # last, since a bad certificate is one too
        raise Unusable(gettext_noop("That is not an email address.")) from None


def _refusal(code: int, answer: bytes | str) -> Temporary | Unusable:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    fault = f"{code} {' '.join(text.split())}"[:300]
    return Unusable(fault) if code >= 500 else Temporary(fault)
