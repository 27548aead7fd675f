"""The events that a shopper's message can be."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.dialogue.slots.contact import Given
from assistant.dialogue.state import Choice, Task

type EventName = Literal[
    "request", "unclear", "answer", "correction", "yes", "no", "code", "new_code", "no_number",
    "person", "urgent", "old_button", "resume", "contact", "for_staff", "while_off", "message",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Event:
    name: EventName
    tasks: list[Task] = field(default_factory=list)
    choice: Choice | None = None
    given: Given | None = None  # whatever else the message is, this is taken first


def request_for(tasks: list[Task]) -> Event:
    return Event("request", tasks) if tasks else Event("unclear")
