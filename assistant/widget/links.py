"""Links that open one conversation on a page of its own, for mail."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse

from assistant.models import Conversation

LIFETIME = timedelta(days=7)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="widget link", sep=".")


def link_back(conversation: Conversation) -> str:
    """The token follows a #, which browsers send to no server, so it reaches no log."""
    return f"{settings.PUBLIC_URL}{reverse('widget:page')}#{_signer().sign(conversation.id)}"


def linked_conversation_id(token: str) -> str:
    """Raises `BadSignature`."""
    return _signer().unsign(token, max_age=LIFETIME)
