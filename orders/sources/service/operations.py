"""What Shopclerk can ask of an order service, and the values that it has for each question."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from orders.access import Shopper
from orders.models import KINDS
from orders.types import Kind, OrderData, Request

type Values = dict[str, Any]

CHANGES: tuple[Kind, ...] = ("cancel", "change_address", "change_order", "return", "exchange")
_OF_A_CHANGE = ("id", "kind", "number", "customer_id", "email", "reason", "amount", "extra", "currency")


@dataclass(frozen=True)
class Operation:
    title: StrOrPromise
    values: tuple[str, ...]
    needs_one_of: tuple[str, ...] = ("number",)


OPERATIONS = {
    "order": Operation(_("Read an order"), ("number",)),
    "orders": Operation(
        _("List a customer's orders"), ("customer_id", "email", "phone", "limit"), ("customer_id", "email", "phone")
    ),
    "products": Operation(_("Read products and stock"), ("skus",), ("skus",)),
    "cancel": Operation(KINDS["cancel"], _OF_A_CHANGE),
    "change_address": Operation(KINDS["change_address"], (*_OF_A_CHANGE, "ship_to", "name", "phone", "address")),
    "change_order": Operation(KINDS["change_order"], (*_OF_A_CHANGE, "items")),
    "return": Operation(KINDS["return"], (*_OF_A_CHANGE, "items")),
    "exchange": Operation(KINDS["exchange"], (*_OF_A_CHANGE, "items")),
}


def of_shopper(shopper: Shopper, limit: int) -> Values:
    known = {"customer_id": shopper.customer_id, "email": shopper.email, "phone": shopper.phone}
    return {name: value for name, value in known.items() if value} | {"limit": limit}


def of_change(order: OrderData, request: Request) -> Values:
    """An address is given whole, with the parts that stay, since some systems replace all of it."""
    new_parts = request.new_address.model_dump(exclude_none=True) if request.new_address else {}
    ship_to = order.ship_to.model_dump() | {part: value for part, value in new_parts.items() if value}
    values = request.model_dump(mode="json", exclude_none=True) | ship_to | {"ship_to": ship_to}
    values |= {"number": order.number, "customer_id": order.customer.id, "email": order.customer.email}
    return {name: values[name] for name in OPERATIONS[request.kind].values if values.get(name) is not None}


def arguments_for(mapped: Mapping[str, Any], values: Values) -> Values:
    """For the MCP tool that the operator mapped to the operation."""
    return {theirs: values[ours] for theirs, ours in mapped["arguments"].items() if ours in values}
