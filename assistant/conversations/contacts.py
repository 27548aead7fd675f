"""Who a conversation's shopper is, and how to reach them."""

from dataclasses import dataclass, replace

from assistant.conversations.models import Conversation
from orders import queries
from orders.access import Access, Shopper, access
from orders.lookup_keys import email_key, phone_key, same_email

RECENT_ORDERS = 5


@dataclass(frozen=True)
class Contact:
    name: str
    email: str
    phone: str
    is_verified: bool  # the shop, or a one-time code, vouches for the email


def shopper_of(conversation: Conversation) -> Shopper:
    """With what they have proved in the chat."""
    state = conversation.state
    return replace(conversation.shopper, email=state.verified_email or conversation.email, proven=tuple(state.proven))


def contact_of(conversation: Conversation) -> Contact:
    """What the shopper left for staff comes first, then what the shop knows of them."""
    shopper = shopper_of(conversation)
    state = conversation.state
    orders = queries.orders_of(shopper, RECENT_ORDERS)
    buyers = [order.customer for order in orders if access(shopper, order) == Access.FULL]
    on_orders = [way or "" for buyer in buyers for way in (buyer.email, buyer.phone)]
    known = [
        *state.left,
        shopper.email,
        state.contact,
        shopper.phone,
        *on_orders,
        *conversation.tickets.order_by("-created_at").values_list("contact", flat=True)[:1],
    ]
    # An order that shares only their phone may be somebody else's in the household.
    on_account = [buyer.email for buyer in buyers if buyer.id and buyer.id == shopper.customer_id]
    email = next((way for way in known if email_key(way)), "")
    return Contact(
        name=next((buyer.name for buyer in buyers if buyer.name), ""),
        email=email,
        phone=next((way for way in known if "@" not in way and phone_key(way)), ""),
        is_verified=any(same_email(email, vouched) for vouched in (conversation.email, shopper.email, *on_account)),
    )
