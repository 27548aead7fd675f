"""The tools. Each is an endpoint under /api/v1/tools/, and a tool at /mcp."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel

from assistant.dialogue.declaration import Flow
from assistant.dialogue.registry import flow_of_kind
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


def _proposing(kind: Kind) -> Tool:
    flow = flow_of_kind(kind)
    description = f"{flow.tool} Needs customer_id or email. Changes nothing until confirm_change."
    run = partial(changes.propose, kind)
    return Tool(f"propose_{kind}", description, "changes:propose", _arguments(flow), shapes.ProposalResult, run)


def _arguments(flow: Flow) -> type[shapes.ForChange]:
    """A caller brings what the chat would ask for."""
    if "address" in flow.slots:
        return shapes.NewAddress
    if "problem" in flow.slots:
        return shapes.WithProblem
    if "items" in flow.slots:
        return shapes.WithItems
    return shapes.ForChange


TOOLS = {
    tool.name: tool
    for tool in (
        _tool(reads.order_status),
        _tool(reads.customer_orders),
        _tool(reads.track_order),
        _tool(reads.product_stock),
        _tool(reads.refund_status),
        *map(_proposing, get_args(Kind.__value__)),
        _tool(changes.confirm_change, "changes:confirm"),
    )
}
