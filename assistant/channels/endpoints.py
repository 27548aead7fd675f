"""What the channels do alike with a message that comes in an HTTP request."""

from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from assistant.conversations.models import StoredTurn
from assistant.pipeline import intake
from assistant.pipeline.messages import Caller, Message
from common.rest.limits import limit


def take_message(request: HttpRequest, caller: Caller, message: Message) -> StoredTurn:
    """The shopper's rate limit, then the turn."""
    shopper = message.conversation_id if caller.is_nameless else caller.owner
    if shopper:
        limit(request, "shopper", f"{caller.channel}:{shopper}", settings.CHAT_RATE)
    received_at = request.META.get("shopclerk.received_at") or timezone.now()
    return intake.handle(caller, replace(message, received_at=received_at))
