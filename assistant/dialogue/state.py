"""All that a conversation remembers. It is stored after every turn, so any worker can take the next."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from languages import DEFAULT
from orders.types import Problem, ShipTo, Terms
from workflows.content import Language

type Mode = Literal["idle", "asking", "confirming", "human"]
type Question = Literal["order", "contact", "code", "items", "variant", "address", "reason", "product", "intent"]
type ChoiceKind = Literal[
    "yes", "no", "intent", "person", "resume", "resend", "no_number", "contact",
    "order", "item", "all_items", "variant", "reason", "problem", "product", "faq",
]  # fmt: skip


class Choice(BaseModel):
    """A button that is on offer now."""

    id: str
    label: str
    kind: ChoiceKind
    value: str = ""
    order: str = ""
    offered: bool = False  # the reply asked "shall I?", so a typed yes presses it


class Pick(BaseModel):
    sku: str
    quantity: int
    wish: str = ""  # the shopper's words on the new variant
    new_sku: str = ""


class Task(BaseModel):
    """One request, and what is known of it so far."""

    intent: str
    text: str = ""  # as it was first put
    numbers: list[str] = Field(default_factory=list)  # as typed, the likeliest first
    number_is_likely: bool = False
    order: str = ""
    not_orders: list[str] = Field(default_factory=list)
    description: str = ""
    contact: str = ""
    contact_is_new: bool = False
    unread: list[str] = Field(default_factory=list)  # texts that may name items, kept until the order is known
    picks: list[Pick] = Field(default_factory=list)
    among: list[list[str]] = Field(default_factory=list)  # for each unclear mention, the SKUs that it may mean
    reason: str = ""
    problem: Problem | None = None
    new_address: ShipTo | None = None
    address_part: str = "address"
    address_is_fragment: bool = False  # only a part of an address was given, so all of it is asked for
    product: str = ""  # the family
    faq: str = ""
    tracking_number: str = ""  # of the parcel sent back


class Proposal(BaseModel):
    """Exactly what a yes would do. Its id becomes the request's."""

    id: str
    action: str  # a kind of change, "withdraw" or "add_tracking"
    order: str
    terms: Terms | None = None
    fingerprint: str  # of everything that was read back
    shown: str = ""
    made_at: datetime
    expires_at: datetime
    accepted: bool = False  # a guest said yes, and still owes the code
    stands_alone: bool = False  # nothing else was said with it or since, so an "ok" can only answer it


class Challenge(BaseModel):
    """A one-time code that was mailed. Only its digest is kept."""

    digest: str
    email: str
    expires_at: datetime
    tries_left: int


class State(BaseModel):
    format: Literal[1] = 1
    mode: Mode = "idle"  # only the machine sets it
    asking_for: Question | None = None
    language: Language = DEFAULT
    active_at: datetime | None = None

    tasks: list[Task] = Field(default_factory=list)  # the first is the one in hand
    choices: list[Choice] = Field(default_factory=list)
    proposal: Proposal | None = None
    unclear_text: str = ""  # what the buttons for an intent are about
    last_order: str = ""
    last_product: str = ""
    notice_shown: str = ""

    question: str = ""  # the question last asked, to notice when it has to be asked again
    failed_tries: int = 0
    last_heard: str = ""  # digests, to notice a repeat
    last_said: str = ""

    proven: list[str] = Field(default_factory=list)
    contact: str = ""  # the email or phone that proved an order
    left: list[str] = Field(default_factory=list)  # the email, phone or both that the shopper gave staff as their own
    verified_email: str = ""
    verified_by_link: str = ""  # the same, for whoever writes through a mailed link
    challenge: Challenge | None = None

    sending: list[str] = Field(default_factory=list)  # ids of the requests whose outcome the order service owes
    ticket: str = ""  # the open one
    staffed: bool = False  # an agent has taken over
    wants_contact: bool = False

    def drop_pending(self) -> None:
        self.drop_question()
        self.tasks = []
        self.unclear_text = ""

    def drop_question(self) -> None:
        self.asking_for = None
        self.proposal = None
        self.challenge = None
        self.question = ""
        self.failed_tries = 0
