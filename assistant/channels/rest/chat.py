"""Chatting on a shopper's behalf."""

import time

from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from assistant.channels.endpoints import take_message
from assistant.channels.rest import shapes
from assistant.channels.rest.keys import customer_for, key_of
from assistant.channels.rest.kind import KIND
from assistant.channels.shapes import After
from assistant.conversations import lookup, transcripts, watcher
from assistant.conversations.models import Conversation, StoredTurn
from assistant.conversations.transcripts import Answer
from assistant.pipeline import release
from assistant.pipeline.messages import Caller
from assistant.understanding.reading import ModelUse
from common.database import threads
from common.rest.endpoints import Endpoint, HeldResponse, body, json_response, query
from common.text import clean
from orders.access import Shopper

LONGEST_WAIT = 10.0


class Waiting(HeldResponse):
    """Until the turn is answered."""

    def __init__(self, turn: StoredTurn) -> None:
        super().__init__(json_response(transcripts.answer_of(turn)).content, content_type="application/json")
        self._conversation_id = turn.conversation_id
        self._position = turn.position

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
            if answer["state"] != "working" or left <= 0:
                return json_response(answer)
            if not await watcher.changed(self._conversation_id, version, left):
                return json_response(answer)


class Messages(Endpoint):
    scope = "chat"
    lane = "turns"

    @extend_schema(request=shapes.MessageBody, responses=shapes.AnswerShape, tags=["chat"])
    def post(self, request: Request) -> HttpResponse:
        """Send a shopper's message, or press a button for them."""
        sent = body(request, shapes.MessageBody)
        key = key_of(request)
        shopper = Shopper(customer_for(key, sent.customer_id))
        caller = Caller(KIND, key.channel, shopper, visitor=sent.visitor_id or "")
        turn = take_message(request._request, caller, sent.message())
        if sent.wait and turn.state == "working":
            return Waiting(turn)
        return json_response(transcripts.answer_of(turn))


class ConversationView(Endpoint):
    scope = "chat"

    @extend_schema(parameters=[OpenApiParameter("after", int)], responses=shapes.AnswerShape, tags=["chat"])
    def get(self, request: Request, conversation_id: str) -> Response:
        """The replies after the one with the id `after`, or all of them."""
        conversation = lookup.get(conversation_id)
        key = key_of(request)
        in_reach = conversation.channel == key.channel or "staff" in key.scopes
        if not in_reach or key.customer_id not in ("", conversation.customer_id):
            raise lookup.not_found()
        return Response(transcripts.answer_after(conversation, query(request, After).after))


class Understand(Endpoint):
    scope = "chat"

    @extend_schema(request=shapes.UnderstandBody, responses=shapes.ReadingShape, tags=["chat"])
    def post(self, request: Request) -> Response:
        """Read a message's intent, and do nothing about it."""
        use = ModelUse()
        text = clean(body(request, shapes.UnderstandBody).text)
        _, compiled = release.live()
        reading = compiled.reader.read(text, use)
        details = {"intent": reading.intent, "confidence": reading.confidence, "tier": reading.tier}
        return Response(details | {"suggestions": reading.suggestions, "tokens": use.tokens})
