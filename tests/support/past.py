from datetime import timedelta

from django.db.models import F

from assistant.conversations.models import Conversation, StoredTurn
from assistant.tickets.models import Ticket
from backoffice.insights.models import Recount, Summary


def let_pass(**duration):
    """Moves every conversation into the past, which is what time does."""
    by = timedelta(**duration)
    Conversation.objects.update(created_at=F("created_at") - by, updated_at=F("updated_at") - by)
    Recount.objects.update(at=F("at") - by)
    Summary.objects.update(started_at=F("started_at") - by)
    for model in (StoredTurn, Ticket):
        model.objects.update(created_at=F("created_at") - by)
    for conversation in Conversation.objects.all():
        state = conversation.state
        state.active_at = state.active_at and state.active_at - by
        conversation.state_document = state.model_dump_json(exclude_defaults=True)
        conversation.save()
