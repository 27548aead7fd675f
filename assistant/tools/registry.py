"""The tools. Each is an endpoint under /api/v1/tools/, and a tool at /mcp."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, get_type_hints

from pydantic import BaseModel

from assistant.tools import changes, reads, shapes
from assistant.tools.calls import Call
from orders.types import Kind


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    scope: str
    arguments: type[BaseModel]
    result: type[BaseModel]
    run: Callable[[Call, Any], BaseModel]


def _tool(run: Callable[[Call, Any], BaseModel], scope: str = "orders:read") -> Tool:
    hints = get_type_hints(run)
    return Tool(run.__name__, run.__doc__ or "", scope, hints["arguments"], hints["return"], run)


def _proposing(kind: Kind, arguments: type[shapes.ForChange], description: str) -> Tool:
    description += " Needs customer_id or email. Changes nothing until confirm_change."
    run = partial(changes.propose, kind)
    return Tool(f"propose_{kind}", description, "changes:propose", arguments, shapes.ProposalResult, run)


TOOLS = {
    tool.name: tool
    for tool in (
        _tool(reads.order_status),
        _tool(reads.customer_orders),
        _tool(reads.track_order),
        _tool(reads.product_stock),
        _tool(reads.refund_status),
        _proposing("cancel", shapes.ForChange, "Propose cancelling a whole order that has not shipped."),
        _proposing("change_address", shapes.NewAddress, "Propose a new recipient, phone or address, before shipping."),
        _proposing("change_order", shapes.WithItems, "Propose other variants (new_sku) of items, before shipping."),
        _proposing("return", shapes.WithItems, "Propose returning items of a delivered order."),
        _proposing("exchange", shapes.WithItems, "Propose exchanging delivered items for other variants (new_sku)."),
        _proposing("problem", shapes.WithProblem, "Propose reporting a problem with a shipped order to staff."),
        _tool(changes.confirm_change, "changes:confirm"),
    )
}
