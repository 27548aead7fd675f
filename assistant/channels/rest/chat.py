"""Chatting on a shopper's behalf."""

import time
from dataclasses import replace

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from assistant.channels.rest import shapes
from assistant.channels.rest.keys import customer_for, key_of
from assistant.conversations import lookup, transcripts, watcher
from assistant.conversations.models import Conversation, StoredTurn
from assistant.conversations.transcripts import Answer
from assistant.pipeline import release, runner
from assistant.pipeline.runner import Caller, Message
from assistant.understanding.reading import ModelUse
from common.database import threads
from common.rest.endpoints import Endpoint, HeldResponse, body, json_response, query
from common.rest.limits import limit
from common.text import clean
from orders.access import Shopper

LONGEST_WAIT = 10.0


def take_message(request: Request, caller: Caller, message: Message) -> StoredTurn:
    """For every way in over HTTP: the shopper's rate limit, then the turn."""
    shopper = message.conversation_id if caller.is_nameless else caller.owner
    if shopper:
        limit(request._request, "shopper", f"{caller.channel}:{shopper}", settings.CHAT_RATE)
    received_at = request._request.META.get("shopclerk.received_at") or timezone.now()
    return runner.handle(caller, replace(message, received_at=received_at))


class Waiting(HeldResponse):
    """Until the turn is answered."""

    def __init__(self, turn: StoredTurn) -> None:
        super().__init__(json_response(transcripts.answer_of(turn)).content, content_type="application/json")
        self._conversation_id, self._position = turn.conversation_id, turn.position

    def _look(self) -> tuple[int, Answer]:
        conversation = Conversation.objects.get(id=self._conversation_id)
        turns = StoredTurn.objects.filter(conversation_id=self._conversation_id, last_id__gte=self._position)
        turn = turns.defer("trace").get(position=self._position)
        if turn.state == "working" and not turn.unanswered and turn.last_id <= conversation.last_id:
            # A change is with the order service, and its outcome comes as a notice.
            return conversation.version, transcripts.answer_after(conversation, self._position)
        return conversation.version, transcripts.answer_of(turn)

    async def finished(self) -> HttpResponse:
        end = time.monotonic() + LONGEST_WAIT
        while True:
            try:
                version, answer = await threads.in_thread(self._look)
            except (OperationalError, InterfaceError):
                return self  # the message is stored, so its holding reply is still true
            left = end - time.monotonic()
            if (
                answer["state"] != "working"
                or left <= 0
                or not await watcher.changed(self._conversation_id, version, left)
            ):
                return json_response(answer)


class Messages(Endpoint):
    scope = "chat"

    @extend_schema(request=shapes.MessageBody, responses=shapes.AnswerShape, tags=["chat"])
    def post(self, request: Request) -> HttpResponse:
        """Send a shopper's message, or press a button for them."""
        sent, key = body(request, shapes.MessageBody), key_of(request)
        shopper = Shopper(customer_for(key, sent.customer_id))
        turn = take_message(request, Caller(key.channel, shopper, sent.visitor_id or ""), sent.message())
        return Waiting(turn) if sent.wait and turn.state == "working" else json_response(transcripts.answer_of(turn))


class ConversationView(Endpoint):
    scope = "chat"

    @extend_schema(parameters=[OpenApiParameter("after", int)], responses=shapes.AnswerShape, tags=["chat"])
    def get(self, request: Request, conversation_id: str) -> Response:
        """The replies after the one with the id `after`, or all of them."""
        conversation, key = lookup.get(conversation_id), key_of(request)
        in_reach = conversation.channel == key.channel or "staff" in key.scopes
        if not in_reach or key.customer_id not in ("", conversation.customer_id):
            raise lookup.not_found()
        return Response(transcripts.answer_after(conversation, query(request, shapes.After).after))


class Understand(Endpoint):
    scope = "chat"

    @extend_schema(request=shapes.UnderstandBody, responses=shapes.ReadingShape, tags=["chat"])
    def post(self, request: Request) -> Response:
        """Read a message's intent, and do nothing about it."""
        use = ModelUse()
        reading = release.live()[1].reader.read(clean(body(request, shapes.UnderstandBody).text), use)
        details = {"intent": reading.intent, "confidence": reading.confidence, "tier": reading.tier}
        return Response(details | {"suggestions": reading.suggestions, "tokens": use.tokens})
