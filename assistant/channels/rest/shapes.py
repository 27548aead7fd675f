"""The bodies of the chat endpoints."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from assistant.dialogue.state import Question
from assistant.pipeline.runner import Message
from common.text import clean
from workflows.content import Language

MAX_MESSAGE = 2000
Typed = Annotated[str, StringConstraints(max_length=MAX_MESSAGE)]
Identifier = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00]*$")]


class Said(BaseModel):
    """Either `text` or `choice`."""

    model_config = ConfigDict(strict=True)

    text: Typed | None = None
    choice: Identifier | None = Field(None, description="The id of a button in the last replies.")
    conversation_id: Identifier | None = Field(None, description="Without it, a conversation starts.")
    message_id: Identifier | None = Field(None, description="Repeating one returns the first answer, and does nothing.")
    language: Annotated[str, StringConstraints(pattern=r"^(en|zh)([-_][A-Za-z0-9-]{1,20})?$")] | None = None

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if bool(self.choice) == bool(clean(self.text or "")):
            raise ValueError("Give either a text that is not empty, or a choice.")
        return self

    @property
    def language_code(self) -> Language | None:
        return None if not self.language else "zh" if self.language.startswith("zh") else "en"

    def message(self) -> Message:
        return Message(
            self.text or "", self.choice or "", self.conversation_id or "", self.message_id or "", self.language_code
        )


class MessageBody(Said):
    customer_id: Identifier | None = Field(None, description="Without it, the shopper is a guest.")
    visitor_id: Identifier | None = Field(
        None, description="Tells one guest from another. Without it, a guest's opening message is never a repeat."
    )
    wait: bool = Field(False, description="Hold the answer until a slow call ends, for up to 10 seconds.")


class After(BaseModel):
    after: Annotated[int, Field(ge=0, lt=2**31)] = 0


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
