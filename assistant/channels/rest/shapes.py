"""The bodies of the chat endpoints."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from assistant.channels.shapes import Identifier, MessageShape, Typed
from assistant.dialogue.state import Question


class MessageBody(MessageShape):
    customer_id: Identifier | None = Field(None, description="Without it, the shopper is a guest.")
    visitor_id: Identifier | None = Field(
        None, description="Tells one guest from another. Without it, a guest's opening message is never a repeat."
    )
    wait: bool = Field(False, description="Hold the answer until a slow call ends, for up to 10 seconds.")


class ChoiceShape(BaseModel):
    id: str
    label: str


class ReceiptShape(BaseModel):
    name: str
    value: str
    source: str
    read_at: str


class ReplyShape(BaseModel):
    id: int
    text: str
    choices: list[ChoiceShape]
    facts: list[ReceiptShape]


class AnswerShape(BaseModel):
    conversation_id: str
    intent: str | None
    state: Literal["idle", "asking", "confirming", "working", "human"]
    asking_for: Question | None
    tokens: int
    replies: list[ReplyShape]


class UnderstandBody(BaseModel):
    model_config = ConfigDict(strict=True)

    text: Typed


class ReadingShape(BaseModel):
    intent: str | None
    confidence: float
    tier: str
    suggestions: list[str]
    tokens: int
