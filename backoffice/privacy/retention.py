"""Personal data that has had its time: quiet conversations, whole, and old sessions and uploads."""

import time
from datetime import timedelta
from itertools import batched

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from assistant.conversations.models import Conversation
from assistant.tickets.models import Ticket
from assistant.webhooks.models import Delivery
from backoffice.inbox.models import CallBack
from backoffice.insights import rollup
from backoffice.privacy.models import Retention
from common import jobs
from common.database.transactions import writing
from orders.models import Request
from orders.sources.files import uploads
from orders.types import STILL_OPEN

BATCH = 50  # conversations to a transaction
_LOOKED_UP = 5000
_PAUSE = 0.01  # between batches, for turns that wait to write


def expired(days: int) -> QuerySet[Conversation]:
    """Whatever staff still owe keeps its conversation."""
    return Conversation.objects.filter(
        ~Exists(Ticket.objects.filter(conversation=OuterRef("pk")).exclude(status="resolved")),
        ~Exists(Request.objects.filter(conversation_id=OuterRef("pk"), status__in=STILL_OPEN)),
        ~Exists(CallBack.objects.filter(conversation=OuterRef("pk"))),
        updated_at__lt=timezone.now() - timedelta(days=days),
    )


@jobs.periodic(seconds=3600)
def apply_retention() -> None:
    after = ""
    while found := list(_due().filter(id__gt=after).order_by("id").values_list("id", flat=True)[:_LOOKED_UP]):
        after = found[-1]
        for ids in batched(found, BATCH, strict=False):
            _count_first(ids)
            with writing():
                delete(_due().filter(id__in=ids))
            time.sleep(_PAUSE)


@jobs.periodic(seconds=3600)
def forget_old_sessions() -> None:
    """They hold what staff tried in the playground, as a real customer."""
    with writing():
        SessionStore.clear_expired()


@jobs.periodic(seconds=3600)
def forget_old_uploads() -> None:
    uploads.tidy()


def _due() -> QuerySet[Conversation]:
    """Asked again for each batch: a shopper may have come back, or the operator may have mistyped the period."""
    return expired(Retention.current().days)


def _count_first(ids: tuple[str, ...]) -> None:
    """The figures outlive a conversation, so they must have seen its end."""
    final = Q(summary__version=F("version")) & ~Q(summary__outcome__in=("helped", "open"))
    counted = Conversation.objects.filter(final, id__in=ids).values_list("id", flat=True)
    if uncounted := list({*ids} - {*counted}):
        rollup.count(uncounted, settle=True)


def delete(conversations: QuerySet[Conversation]) -> None:
    """Inside a transaction. Whatever else belongs to a conversation goes with it by its foreign key."""
    ids = list(conversations.select_for_update().values_list("id", flat=True))
    Delivery.objects.filter(conversation_id__in=ids).delete()
    Conversation.objects.filter(id__in=ids).delete()
