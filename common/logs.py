"""Logs as one JSON object a line, with the request's id and without personal details."""

import json
import logging
import random
import re
import traceback
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

from common.errors import Unavailable

type Respond = Callable[[HttpRequest], HttpResponseBase]

request_id = ContextVar("request_id", default="")

# Only these errors keep their message. Any other may quote a value, and no mask can recognise a name.
_OF_THE_CODE = (AttributeError, ImportError, ImproperlyConfigured, NameError)
_OF_THE_MACHINE = (InterfaceError, OperationalError, OSError, Unavailable)
_OUR_ID = re.compile(r"\b((?=\d*[a-f])[0-9a-f]{32})\b(?!@)")
_LONGEST = 2000
_MOST_CAUSES = 5


def begin_request() -> str:
    new = f"{random.getrandbits(64):016x}"
    request_id.set(new)
    return new


def with_request_id(respond: Respond) -> Respond:
    """Middleware for the pages. The API has none, and `common.server.lanes` does the same there."""

    def identified(request: HttpRequest) -> HttpResponseBase:
        this = begin_request()
        response = respond(request)
        response["X-Request-ID"] = this
        return response

    return identified


class JsonFormatter(logging.Formatter):
    def __init__(self, mask: Callable[[str], str]) -> None:
        super().__init__()
        self._mask = mask

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "request_id": request_id.get() or None,
            "message": self._masked(_message(record)),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = [self._describe(error) for error in _with_causes(record.exc_info[1])]
        return json.dumps(line, ensure_ascii=False)

    def _masked(self, text: str) -> str:
        """The id of a conversation stays whole, though it has runs of digits."""
        parts = _OUR_ID.split(text[:_LONGEST])
        masked = [part if at % 2 else self._mask(part) for at, part in enumerate(parts)]
        return " ".join(filter(None, masked))

    def _describe(self, error: BaseException) -> dict[str, Any]:
        frames = traceback.walk_tb(error.__traceback__)
        return {
            "type": type(error).__name__,
            "message": self._masked(_safe_text(error)) or None,
            "stack": [f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}" for frame, line in frames],
        }


def _safe_text(error: BaseException) -> str:
    if isinstance(error, _OF_THE_CODE + _OF_THE_MACHINE):
        return str(error).partition("\n")[0]
    return ""


def _safe_argument(argument: object) -> object:
    if isinstance(argument, Exception):
        return _safe_text(argument) or type(argument).__name__
    return argument


def _message(record: logging.LogRecord) -> str:
    """Django names the path of a request that failed. A path can name a customer, so its route stands in for it."""
    if isinstance(record.args, tuple):
        arguments = tuple(map(_safe_argument, record.args))
        message = str(record.msg) % arguments if arguments else str(record.msg)
    else:
        message = record.getMessage()
    request = getattr(record, "request", None)
    if record.name == "django.request" and isinstance(request, HttpRequest):
        route = request.resolver_match.route if request.resolver_match else "..."
        return f"{message.partition(':')[0]}: {request.method} /{route}"
    return message


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(_MOST_CAUSES):
        if error is None:
            return
        yield error
        context = None if error.__suppress_context__ else error.__context__
        error = error.__cause__ or context
