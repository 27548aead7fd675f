"""What the chat's frame calls. Every request names its widget in `?widget=`, and carries its token in a header."""

from dataclasses import replace
from typing import Annotated
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from assistant.channels import shapes
from assistant.channels.endpoints import take_message
from assistant.channels.widget import chats, photos, stream
from assistant.channels.widget.identity import new_visitor_token, visit_of
from assistant.channels.widget.models import Photo, Rating
from assistant.conversations import lookup, transcripts
from assistant.pipeline import release
from common.database.transactions import writing
from common.rest.endpoints import body, json_response, query
from common.rest.limits import client_address, limit
from common.server.admission import admit_body
from common.text import storable
from languages import DEFAULT


class Read(BaseModel):
    last_id: Annotated[int, Field(ge=0, lt=2**31)]
    close: bool = False


class Rated(BaseModel):
    score: Annotated[int, Field(ge=1, le=5, strict=True)]
    comment: shapes.Typed = ""


class WidgetEndpoint(APIView):
    """Takes no API key. It serves the widget alone, so it is not in the published schema."""

    authentication_classes = ()
    permission_classes = ()
    schema = None


class Session(WidgetEndpoint):
    def post(self, request: Request) -> HttpResponse:
        """Who this is, and their chat so far. Somebody with no token becomes a new guest."""
        visitor = "" if request.META.get("HTTP_AUTHORIZATION") else new_visitor_token()
        visit = visit_of(request._request, visitor and f"Visitor {visitor}")
        conversation = None if visitor else chats.current(visit)
        in_share = int(visit.who, 16) % 100 < release.live()[0].widget_share
        return json_response(
            {
                "who": visit.who,
                "visitor": visitor,
                "shown": in_share or conversation is not None,
                "chat": conversation and chats.update(conversation.id, 0, visit.link),
            }
        )


class Messages(WidgetEndpoint):
    lane = "turns"

    def post(self, request: Request) -> HttpResponse:
        """`language` is the page's. It counts only until the shopper's own words show theirs."""
        visit = visit_of(request._request)
        sent = body(request, shapes.MessageShape)
        message = replace(sent.message(), language=None, likely_language=sent.language_code or DEFAULT)
        if visit.only and message.conversation_id != visit.only:
            raise lookup.not_found()
        turn = take_message(request._request, visit.caller, message)
        lines = chats.shown(transcripts.lines_of(turn), visit.link)
        return json_response({"conversation_id": turn.conversation_id, "state": turn.state, "lines": lines})


class Events(WidgetEndpoint):
    def get(self, request: Request, conversation_id: str) -> HttpResponseBase:
        visit = visit_of(request._request)
        return stream.response(visit.conversation(conversation_id).id, query(request, shapes.After).after, visit)


class Reading(WidgetEndpoint):
    def post(self, request: Request, conversation_id: str) -> HttpResponse:
        visit = visit_of(request._request)
        read = body(request, Read)
        chats.mark_read(visit.conversation(conversation_id), read.last_id, visit.link, close=read.close)
        return json_response({})


class Ratings(WidgetEndpoint):
    def post(self, request: Request, conversation_id: str) -> HttpResponse:
        """A second rating takes the place of the first, unless it may be a stranger's."""
        visit = visit_of(request._request)
        conversation = visit.conversation(conversation_id)
        rated = body(request, Rated)
        keep = Rating.objects.get_or_create if visit.caller.link == "unverified" else Rating.objects.update_or_create
        with writing():
            values = {"score": rated.score, "comment": storable(rated.comment).strip()}
            keep(conversation=conversation, defaults=values)
        return json_response({})


class Photos(WidgetEndpoint):
    lane = "photos"

    def post(self, request: Request, conversation_id: str) -> HttpResponse:
        """The body is the file itself."""
        conversation = visit_of(request._request).conversation(conversation_id)
        limit(request._request, "photos", client_address(request._request), photos.RATE)
        admit_body(request._request)
        # Read as a stream: `body` has Django's limit for forms, and the server has already applied this path's own.
        photo = photos.attach(conversation, request._request.read())
        return json_response({"id": photo.id, "after": photo.after, "width": photo.width, "height": photo.height})


class OnePhoto(WidgetEndpoint):
    def get(self, request: Request, conversation_id: str, photo_id: UUID) -> HttpResponse:
        conversation = visit_of(request._request).conversation(conversation_id)
        return photos.response(get_object_or_404(Photo, conversation=conversation, id=photo_id))


urlpatterns = [
    path("session", Session.as_view()),
    path("messages", Messages.as_view()),
    path("events/<str:conversation_id>", Events.as_view()),
    path("read/<str:conversation_id>", Reading.as_view()),
    path("rating/<str:conversation_id>", Ratings.as_view()),
    path("photos/<str:conversation_id>", Photos.as_view()),
    path("photos/<str:conversation_id>/<uuid:photo_id>", OnePhoto.as_view()),
]
