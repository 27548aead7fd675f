"""Links that open one conversation on a page of its own, for mail."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.urls import reverse

from assistant.conversations import lookup
from assistant.conversations.contacts import contact_of
from assistant.conversations.models import Conversation
from orders.lookup_keys import email_key, same_email

LIFETIME = timedelta(days=7)


@dataclass(frozen=True)
class Link:
    """What the address that it was mailed to may see."""

    conversation_id: str
    email: str
    is_verified: bool
    after: int  # without a verified address, the lines up to this one stay hidden

    def shows(self, line: Mapping[str, Any]) -> bool:
        """Unless it is verified: only what staff wrote from its mail on, and what was written through such a link."""
        is_for_a_stranger = line["from"] == "staff" or line.get("link") == "unverified"
        return self.is_verified or (is_for_a_stranger and line["id"] > self.after)

    def holds_for(self, conversation: Conversation) -> bool:
        """A mistyped address loses its link as soon as the contact is corrected."""
        return self.is_verified or same_email(self.email, contact_of(conversation).email)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="mailed link", sep=".")


def link_back(link: Link) -> str:
    """The token follows a #, which browsers send to no server, so it reaches no log."""
    token = _signer().sign_object([link.conversation_id, email_key(link.email), link.is_verified, link.after])
    return f"{settings.PUBLIC_URL}{reverse('widget:page')}#{token}"


def opened(token: str) -> tuple[Link, Conversation]:
    """Raises `BadSignature`."""
    link = Link(*_signer().unsign_object(token, max_age=LIFETIME))
    conversation = lookup.get(link.conversation_id)
    if not link.holds_for(conversation):
        raise signing.SignatureExpired
    return link, conversation
