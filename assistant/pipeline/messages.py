"""What a channel hands to the pipeline: who writes, and what."""

from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from assistant.channels.kinds import ChannelKind
from assistant.conversations.models import Conversation
from assistant.dialogue.turn import LinkProof
from languages import DEFAULT
from orders.access import Shopper
from workflows.content import Language


@dataclass(frozen=True, slots=True)
class Caller:
    channel_kind: ChannelKind
    channel: str  # the operator's name for the key or widget
    shopper: Shopper = field(default_factory=Shopper)
    visitor: str = ""  # tells one guest from another
    client: str = ""  # the network address, where no key vouches for the caller
    link: LinkProof = ""

    @property
    def owner(self) -> str:
        names = {
            "customer": self.shopper.customer_id,
            "email": self.shopper.email,
            "phone": self.shopper.phone,
            "visitor": self.visitor,
        }
        for prefix, name in names.items():
            if name:
                return f"{prefix}:{name}"
        return "guest"

    @property
    def is_nameless(self) -> bool:
        """Only a conversation's id tells such a guest from the next."""
        return self.owner == "guest"

    def may_use(self, conversation: Conversation) -> bool:
        return conversation.owner == self.owner and conversation.channel == self.channel

    def new_conversation(self) -> Conversation:
        """It is not stored yet."""
        return Conversation(
            owner=self.owner,
            channel=self.channel,
            channel_kind=self.channel_kind.name,
            customer_id=self.shopper.customer_id,
            email=self.shopper.email,
            phone=self.shopper.phone,
        )


@dataclass(frozen=True, slots=True)
class Message:
    text: str = ""
    choice: str = ""
    conversation_id: str = ""
    message_id: str = ""
    language: Language | None = None  # overrides the language of the text
    likely_language: Language = DEFAULT  # for a new conversation whose text shows none
    received_at: datetime = field(default_factory=timezone.now)
