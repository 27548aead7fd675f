"""The bodies of the staff endpoints."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from assistant.channels.rest.shapes import ChoiceShape, ReceiptShape
from assistant.channels.shapes import Identifier
from backoffice.inbox.approvals import LONGEST_CHECK, LONGEST_NOTE
from backoffice.inbox.models import LONGEST_TEXT
from backoffice.inbox.stages import Stage
from orders.types import Amount, Kind, Request, RequestStatus, Source

type TicketStatus = Literal["waiting", "taken", "resolved"]


class TakeBody(BaseModel):
    force: bool = Field(False, description="Act even though another agent has the conversation.")


class NoteBody(BaseModel):
    text: Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_TEXT)]
    message_id: Identifier | None = Field(None, description="Repeating one adds nothing again.")


class StaffReplyBody(NoteBody, TakeBody):
    author: Identifier | None = Field(None, description="The name that the shopper sees.")


class ContactBody(BaseModel):
    email: Identifier = ""
    phone: Identifier = ""


class DecisionBody(BaseModel):
    note: Annotated[str, StringConstraints(max_length=LONGEST_NOTE)] | None = Field(
        None, description="For the shopper."
    )
    checked: Annotated[str, StringConstraints(max_length=LONGEST_CHECK)] | None = Field(
        None, description="How you made sure that the order is the shopper's. An unverified request needs it."
    )
    amount: Amount | None = Field(None, description="When approving: the refund, in place of the computed one.")


class Paging(BaseModel):
    limit: Annotated[int, Field(ge=1, le=200)] = 50
    cursor: Identifier = Field("", description="`next` from the page before.")


class ConversationQuery(Paging):
    customer_id: Identifier = ""


class TicketQuery(Paging):
    status: TicketStatus | Literal["open"] | None = Field(None, description="open, waiting, taken or resolved.")


class RequestQuery(Paging):
    status: RequestStatus | None = Field(None, description="As in a request.")
    kind: Kind | None = Field(None, description="As in a request.")
    order: Identifier = Field("", description="An order's number.")


class ConversationShape(BaseModel):
    id: str
    channel: str
    customer_id: str | None
    state: str
    intent: str | None
    language: str
    ticket_id: str | None = Field(description="The open ticket.")
    last_id: int = Field(description="The id of the transcript's last line.")
    created_at: datetime
    updated_at: datetime


class TicketShape(BaseModel):
    id: str
    reference: str
    conversation_id: str
    status: TicketStatus
    reason: str
    urgent: bool
    asked: str
    order: str | None
    contact: str | None
    assignee: str | None
    shopper_waits: bool = Field(description="False once the shopper is back with the assistant.")
    waits_since: datetime | None = Field(description="Null while it is the shopper's turn to write.")
    created_at: datetime
    first_reply_at: datetime | None
    resolved_at: datetime | None


class StaffRequestShape(Request):
    order: str
    source: Source
    conversation_id: str | None
    stage: Stage | None = Field(description="What is left to do.")
    updated_at: datetime


class LineShape(BaseModel):
    id: int
    speaker: Literal["shopper", "assistant", "staff"] = Field(alias="from")
    text: str
    at: datetime
    author: str = ""
    link: Literal["", "verified", "unverified"] = Field(
        "", description="The turn came through a mailed link: whether its address is known to be the shopper's."
    )
    choices: list[ChoiceShape] = []
    facts: list[ReceiptShape] = []


class NoteShape(BaseModel):
    after_id: int = Field(description="The line that it follows.")
    event: str
    author: str
    text: str
    at: datetime


class TranscriptShape(BaseModel):
    conversation: ConversationShape
    ticket: TicketShape | None
    lines: list[LineShape]
    notes: list[NoteShape]


class ConversationPage(BaseModel):
    conversations: list[ConversationShape]
    next: str | None


class TicketPage(BaseModel):
    tickets: list[TicketShape]
    next: str | None


class StaffRequestPage(BaseModel):
    requests: list[StaffRequestShape]
    next: str | None
