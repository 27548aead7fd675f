"""The MCP server at /mcp. A tool call is a call of that tool's REST endpoint, so keys, limits and errors are the same.

Importing the SDK takes time and memory, so this module is loaded by the first request for it.
"""

import asyncio
import json
from functools import cache
from typing import Any

from django.conf import settings
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings

from assistant.channels.mcp.kind import KIND
from assistant.channels.rest.keys import key_for
from assistant.channels.rest.models import ApiKey
from assistant.tools.calls import CHANNEL_KIND
from assistant.tools.registry import TOOLS, Tool
from common.database import threads
from common.errors import Refused
from common.rest.errors import error_response
from common.server import api, lanes
from common.server.bodies import Body

_INSTRUCTIONS = (
    "Orders, stock and changes of one online shop. Tell the customer only what a tool returned. "
    "To change an order: propose, show the proposal's text, and confirm only after a plain yes."
)


@cache
def _described(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.arguments.model_json_schema(),
        output_schema=tool.result.model_json_schema(mode="serialization"),
        annotations=types.ToolAnnotations(
            read_only_hint=tool.scope == "orders:read", destructive_hint=tool.scope == "changes:confirm"
        ),
    )


async def _list_tools(context: Any, params: object) -> types.ListToolsResult:
    scopes = context.request.scope["shopclerk.key"].scopes
    return types.ListToolsResult(tools=[_described(tool) for tool in TOOLS.values() if tool.scope in scopes])


async def _call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
    if params.name in TOOLS:
        scope = context.request.scope | {"path": f"/api/v1/tools/{params.name}", CHANNEL_KIND: KIND}
        response: Any = await lanes.respond(scope, json.dumps(params.arguments or {}).encode())
    else:
        response = error_response(404, "not_found", "There is no such tool. List the tools first.")
    content: list[Any] = [types.TextContent(text=response.content.decode())]
    if response.status_code >= 400:
        return types.CallToolResult(content=content, is_error=True)
    return types.CallToolResult(content=content, structured_content=json.loads(response.content))


_manager = StreamableHTTPSessionManager(
    Server("shopclerk", instructions=_INSTRUCTIONS, on_list_tools=_list_tools, on_call_tool=_call_tool),
    json_response=True,
    stateless=True,
    # The key, not the host's name, is what lets a caller in. A browser page of another origin is still refused.
    security_settings=TransportSecuritySettings(validate_host=False, allowed_origins=[settings.PUBLIC_URL]),
)
_ready = asyncio.Event()


@cache
def _running() -> asyncio.Task[None]:
    async def run() -> None:
        async with _manager.run():
            _ready.set()
            await asyncio.Future()

    return asyncio.create_task(run())


async def application(scope: Any, receive: Any, send: Any) -> None:
    body = Body(scope, receive, settings.MAX_BODY_BYTES)
    try:
        key = await _admit(scope)
        content = await body.small()
    except Refused as refusal:
        response = error_response(refusal.status, refusal.code, refusal.message)
        response["Allow"] = "POST"
        await api.answer(response, body, send)
        return
    events = [{"type": "http.request", "body": content}]

    async def receive_again() -> Any:
        return events.pop() if events else await receive()

    _running()
    await _ready.wait()
    await _manager.handle_request(scope | {"shopclerk.key": key}, receive_again, send)


async def _admit(scope: Any) -> ApiKey:
    authorization = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    key = await threads.in_thread(lambda: key_for(authorization))
    if key is None:
        raise Refused("unauthenticated", "Send an API key as: Authorization: Bearer <key>", 401)
    if scope["method"] == "GET":  # it would hold a stream open for ever, with nothing to send on it
        raise Refused("method_not_allowed", "This server sends no messages of its own. Use POST.", 405)
    return key
