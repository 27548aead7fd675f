"""The same shop as an MCP server, with tool names of its own to map in the admin: see docs/order-service.md."""

from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp_types import ToolAnnotations
from shop import Shop, command_line

server = MCPServer("Example shop", log_level="WARNING")
reads = server.tool(annotations=ToolAnnotations(read_only_hint=True))
changes = server.tool(annotations=ToolAnnotations(read_only_hint=False, idempotent_hint=True))

Json = dict[str, Any]


@reads
def get_order(order_number: str) -> Json:
    """One order by its number, or null."""
    return {"order": shop.order(order_number)}


@reads
def list_orders(customer_id: str = "", email: str = "", phone: str = "", limit: int = 25) -> Json:
    """A customer's orders, the newest first."""
    return {"orders": shop.orders(customer_id, email, phone, limit)}


@reads
def get_products(skus: list[str]) -> Json:
    """These variants and the others of their products, with their stock."""
    return {"products": shop.products(skus)}


@changes
def cancel_order(order_number: str, idempotency_key: str) -> Json:
    """Cancel an order that has not shipped."""
    return shop.change(idempotency_key, "cancel", order_number)


@changes
def set_delivery_address(order_number: str, ship_to: Json, idempotency_key: str) -> Json:
    """Replace the recipient, phone and address of an order that has not shipped."""
    return shop.change(idempotency_key, "change_address", order_number, ship_to=ship_to)


@changes
def change_items(order_number: str, kind: str, items: list[Json], idempotency_key: str) -> Json:
    """Swap, return or exchange items. `kind` is change_order, return or exchange."""
    return shop.change(idempotency_key, kind, order_number, items=items)


if __name__ == "__main__":
    arguments = command_line(8102)
    shop = Shop(arguments.data)
    print(f"The order service is at http://127.0.0.1:{arguments.port}/mcp", flush=True)
    server.run("streamable-http", port=arguments.port, stateless_http=True)
