"""All that is stored about one customer: what an export holds, and what an erasure would touch."""

import hashlib
from dataclasses import dataclass

from django.utils.translation import gettext as _

from assistant.tickets.models import Ticket
from backoffice.privacy import chats, people
from common.errors import Refused
from orders.models import Upload
from orders.sources.files import uploads
from orders.types import STILL_OPEN


@dataclass(frozen=True)
class Found:
    person: people.Person
    theirs: list[chats.Chat]
    mentions: list[chats.Chat]

    @property
    def conversation_ids(self) -> list[str]:
        return [chat.conversation.id for chat in self.theirs]

    @property
    def open_matters(self) -> int:
        tickets = Ticket.objects.filter(conversation__in=self.conversation_ids).exclude(status="resolved")
        return tickets.count() + self.person.requests.filter(status__in=STILL_OPEN).count()

    @property
    def waiting_uploads(self) -> list[Upload]:
        """Any of them may hold the person, even one that cannot be read."""
        return [upload for upload in Upload.objects.filter(kind="orders") if uploads.has_files(upload)]

    @property
    def fingerprint(self) -> str:
        """Of the conversations that would be deleted."""
        return hashlib.sha256(" ".join(self.conversation_ids).encode()).hexdigest()

    def counts(self) -> dict[str, int]:
        return {
            _("customer records"): len(self.person.customers),
            _("orders"): len(self.person.orders),
            _("requests"): self.person.requests.count(),
            _("conversations"): len(self.theirs),
            _("mentions in other people's conversations"): len(self.mentions),
        }


def find(kind: people.Kind, typed: str) -> Found:
    """Raises `Refused` for what names nobody, or more than one customer."""
    person = people.identify(kind, typed)
    found = Found(person, *chats.sort(person))
    if not any(found.counts().values()) and not person.proposals.exists():
        raise Refused("not_found", _("Nothing is stored about that customer."), 404)
    return found
