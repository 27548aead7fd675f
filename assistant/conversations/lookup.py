"""Finding a conversation by its id."""

from django.db.models import QuerySet

from assistant.conversations.models import Conversation
from common.errors import Refused


def not_found() -> Refused:
    """Somebody else's conversation looks the same as none."""
    return Refused("not_found", "There is no such conversation for this shopper.", 404)


def get(conversation_id: str, among: QuerySet[Conversation] | None = None) -> Conversation:
    rows = Conversation.objects if among is None else among
    found = rows.filter(id=conversation_id).first() if conversation_id.isalnum() else None
    if found is None:
        raise not_found()
    return found


def locked(conversation_id: str) -> Conversation:
    """Inside a transaction. Lock any order or ticket first."""
    return get(conversation_id, Conversation.objects.select_for_update())
