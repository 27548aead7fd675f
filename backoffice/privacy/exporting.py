"""All that is stored about one customer, as one JSON document."""

import base64
from typing import Any

import pydantic_core
from django.utils import timezone

from assistant.channels.widget.models import Rating
from assistant.conversations import transcripts
from assistant.conversations.models import Conversation
from backoffice.privacy.search import Found
from orders.models import LogEntry


def export(found: Found) -> bytes:
    """Other people's conversations are left out, even where they mention this one."""
    person = found.person
    log = LogEntry.objects.filter(request__order__in=person.orders).order_by("id")
    theirs = Conversation.objects.filter(id__in=found.conversation_ids).order_by("id")
    document = {
        "exported_at": timezone.now(),
        "customer": [
            {"id": row.shop_id, "name": row.name, "email": row.email, "phone": row.phone, "tags": row.tags}
            for row in person.customers
        ],
        "orders": [order.data for order in person.orders],
        "hidden_notes": {order.number: order.hidden_note for order in person.orders if order.hidden_note},
        "requests": [dict(row.data, order=row.order.number) for row in person.requests.select_related("order")],
        "log": list(log.values("at", "request", "action", "shown", "note")),
        "proposals": [{"order": row.order, "change": row.change} for row in person.proposals],
        "conversations": [_conversation(conversation) for conversation in theirs],
    }
    return pydantic_core.to_json(document, indent=2)


def _conversation(conversation: Conversation) -> dict[str, Any]:
    return {
        "id": conversation.id,
        "channel": conversation.channel,
        "started_at": conversation.created_at,
        "signed_in_as": {"id": conversation.customer_id, "email": conversation.email, "phone": conversation.phone},
        "transcript": [
            {part: line[part] for part in ("at", "from", "text")} for line in transcripts.lines(conversation)
        ],
        "tickets": list(conversation.tickets.values("created_at", "reason", "status", "asked", "order", "contact")),
        "staff_notes": list(conversation.notes.exclude(text="").values("created_at", "text")),
        "rating": Rating.objects.filter(conversation=conversation).values("score", "comment").first(),
        "photos": [
            f"data:image/jpeg;base64,{base64.b64encode(row.data).decode()}" for row in conversation.photos.all()
        ],
    }
