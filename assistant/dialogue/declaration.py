"""What a flow declares. The tables of intents, the catalogue, the diagram and the tools are derived from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from orders.types import SENT_BACK, Kind

type Slot = Literal["order", "items", "variant", "address", "reason", "problem", "product"]


def gettext_noop(text: str) -> str:
    """Marks a title for makemessages, which goes by this name. The admin translates it."""
    return text


def ngettext_lazy(singular: str, plural: str) -> tuple[str, str]:
    """The same, for words that go with a count."""
    return singular, plural


@dataclass(frozen=True)
class ReplyEntry:
    """A reply that operators can edit. Its first wording is in the starter's replies.yaml."""

    group: str
    key: str
    title: str
    about: str = ""  # the sets of facts that it gets, such as "order request"
    shows: str = ""  # the facts that its wording must keep
    informational: bool = False  # neither a confirmation, a refusal nor an outcome


@dataclass(frozen=True)
class DecisionEntry:
    """A decision that operators' rules take. For a change, the key is the kind of request."""

    key: str
    title: str
    cases: tuple[str, str]  # how a review counts them
    outcomes: Mapping[str, str]  # name: what it means
    default: str
    unknown: str | None = None  # the outcome when a rule needs a missing fact; None passes over that rule
    replies: Mapping[str, str] = field(default_factory=dict)  # outcome: the reply that it leads to


@dataclass(frozen=True, kw_only=True)
class Flow:
    intent: str
    title: str
    run: Callable[[Turn, Task], None]
    position: int = 1000  # in the admin's lists
    slots: tuple[Slot, ...] = ()  # what it may have to ask for
    kind: Kind | None = None  # of the request that it makes
    decision: DecisionEntry | None = None
    replies: tuple[ReplyEntry, ...] = ()

    tool: str = ""  # describes the tool that proposes its kind of request, over REST and MCP
    wants_photos: bool = False
    takes_several_orders: bool = False  # "#1042 and #1043" is then a task for each
    instead_if_shipped: str = ""  # the intent to offer when the rules refuse because it has shipped
    asks_for_a_yes: bool = False  # for a change that is no request of its own, and so has no kind
    recognises: Callable[[Turn], bool] | None = None  # its own test of a message, in place of examples
    reported_as: str = ""  # the intent that the API gives for it, if not its own

    @property
    def is_a_change(self) -> bool:
        return self.kind is not None or self.asks_for_a_yes

    @property
    def is_offered(self) -> bool:
        """As a button, when a message is unclear."""
        return self.recognises is None and self.intent != "small_talk"

    @property
    def is_about_an_order(self) -> bool:
        return "order" in self.slots

    @property
    def sends_goods_back(self) -> bool:
        return self.kind in SENT_BACK
