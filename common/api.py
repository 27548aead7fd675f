"""What every REST view shares: bodies are pydantic models, in and out."""

from collections.abc import Iterable, Mapping
from typing import Any

import pydantic_core
from pydantic import BaseModel, ValidationError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from common.errors import Refused
from common.errors import explain as explain


class Endpoint(APIView):
    """`scope` is what the caller's key must have; `scopes` overrides it by HTTP method."""

    scope = ""
    scopes: Mapping[str, str] = {}


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return pydantic_core.to_json(data)


class AlwaysJson(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser | None:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def body[T: BaseModel](request: Request, shape: type[T]) -> T:
    try:
        return shape.model_validate_json(request._request.body or b"{}")
    except ValidationError as error:
        code = "invalid_json" if error.errors()[0]["type"] == "json_invalid" else "invalid_request"
        raise Refused(code, explain(error), 400) from None


def query[T: BaseModel](request: Request, shape: type[T]) -> T:
    try:
        return shape.model_validate(request.query_params.dict())
    except ValidationError as error:
        raise Refused("invalid_request", explain(error), 400) from None
