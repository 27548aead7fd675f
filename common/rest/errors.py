"""One shape for every error: {"error": {"code", "message"}}."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel
from rest_framework.exceptions import APIException, Throttled

from common import disk
from common.errors import NeedsNetwork, Refused, Unavailable

logger = logging.getLogger(__name__)
_CODES = {401: "unauthenticated", 429: "rate_limited"}


class Fault(BaseModel):
    code: str
    message: str


class Error(BaseModel):
    error: Fault


class RunAgainSlowly(HttpResponse):
    """Asks the server to run this request again on a thread that may wait for the network."""


def error_response(status: int, code: str, message: str, retry_after: int = 1) -> HttpResponse:
    body = Error(error=Fault(code=code, message=message)).model_dump_json()
    headers = {401: {"WWW-Authenticate": "Bearer"}}.get(status, {})
    if status in (429, 503):
        headers["Retry-After"] = str(retry_after)
    return HttpResponse(body, content_type="application/json", status=status, headers=headers)


def disk_full() -> HttpResponse:
    return error_response(503, "unavailable", "The server's disk is full or takes no writes. Try again later.")


def respond(error: Exception, context: dict[str, Any]) -> HttpResponse:
    match error:
        case Refused():
            return error_response(error.status, error.code, error.message)
        case NeedsNetwork():
            return RunAgainSlowly()
        case APIException():
            code = _CODES.get(error.status_code, error.default_code)
            wait = getattr(error, "wait", 1) if isinstance(error, Throttled) else 1
            return error_response(error.status_code, code, str(error.detail), int(wait))
        case Http404():
            return error_response(404, "not_found", "There is no such thing.")
        case RequestDataTooBig():
            return error_response(413, "too_large", "The body is too large.")
        case SuspiciousOperation():
            return error_response(400, "invalid_request", "The request is malformed.")
        case Unavailable():
            return error_response(503, "unavailable", "A service that this needs did not answer. Try again shortly.")
        case _ if disk.is_full(error):
            logger.warning("A request was refused: the disk is full")
            return disk_full()
        case OperationalError() | InterfaceError():
            logger.warning("The database is unavailable: %s", type(error).__name__)
            return error_response(503, "unavailable", "The database is unavailable. Send this again shortly.")
    logger.error("A request failed", exc_info=error)
    return error_response(500, "internal", "Something went wrong on the server.")


@csrf_exempt
def no_such_endpoint(request: HttpRequest) -> HttpResponse:
    return error_response(404, "not_found", "There is no such endpoint. See /api/docs.")
