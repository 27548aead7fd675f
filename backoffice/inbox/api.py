"""The inbox over REST, for a shop that keeps its own helpdesk."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from assistant.channels.rest.keys import key_of
from assistant.channels.rest.shapes import AnswerShape
from assistant.channels.shapes import After
from assistant.conversations import lookup, transcripts
from assistant.conversations.contacts import contact_of
from assistant.conversations.models import Conversation
from assistant.tickets.models import Ticket
from backoffice.inbox import approvals, chats, shapes, stages, waiting
from backoffice.inbox.agents import Agent
from backoffice.inbox.models import Note
from common.errors import Refused
from common.rest.endpoints import Endpoint, body, json_response, query
from common.text import clean
from orders import models

_TAGS = ["staff"]
_TIME_IN_CURSOR = "%Y%m%d%H%M%S%f"


class StaffEndpoint(Endpoint):
    scope = "staff"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if key_of(request).customer_id:
            raise Refused("wrong_customer", "A key that serves one customer cannot act as staff.", 403)


def _query_of(shape: type[shapes.Paging]) -> list[OpenApiParameter]:
    return [
        OpenApiParameter(name, int if field.annotation is int else str, description=field.description or "")
        for name, field in shape.model_fields.items()
    ]


def _newest_first(rows: QuerySet[Any], paging: shapes.Paging) -> tuple[list[Any], str | None]:
    """The cursor is a place in the order, so rows that come or go meanwhile shift nothing."""
    if paging.cursor:
        moment, _, last = paging.cursor.partition("_")
        try:
            at = datetime.strptime(moment, _TIME_IN_CURSOR).replace(tzinfo=UTC)
        except ValueError:
            raise Refused("invalid_request", "cursor: Give the `next` of an earlier page.", 400) from None
        rows = rows.filter(Q(created_at__lt=at) | Q(id__lt=last), created_at__lte=at)
    found = list(rows.order_by("-created_at", "-id")[: paging.limit + 1])
    page = found[: paging.limit]
    has_more = len(found) > len(page)
    return page, f"{page[-1].created_at.astimezone(UTC):{_TIME_IN_CURSOR}}_{page[-1].id}" if has_more else None


def _conversation(row: Conversation) -> dict[str, Any]:
    state = row.state
    return {name: getattr(row, name) for name in ("id", "channel", "last_id", "created_at", "updated_at")} | {
        "customer_id": row.customer_id or None,
        "state": transcripts.state_name(row, state),
        "intent": row.intent or None,
        "language": state.language,
        "ticket_id": state.ticket or None,
    }


def _ticket(row: Any) -> dict[str, Any]:
    special = {
        "reference": str(row),
        "order": row.order or None,
        "contact": row.contact or None,
        "assignee": row.assignee_name or None,
    }
    return {name: special[name] if name in special else getattr(row, name) for name in shapes.TicketShape.model_fields}


def _request(row: models.Request) -> dict[str, Any]:
    return row.data.model_dump(mode="json") | {
        "order": row.order.number,
        "source": row.order.source,
        "conversation_id": row.conversation_id or None,
        "stage": stages.stage_of_row(row),
        "updated_at": row.updated_at,
    }


def _note(row: Note) -> dict[str, Any]:
    return {"after_id": row.after_id, "event": row.event, "author": row.author, "text": row.text, "at": row.created_at}


class Conversations(StaffEndpoint):
    @extend_schema(
        tags=_TAGS,
        operation_id="conversations_list",
        parameters=_query_of(shapes.ConversationQuery),
        responses=shapes.ConversationPage,
    )
    def get(self, request: Request) -> HttpResponse:
        """Conversations of every channel, newest first."""
        asked = query(request, shapes.ConversationQuery)
        rows = Conversation.objects.order_by("-id")  # ids rise in time
        if asked.customer_id:
            rows = rows.filter(owner=f"customer:{asked.customer_id}")
        found = list((rows.filter(id__lt=asked.cursor) if asked.cursor else rows)[: asked.limit + 1])
        page = found[: asked.limit]
        following = page[-1].id if len(found) > len(page) else None
        return json_response({"conversations": [_conversation(row) for row in page], "next": following})


class Transcript(StaffEndpoint):
    @extend_schema(tags=_TAGS, parameters=[OpenApiParameter("after", int)], responses=shapes.TranscriptShape)
    def get(self, request: Request, conversation_id: str) -> HttpResponse:
        """Both sides of a conversation after the line `after`, with the private notes and its latest ticket."""
        conversation = lookup.get(conversation_id)
        after = query(request, After).after
        ticket = waiting.latest_ticket(conversation)
        return json_response(
            {
                "conversation": _conversation(conversation),
                "ticket": ticket and _ticket(ticket),
                "lines": transcripts.lines(conversation, after),
                "notes": [_note(note) for note in conversation.notes.filter(after_id__gte=after).order_by("id")],
            }
        )


class Replies(StaffEndpoint):
    @extend_schema(tags=_TAGS, request=shapes.StaffReplyBody, responses=AnswerShape)
    def post(self, request: Request, conversation_id: str) -> HttpResponse:
        """Take the conversation over, and send the text as it is. 409 `taken` if another agent has it."""
        sent = body(request, shapes.StaffReplyBody)
        agent = Agent.of_key(key_of(request), clean(sent.author or "")[:200])
        turn = chats.reply(conversation_id, agent, sent.text, sent.message_id or "", force=sent.force)
        return json_response(transcripts.answer_of(turn))


class Notes(StaffEndpoint):
    @extend_schema(tags=_TAGS, request=shapes.NoteBody, responses=shapes.NoteShape)
    def post(self, request: Request, conversation_id: str) -> HttpResponse:
        """Leave a note that only staff see."""
        sent = body(request, shapes.NoteBody)
        agent = Agent.of_key(key_of(request))
        return json_response(_note(chats.note(conversation_id, agent, sent.text, sent.message_id or "")))


class Contact(StaffEndpoint):
    @extend_schema(tags=_TAGS, request=shapes.ContactBody, responses=shapes.ContactBody)
    def post(self, request: Request, conversation_id: str) -> HttpResponse:
        """Replace the email and phone that the shopper left. The answer is where they will now be reached."""
        sent = body(request, shapes.ContactBody)
        chats.set_contact(conversation_id, Agent.of_key(key_of(request)), sent.email, sent.phone)
        contact = contact_of(lookup.get(conversation_id))
        return json_response({"email": contact.email, "phone": contact.phone})


def _chat_endpoint(action: Any, description: str) -> Any:
    class Move(StaffEndpoint):
        @extend_schema(tags=_TAGS, description=description, request=shapes.TakeBody, responses=AnswerShape)
        def post(self, request: Request, conversation_id: str) -> HttpResponse:
            before = lookup.get(conversation_id).last_id
            action(conversation_id, Agent.of_key(key_of(request)), force=body(request, shapes.TakeBody).force)
            return json_response(transcripts.answer_after(lookup.get(conversation_id), before))

    return Move.as_view()


class Tickets(StaffEndpoint):
    @extend_schema(tags=_TAGS, parameters=_query_of(shapes.TicketQuery), responses=shapes.TicketPage)
    def get(self, request: Request) -> HttpResponse:
        """Conversations that need or needed a person, newest first."""
        asked = query(request, shapes.TicketQuery)
        rows = Ticket.objects.all()
        if asked.status:
            rows = rows.filter(status__in=waiting.OPEN if asked.status == "open" else [asked.status])
        page, following = _newest_first(waiting.with_wait(rows), asked)
        return json_response({"tickets": [_ticket(row) for row in page], "next": following})


class Requests(StaffEndpoint):
    @extend_schema(
        tags=_TAGS,
        operation_id="requests_list",
        parameters=_query_of(shapes.RequestQuery),
        responses=shapes.StaffRequestPage,
    )
    def get(self, request: Request) -> HttpResponse:
        """What shoppers confirmed, newest first."""
        asked = query(request, shapes.RequestQuery)
        wanted = {"status": asked.status, "kind": asked.kind, "order__number": asked.order}
        rows = models.Request.objects.filter(**{column: value for column, value in wanted.items() if value})
        page, following = _newest_first(rows.select_related("order", "handling"), asked)
        return json_response({"requests": [_request(row) for row in page], "next": following})


class OneRequest(StaffEndpoint):
    @extend_schema(tags=_TAGS, responses=shapes.StaffRequestShape)
    def get(self, request: Request, request_id: str) -> HttpResponse:
        """One request."""
        return json_response(_request(approvals.stored(request_id)))


def _decision_endpoint(step: approvals.Step, description: str) -> Any:
    class Decision(StaffEndpoint):
        @extend_schema(
            tags=_TAGS, description=description, request=shapes.DecisionBody, responses=shapes.StaffRequestShape
        )
        def post(self, request: Request, request_id: str) -> HttpResponse:
            sent = body(request, shapes.DecisionBody)
            details = approvals.Details(sent.note or "", sent.checked or "", sent.amount)
            return json_response(_request(approvals.decide(request_id, step, Agent.of_key(key_of(request)), details)))

    return Decision.as_view()


_CHAT = "conversations/<str:conversation_id>"
_REQUEST = "requests/<str:request_id>"
urlpatterns = [
    path("conversations", Conversations.as_view()),
    path(f"{_CHAT}/transcript", Transcript.as_view()),
    path(f"{_CHAT}/replies", Replies.as_view()),
    path(f"{_CHAT}/notes", Notes.as_view()),
    path(f"{_CHAT}/contact", Contact.as_view()),
    path(f"{_CHAT}/take", _chat_endpoint(chats.take, "Take the conversation over without a reply.")),
    path(f"{_CHAT}/hand_back", _chat_endpoint(chats.hand_back, "Let the assistant go on, and keep the ticket open.")),
    path(f"{_CHAT}/resolve", _chat_endpoint(chats.resolve, "Close the ticket, and hand back to the assistant.")),
    path("tickets", Tickets.as_view()),
    path("requests", Requests.as_view()),
    path(_REQUEST, OneRequest.as_view()),
    path(f"{_REQUEST}/approve", _decision_endpoint("approve", "Check the order again, approve, and tell the shopper.")),
    path(f"{_REQUEST}/decline", _decision_endpoint("decline", "Decline, and tell the shopper.")),
    path(f"{_REQUEST}/done", _decision_endpoint("done", "Say that nothing is left to do, and tell the shopper.")),
    path(f"{_REQUEST}/received", _decision_endpoint("received", "Record that the goods came back.")),
    path(f"{_REQUEST}/dealt_with", _decision_endpoint("dealt_with", "Take an overtaken request off its list.")),
]
