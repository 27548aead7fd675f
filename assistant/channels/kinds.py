"""What a kind of channel declares. The rest of Shopclerk asks this, and never which kind it is.

A channel is the name that an operator gives to a key or a widget, for rules and charts. Its kind is the code that
serves it: a folder beside this file, whose `kind.py` holds its `KIND`.
"""

from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from importlib import import_module
from typing import Literal

type Proof = Literal[
    "api_key",  # only the shop's own programs can write, and they answer for who the shopper is
    "token",  # anybody can write: a customer with a token that the shop signed, or else a guest
    "none",
]
type Delivery = Literal[
    "caller",  # the program that sent the message fetches them, and passes them on
    "chat_page",  # they show on Shopclerk's own page, and those left unread are mailed with a link to it
]


@dataclass(frozen=True, slots=True)
class ChannelKind:
    name: str  # of its folder; each conversation stores it
    proof: Proof  # of who writes
    shows_cards: bool
    delivery: Delivery  # of the replies that come later: staff's answers and decisions
    forgets_after: timedelta  # of silence: then the open question, and what a guest has proved, are dropped
    proposal_lifetime: timedelta

    @property
    def is_public(self) -> bool:
        """No program of the shop's stands between a stranger and the assistant."""
        return self.proof != "api_key"


# For what no shopper sent: previews, the playground, scenarios, and mail about an order.
NO_CHANNEL = ChannelKind(
    name="",
    proof="none",
    shows_cards=False,
    delivery="caller",
    forgets_after=timedelta(hours=1),
    proposal_lifetime=timedelta(minutes=10),
)


@cache
def kind_named(name: str) -> ChannelKind:
    kind: ChannelKind = import_module(f"assistant.channels.{name}.kind").KIND
    return kind
