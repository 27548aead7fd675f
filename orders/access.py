"""Who may see an order. Chat, REST and MCP all ask `access`."""

from dataclasses import dataclass
from enum import IntEnum

from orders.lookup_keys import same_email, same_phone
from orders.types import OrderData


class Access(IntEnum):
    NONE = 0
    STATUS = 1  # status, contents and tracking, but no address; a change needs a one-time code
    FULL = 2


@dataclass(frozen=True, slots=True)
class Shopper:
    """What is known of whoever asks. The shop, or a one-time code, vouches for the first three."""

    customer_id: str = ""
    email: str = ""
    phone: str = ""
    proven: tuple[str, ...] = ()  # numbers of the orders whose email or phone they gave

    @property
    def is_known(self) -> bool:
        return bool(self.customer_id or self.email or self.phone)


def access(shopper: Shopper, order: OrderData) -> Access:
    owner = order.customer
    if (
        (shopper.customer_id and shopper.customer_id == owner.id)
        or same_email(shopper.email, owner.email)
        or same_phone(shopper.phone, owner.phone)
    ):
        return Access.FULL
    return Access.STATUS if order.number in shopper.proven else Access.NONE


def proves(contact: str, order: OrderData) -> bool:
    """Whether a guest who gives this email or phone has shown the order to be theirs."""
    if "@" in contact:
        return same_email(contact, order.customer.email)
    return same_phone(contact, order.customer.phone) or same_phone(contact, order.ship_to.phone)
