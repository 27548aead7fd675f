"""Asking the model, inside the cache, the budget, the breaker and the deadline."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext_noop

from assistant.understanding.llm import budget, parser
from assistant.understanding.reading import ModelUse
from common.errors import Unavailable
from common.outside import network
from common.text import storable

DEADLINE = 6.0
CACHE_SECONDS = 24 * 3600
UNUSABLE_SECONDS = 300  # at temperature 0, asking again at once would only cost the same again

_EXAMPLE = re.compile(r'^(".*") -> (\{.*\})[ \r]*$\n?', re.MULTILINE)

type Messages = list[dict[str, str]]


def ask(prompt: str, question: str, key: str, accept: Callable[[str], bool], use: ModelUse) -> str | None:
    """The answer's value under `key`, or None unless `accept` takes it. `question` must be masked already.

    Raises `Unavailable` if the model could not be asked or did not answer.
    """
    messages = conversation(prompt, question)
    record: dict[str, Any] = {"for": key, "prompt": f"{prompt}\n\n{question}", "answer": "", "tokens": 0, "ms": 0}
    slot = "model:" + hashlib.sha256(json.dumps([settings.MODEL, messages]).encode()).hexdigest()
    if (cached := cache.get(slot)) is not None:
        record |= {"answer": cached, "cached": True}
        use.calls.append(record)
    else:
        _call(messages, record, use)
    found = None if "fault" in record else parser.value(record["answer"], key)
    if found is None or not accept(found):
        record.setdefault("fault", gettext_noop("The answer was not usable."))
        found = None
    if cached is None:
        cache.set(slot, *(("", UNUSABLE_SECONDS) if found is None else (record["answer"], CACHE_SECONDS)))
    return found


def conversation(prompt: str, question: str) -> Messages:
    """A prompt's examples become earlier turns. Without one, a small model echoes the message in place of JSON."""
    messages = [{"role": "system", "content": _EXAMPLE.sub("", prompt).strip()}]
    for asked, answered in _EXAMPLE.findall(prompt):
        messages += [{"role": "user", "content": asked}, {"role": "assistant", "content": answered}]
    return [*messages, {"role": "user", "content": question}]


def estimated_tokens(text: str) -> int:
    """Four ASCII characters to a token, and one for any other: for the budget, until the server has counted."""
    plain = len(text.encode("ascii", "ignore"))
    return plain // 4 + len(text) - plain + 1


def _call(messages: Messages, record: dict[str, Any], use: ModelUse) -> None:
    """Fills in `record`. A call that is put off with `NeedsNetwork` leaves no mark on `use`."""
    start = time.monotonic()
    fault = None
    try:
        with _within_budget(record):
            network.call("model", lambda timeout: _attempt(messages, record, timeout), deadline=DEADLINE)
    except budget.Spent:
        fault = gettext_noop("The day's token budget is spent.")
    except Unavailable as error:
        fault = storable(str(error))
    record["ms"] = round((time.monotonic() - start) * 1000)
    use.calls.append(record)
    use.tokens += record["tokens"]
    if fault:
        record["fault"] = fault
        raise Unavailable(fault)


@contextmanager
def _within_budget(record: dict[str, Any]) -> Iterator[None]:
    """Outside the deadline, so that a busy database is not held against the model."""
    most = estimated_tokens(record["prompt"]) + parser.MOST_TOKENS
    if not budget.has_room(most):
        raise budget.Spent
    day = budget.reserve(most) if network.may_wait() else None  # else no call will be made
    try:
        yield
    finally:
        if day:
            budget.settle(day, most, record["tokens"])


def _attempt(messages: Messages, record: dict[str, Any], timeout: float) -> None:
    end = time.monotonic() + timeout
    from assistant.understanding.llm import endpoint

    sent = estimated_tokens(record["prompt"])
    try:
        completion = endpoint.configured().complete(messages, end - time.monotonic())
    except endpoint.Silent:
        record["tokens"] += sent
        raise
    record["tokens"] += completion.tokens or sent + estimated_tokens(completion.text)
    record["answer"] = storable(completion.text[: parser.LONGEST])
    if not completion.finished or len(completion.text) > parser.LONGEST:
        record["fault"] = gettext_noop("The answer was cut off.")
