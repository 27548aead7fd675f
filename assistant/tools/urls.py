"""An endpoint for each tool."""

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from assistant.channels.rest.keys import key_of
from assistant.channels.rest.kind import KIND
from assistant.pipeline import release
from assistant.tools import shapes
from assistant.tools.calls import CHANNEL_KIND, Call
from assistant.tools.registry import TOOLS, Tool
from common.rest.endpoints import Endpoint, body


def _endpoint(tool: Tool) -> URLPattern:
    class ToolView(Endpoint):
        scope = tool.scope

        @extend_schema(
            tool.name, request=tool.arguments, responses=tool.result, description=tool.description, tags=["tools"]
        )
        def post(self, request: Request) -> Response:
            key = key_of(request)
            arguments = body(request, tool.arguments)
            if isinstance(arguments, shapes.ForChange):
                arguments.idempotency_key = arguments.idempotency_key or request.headers.get("Idempotency-Key")
            kind = request.META.get("asgi.scope", {}).get(CHANNEL_KIND, KIND)
            context, _ = release.context(key.channel, kind)
            return Response(tool.run(Call(key, context), arguments))

    return path(f"tools/{tool.name}", ToolView.as_view())


urlpatterns = [_endpoint(tool) for tool in TOOLS.values()]
