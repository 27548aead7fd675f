"""An MCP server, over Streamable HTTP. The operator has mapped its tools to Shopclerk's operations."""

import json
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import httpx2
from django.utils.translation import gettext
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp_types import CallToolResult, TextContent, Tool

from common.errors import NotSent, Temporary, Unusable
from common.outside import outbound
from common.text import storable
from orders.sources.service.backends.native import NativeBackend
from orders.sources.service.operations import CHANGES, Values, arguments_for

_MOST_PAGES = 20

# The SDK logs what it cannot read, which may hold a shopper's details. Every fault reaches our own log anyway.
for _name in ("client", "mcp.client"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


class McpBackend(NativeBackend):
    def __init__(self, url: str, headers: Mapping[str, str], mapping: Mapping[str, Any]) -> None:
        self._url = url
        self._headers = dict(headers)
        self._mapping = mapping

    def tools(self, timeout: float) -> list[dict[str, Any]]:
        async def discover() -> list[Tool]:
            tools = []
            cursor = None
            async with self._connected({}, timeout) as client:
                for _ in range(_MOST_PAGES):
                    page = await client.list_tools(cursor=cursor)
                    tools += page.tools
                    if not (cursor := page.next_cursor):
                        break
            return tools

        return [_described(tool) for tool in outbound.run(discover(), timeout)]

    def ask(self, operation: str, values: Values, timeout: float) -> Any:
        mapped = self._mapping[operation]
        headers = {"Idempotency-Key": values["id"]} if operation in CHANGES else {}
        called = False

        async def call() -> Any:
            nonlocal called
            async with self._connected(headers, timeout) as client:
                called = True
                return _value(await client.call_tool(mapped["tool"], arguments_for(mapped, values)))

        try:
            return outbound.run(call(), timeout)
        except NotSent as fault:
            # The connection that failed may be a later one, to resume the answer or to end the session.
            raise Temporary(str(fault)) if called else fault from None

    @asynccontextmanager
    async def _connected(self, headers: dict[str, str], timeout: float) -> AsyncIterator[Client]:
        async with outbound.client(self._headers | headers, timeout) as http:
            http.event_hooks["response"].append(_require_admission)
            async with Client(streamable_http_client(self._url, http_client=http), validate_tool_results=False) as mcp:
                yield mcp


async def _require_admission(response: httpx2.Response) -> None:
    """The SDK would report these as errors of its own protocol, without the status."""
    if response.request.method == "POST" and response.status_code in (401, 403, 429, 502, 503, 504):
        outbound.body_of(response)


def _value(result: CallToolResult) -> Any:
    """An error says nothing of the order: the tool may have failed before it looked, or after it acted."""
    if result.is_error:
        raise Unusable(gettext("The tool reported an error."))
    value = result.structured_content
    if isinstance(value, dict) and value.keys() == {"result"}:  # how SDKs wrap what is not an object
        value = value["result"]
    elif value is None:
        value = "".join(part.text for part in result.content if isinstance(part, TextContent))
    return json.loads(value) if isinstance(value, str) else value


def _described(tool: Tool) -> dict[str, Any]:
    return {
        "name": storable(tool.name),
        "description": storable(tool.description or "")[:300],
        "arguments": [storable(name) for name in tool.input_schema.get("properties", {})],
        "required": [storable(name) for name in tool.input_schema.get("required", [])],
        "changes_data": bool(tool.annotations and tool.annotations.read_only_hint is False),
    }
