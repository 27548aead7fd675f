"""What every REST view shares: bodies are pydantic models, in and out."""

from collections.abc import Mapping
from typing import Any

import pydantic_core
from django.http import HttpResponse
from pydantic import BaseModel, ValidationError
from rest_framework.request import Request
from rest_framework.views import APIView

from common.errors import Refused
from common.errors import explain as explain
from common.server.admission import admit_body


class Endpoint(APIView):
    """`scope` is what the caller's key must have; `scopes` overrides it by HTTP method."""

    scope = ""
    scopes: Mapping[str, str] = {}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        admit_body(request._request)


class HeldResponse(HttpResponse):
    """An answer that the server holds back, with no thread, until a better one is `finished`."""

    async def finished(self) -> HttpResponse:
        raise NotImplementedError


def body[T: BaseModel](request: Request, shape: type[T]) -> T:
    try:
        return shape.model_validate_json(request._request.body or b"{}")
    except ValidationError as error:
        code = "invalid_json" if error.errors()[0]["type"] == "json_invalid" else "invalid_request"
        raise Refused(code, explain(error), 400) from None


def query[T: BaseModel](request: Request, shape: type[T]) -> T:
    return valid(request.query_params.dict(), shape)


def valid[T: BaseModel](values: object, shape: type[T]) -> T:
    try:
        return shape.model_validate(values)
    except ValidationError as error:
        raise Refused("invalid_request", explain(error), 400) from None


def json_response(data: object) -> HttpResponse:
    return HttpResponse(pydantic_core.to_json(data), content_type="application/json")
