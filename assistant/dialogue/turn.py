"""One turn in progress: what was heard, and what has been said and decided so far."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NoReturn, NotRequired, TypedDict

from assistant.dialogue.context import Context
from assistant.dialogue.effects import Effect
from assistant.dialogue.state import Choice, ChoiceKind, Mode, Question, State
from assistant.understanding.entities.language import language_of
from assistant.understanding.reading import ModelUse, Reading, Understanding
from common.text import clean, fold
from orders.access import Access, Shopper, access
from orders.types import Order
from workflows.content import Language
from workflows.facts import Facts, Phrase, Receipt

TRIES_BEFORE_A_PERSON = 3
LONGEST_TEXT = 2500  # a message is shorter, but cleaning can turn one character into eighteen

# Of a mailed link: whether its address is known to be the shopper's.
type LinkProof = Literal["", "verified", "unverified"]


class Reply(TypedDict):
    id: int  # given when it is stored
    text: str
    choices: list[dict[str, str]]
    facts: list[Receipt]
    cards: NotRequired[list[dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class Heard:
    """A shopper's message. A one-time code in it has already given way to its digest."""

    text: str
    received_at: datetime
    choice: str = ""
    code_digest: str = ""
    language: Language | None = None  # set by a caller who knows better than the text
    link: LinkProof = ""


@dataclass(frozen=True, slots=True)
class Button:
    label: Phrase | str
    kind: ChoiceKind
    value: str = ""
    order: str = ""
    offered: bool = False


class Pause(Exception):
    """The flow goes no further until the shopper, or staff, answer. The machine then enters `mode`."""

    def __init__(self, mode: Mode) -> None:
        self.mode = mode


class Done(Exception):
    """The flow has said its last word."""


def phrase(key: str, **facts: Facts) -> Phrase:
    return Phrase(key, facts)


def person_button(order: str = "", reason: str = "asked") -> Button:
    return Button(phrase("button.person"), "person", reason, order, offered=True)


def intent_button(intent: str, order: str = "", *, offered: bool = False) -> Button:
    return Button(phrase(f"button.{intent}"), "intent", intent, order, offered)


@dataclass(slots=True)
class Turn:
    context: Context
    understanding: Understanding
    state: State
    heard: Heard
    identity: Shopper  # as the shop vouches for it
    guess_keys: Sequence[str] = ()  # the conversation and the client, for the limits on guessing
    model_use: ModelUse = field(default_factory=ModelUse)

    text: str = field(init=False)
    folded: str = field(init=False)
    reading: Reading | None = None
    intent: str | None = None
    event: str = ""
    accepted: bool = False  # this message was a yes, or the right code after one
    replies: list[Reply] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    templates: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    finished: list[str] = field(default_factory=list)  # the flows that came to their end
    notes: dict[str, Any] = field(default_factory=dict)  # anything more for the trace
    seconds: dict[str, float] = field(default_factory=lambda: {"understand": 0.0, "render": 0.0})

    def __post_init__(self) -> None:
        self.text = clean(self.heard.text)[:LONGEST_TEXT]
        self.folded = fold(self.text)

    @property
    def shopper(self) -> Shopper:
        state = self.state
        if self.heard.link:
            return self._holder_of_link()
        if not state.proven and not state.verified_email:
            return self.identity
        return replace(self.identity, email=state.verified_email or self.identity.email, proven=tuple(state.proven))

    @property
    def offers_a_person(self) -> bool:
        return any(choice.kind == "person" for choice in self.choices)

    def owns(self, order: Order) -> bool:
        """A guest who has proved an order may see it, but does not own it."""
        return access(self.shopper, order) == Access.FULL

    def _holder_of_link(self) -> Shopper:
        """Mail gets forwarded, so a link is at best a guest who has proved the shopper's orders."""
        if self.heard.link == "unverified":
            return Shopper()
        state = self.state
        shopper = replace(self.identity, email=state.verified_email or self.identity.email)
        theirs = [order.number for order in self.context.shop.recent_orders(shopper, ask=False)]
        return Shopper(email=state.verified_by_link, proven=(*theirs, *state.proven))

    def choose_language(self) -> None:
        if self.heard.language:
            self.state.language = self.heard.language
        elif self.state.asking_for != "address":  # an address is in its country's language
            self.state.language = language_of(self.text, self.state.language)

    def read(self, *, with_model: bool = True) -> Reading:
        if self.reading is None:
            pending = f"asked for {self.state.asking_for or 'a yes or no'}" if self.state.tasks else ""
            started = time.perf_counter()
            self.reading = self.understanding.read(self.text, self.model_use if with_model else None, pending)
            self.seconds["understand"] += time.perf_counter() - started
        return self.reading

    def write(self, words: Phrase | str) -> str:
        return words if isinstance(words, str) else self.context.release.write(words, self.state.language).text

    def say(self, *phrases: Phrase, buttons: Sequence[Button] = ()) -> Reply:
        """One reply, with a line for each phrase."""
        started = time.perf_counter()
        lines = [self.context.release.write(each, self.state.language) for each in phrases]
        self.seconds["render"] += time.perf_counter() - started
        for each, line in zip(phrases, lines, strict=True):
            if each.key in self.context.release.policy.reworded:  # publishing admits only informational replies
                line.text = self.understanding.reword(line, self.model_use)
        self.templates += [each.key for each in phrases]
        if failed := [each.key for each, line in zip(phrases, lines, strict=True) if line.failed]:
            self.notes["failed_templates"] = failed
        receipts = [receipt for line in lines for receipt in line.receipts]
        reply = Reply(id=0, text="\n".join(line.text for line in lines), choices=[], facts=receipts)
        self.replies.append(reply)
        self.offer(*buttons)
        return reply

    def offer(self, *buttons: Button) -> None:
        """Add buttons to the last reply. Their ids are new, so no earlier button can stand for one."""
        for button in buttons:
            label = self.write(button.label)
            identifier = secrets.token_hex(6)
            self.replies[-1]["choices"].append({"id": identifier, "label": label})
            details = {"kind": button.kind, "value": button.value, "order": button.order, "offered": button.offered}
            self.choices.append(Choice(id=identifier, label=label, **details))

    def finish(self, *phrases: Phrase, buttons: Sequence[Button] = ()) -> NoReturn:
        self.say(*phrases, buttons=buttons)
        raise Done

    def ask(self, question: Question, *phrases: Phrase, buttons: Sequence[Button] = (), about: str = "") -> NoReturn:
        """`about` tells apart two questions of one kind, such as the variants of two items."""
        self.count_try(f"{question}:{about}")
        self.say(*phrases, buttons=buttons)
        self.state.asking_for = question
        raise Pause("asking")

    def count_try(self, question: str) -> None:
        """Offer a person to a shopper who keeps getting the same question."""
        state = self.state
        if question != state.question:
            state.question = question
            state.failed_tries = 0
            return
        is_repeated = self.notes.get("repeated", False)
        has_failed = self.event in ("answer", "unclear") or (self.event == "request" and is_repeated)
        if not has_failed:
            return
        state.failed_tries += 1
        if state.failed_tries >= TRIES_BEFORE_A_PERSON or is_repeated:
            button = replace(person_button(state.last_order, "stuck"), offered=False)  # a hint asks nothing
            self.say(phrase("person.hint"), buttons=[button])
