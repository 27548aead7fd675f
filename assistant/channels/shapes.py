"""A shopper's message as JSON, and the limits on its parts."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from assistant.pipeline.messages import Message
from common.text import clean
from languages import CODES, code_of
from workflows.content import Language

MAX_MESSAGE = 2000
_LANGUAGE_TAG = "^(" + "|".join(CODES) + ")([-_][A-Za-z0-9-]{1,20})?$"
Typed = Annotated[str, StringConstraints(max_length=MAX_MESSAGE)]
Identifier = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00]*$")]


class MessageShape(BaseModel):
    """Either `text` or `choice`."""

    model_config = ConfigDict(strict=True)

    text: Typed | None = None
    choice: Identifier | None = Field(None, description="The id of a button in the last replies.")
    conversation_id: Identifier | None = Field(None, description="Without it, a conversation starts.")
    message_id: Identifier | None = Field(None, description="Repeating one returns the first answer, and does nothing.")
    language: Annotated[str, StringConstraints(pattern=_LANGUAGE_TAG)] | None = None

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        has_text = bool(clean(self.text or ""))
        if has_text == bool(self.choice):
            raise ValueError("Give either a text that is not empty, or a choice.")
        return self

    @property
    def language_code(self) -> Language | None:
        return code_of(self.language) if self.language else None

    def message(self) -> Message:
        return Message(
            text=self.text or "",
            choice=self.choice or "",
            conversation_id=self.conversation_id or "",
            message_id=self.message_id or "",
            language=self.language_code,
        )


class After(BaseModel):
    after: Annotated[int, Field(ge=0, lt=2**31)] = 0
