"""Who a conversation's shopper is, and how to reach them."""

from dataclasses import dataclass, replace

from assistant.models import Conversation
from orders import reading
from orders.access import Access, Shopper, access
from orders.keys import email_key, phone_key

RECENT_ORDERS = 5


@dataclass(frozen=True)
class Contact:
    name: str
    email: str
    phone: str


def shopper_of(conversation: Conversation) -> Shopper:
    """With what they have proved in the chat."""
    state = conversation.state
    return replace(conversation.shopper, email=state.verified_email or conversation.email, proven=tuple(state.proven))


def contact_of(conversation: Conversation) -> Contact:
    """What the shopper left for staff comes first, then what the shop knows of them."""
    shopper = shopper_of(conversation)
    orders = reading.orders_of(shopper, RECENT_ORDERS)
    buyers = [order.customer for order in orders if access(shopper, order) == Access.FULL]
    known = [
        *conversation.tickets.order_by("-created_at").values_list("contact", flat=True),
        shopper.email,
        conversation.state.contact,
        shopper.phone,
        *(way or "" for buyer in buyers for way in (buyer.email, buyer.phone)),
    ]
    return Contact(
        name=next((buyer.name for buyer in buyers if buyer.name), ""),
        email=next((way for way in known if email_key(way)), ""),
        phone=next((way for way in known if "@" not in way and phone_key(way)), ""),
    )
