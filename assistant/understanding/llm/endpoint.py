"""One request to an OpenAI-compatible server. Importing this imports `openai`, so only a call should."""

import json
import threading
from dataclasses import dataclass
from functools import cache
from typing import Any

import openai
from django.conf import settings
from django.utils.translation import gettext as _

from assistant.understanding.llm.parser import MOST_TOKENS
from common.errors import Temporary, Unavailable
from common.outside import event_loop

# What to send in place of an option that a server refuses. OpenAI's reasoning models refuse the first two.
_INSTEAD: dict[str, dict[str, Any]] = {
    "max_tokens": {"max_completion_tokens": MOST_TOKENS},
    "temperature": {},
    "response_format": {},
}
_setting_up = threading.Lock()


class Silent(Temporary):
    """No answer came in time. The server may have done the work, and charged for it."""


@dataclass(frozen=True)
class Completion:
    text: str
    finished: bool  # False if it was cut off or filtered
    tokens: int | None


class Endpoint:
    def __init__(self, url: str, key: str, model: str) -> None:
        self._model = model
        self._key = key
        self._client = openai.AsyncOpenAI(base_url=url, api_key=key or "none", max_retries=0)
        self._create = self._client.chat.completions.with_raw_response.create
        self._refused: set[str] = set()

    def complete(self, messages: list[dict[str, str]], timeout: float) -> Completion:
        options = self._options()
        try:
            body = event_loop.run(self._send(messages, options), max(timeout, 0))
        except (TimeoutError, openai.APITimeoutError):
            raise Silent(_("The model did not answer in time.")) from None
        except openai.APIStatusError as error:
            raise self._fault(error, options) from None
        except openai.OpenAIError:
            raise Temporary(_("The model's server could not be reached. Check OPENAI_BASE_URL.")) from None
        return _completion(body)

    async def _send(self, messages: Any, options: dict[str, Any]) -> bytes:
        response = await self._create(model=self._model, messages=messages, extra_body=options)
        return response.http_response.content

    def _options(self) -> dict[str, Any]:
        wanted = {"max_tokens": MOST_TOKENS, "temperature": 0, "response_format": {"type": "json_object"}}
        options: dict[str, Any] = {}
        for name, value in wanted.items():
            options |= _INSTEAD[name] if name in self._refused else {name: value}
        return options | dict(settings.MODEL_OPTIONS)

    def _fault(self, error: openai.APIStatusError, options: dict[str, Any]) -> Unavailable:
        status = error.status_code
        said = self._quote(error)
        named = {name for name in _INSTEAD if name in options and name in said}
        if status in (400, 422) and named:
            self._refused |= named
            return Temporary(_("The server refused an option, which is left out from now on.") + f" {said}")
        if status in (401, 403):
            return Unavailable(_("The server refused the key. Check OPENAI_API_KEY.") + f" {said}")
        if status == 404:
            return Unavailable(_("No such model or path. Check SHOPCLERK_MODEL and OPENAI_BASE_URL.") + f" {said}")
        if status == 402 or error.code == "insufficient_quota":
            return Unavailable(_("The account with the model's provider has no credit left.") + f" {said}")
        if status in (408, 409, 429) or status >= 500:
            return Temporary(_("The model's server is busy or failing.") + f" {said}")
        return Unavailable(_("The server refused the request.") + f" {said}")

    def _quote(self, error: openai.APIStatusError) -> str:
        """The start of the server's own message, without the key."""
        message = error.body
        if isinstance(message, dict):
            message = message.get("message", message)
        text = str(message)
        if self._key:
            text = text.replace(self._key, "…")
        return f"({error.status_code}: {text[:200]})"


def configured() -> Endpoint:
    with _setting_up:
        return _endpoint(settings.MODEL_URL, settings.MODEL_KEY, settings.MODEL)


@cache
def _endpoint(url: str, key: str, model: str) -> Endpoint:
    try:
        return Endpoint(url, key, model)
    except Exception as error:  # the client's HTTP library has errors of its own for a malformed address
        raise Unavailable(_("OPENAI_BASE_URL is not a usable address.")) from error


def _completion(body: bytes) -> Completion:
    """The client checks nothing of a 200, not even that it is JSON."""
    try:
        answer = json.loads(body)
        choice = answer["choices"][0]
        content = choice["message"].get("content") or ""
        if not isinstance(content, str):
            content = "".join(part["text"] for part in content if part.get("type", "text") == "text")
        tokens = (answer.get("usage") or {}).get("total_tokens")
        finished = choice.get("finish_reason") not in ("length", "content_filter")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unavailable(_("The answer was not a chat completion. OPENAI_BASE_URL usually ends in /v1.")) from None
    is_plausible = type(tokens) is int and 0 < tokens < 10**6
    return Completion(content, finished, tokens if is_plausible else None)
