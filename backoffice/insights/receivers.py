"""What changes the figures without a new turn."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from assistant.channels.widget.models import Rating
from assistant.conversations.models import StoredTurn
from assistant.tickets.models import Ticket
from backoffice.inbox.models import Review
from backoffice.insights import rollup


@receiver(post_save, sender=Rating)
def _rated(instance: Rating, **kwargs: Any) -> None:
    rollup.ask_for_recount(instance.conversation_id)


@receiver([post_save, post_delete], sender=Review)
def _reviewed(instance: Review, **kwargs: Any) -> None:
    for conversation_id in StoredTurn.objects.filter(id=instance.turn_id).values_list("conversation", flat=True):
        rollup.ask_for_recount(conversation_id)


@receiver(post_save, sender=Ticket)
def _joined(instance: Ticket, created: bool, **kwargs: Any) -> None:
    if created and instance.reason == "joined":  # any other ticket comes with a turn
        rollup.ask_for_recount(instance.conversation_id)
