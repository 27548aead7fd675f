"""Who calls a tool, and the orders that they may reach."""

from dataclasses import dataclass

from assistant.channels.rest.keys import customer_for
from assistant.channels.rest.models import ApiKey
from assistant.dialogue.context import Context
from assistant.tools.shapes import ForCustomer
from common.errors import Refused
from orders.access import Access, Shopper, access
from orders.types import Order

CHANNEL_KIND = "shopclerk.channel_kind"  # in the ASGI scope of a call that did not come by REST


@dataclass(frozen=True)
class Call:
    key: ApiKey
    context: Context

    def shopper(self, arguments: ForCustomer, *, required: bool = False) -> Shopper:
        if self.key.customer_id and arguments.email:
            raise Refused("wrong_customer", "This key serves one customer. Leave out the email.", 403)
        shopper = Shopper(customer_for(self.key, arguments.customer_id), arguments.email or "")
        if required and not shopper.is_known:
            raise Refused("customer_required", "Say whose order it is: give customer_id or email.", 400)
        return shopper

    def order(self, number: str, shopper: Shopper, *, fresh: bool = False) -> Order | None:
        """Where no customer is named, the key speaks for the shop, and reads any order."""
        found = self.context.shop.orders_numbered([number], fresh=fresh)
        reachable = [order for order in found if not shopper.is_known or access(shopper, order) == Access.FULL]
        exact = [order for order in reachable if order.number == number]
        return next(iter(exact or reachable), None) if exact or len(reachable) == 1 else None
