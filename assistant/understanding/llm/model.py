"""The third tier: what the model is asked, and which of its answers are believed."""

import json
import time
from collections.abc import Callable
from functools import partial
from typing import Literal

from django.conf import settings
from django.utils.translation import gettext as _

from assistant.dialogue.registry import taught_intents
from assistant.understanding.llm import budget, calls, parser
from assistant.understanding.masking import mask
from assistant.understanding.reading import ModelUse
from common.errors import Temporary, Unavailable
from common.text import fold
from languages import DEFAULT
from workflows import starter
from workflows.content import Content

LONGEST = 600  # characters of a message that are sent


def is_on() -> bool:
    return bool(settings.MODEL) and "model" in settings.TIERS


class Model:
    """A release's prompts. Its methods raise `Unavailable` if the model could not be asked."""

    def __init__(self, content: Content) -> None:
        written = {name: prompt for name, prompt in content.prompts.items() if prompt.strip()}
        self.prompts: dict[str, str] = starter.section("prompts") | written
        self._intents = {*taught_intents(), *content.intents}
        own = [f"{key}: {_describe(content, key)}" for key in content.intents]
        self.intent_prompt = "\n".join([self.prompts["intent"].strip(), *own])

    def intent(self, text: str, state: str, use: ModelUse) -> str | None:
        question = f"Pending: {mask(state)}\n{quoted(text)}" if state else quoted(text)
        found = calls.ask(self.intent_prompt, question, "intent", lambda name: name.lower() in self._intents, use)
        return found and found.lower()

    def extract(self, wanted: Literal["reason"], text: str, use: ModelUse) -> str | None:
        """The shopper's own words, never the model's: what it names is looked up in the message."""
        folded = fold(text)
        found = calls.ask(self.prompts[wanted].strip(), quoted(text), wanted, lambda words: fold(words) in folded, use)
        if not found:
            return None
        start = folded.index(fold(found))
        return text[start : start + len(found)]


def quoted(text: str) -> str:
    """As a JSON string, so that nothing in a message can pass for a line of the prompt."""
    return json.dumps(mask(text)[:LONGEST], ensure_ascii=False)


def _describe(content: Content, key: str) -> str:
    title = content.intents[key].title
    examples = [quoted(text[:80]) for text in content.examples.get(key, [])[:2]]
    return ", like ".join([" ".join(title.best_for(DEFAULT).split()), *examples])


def test_connection() -> tuple[bool, str]:
    """Whether the model reads a plain message, and what is wrong if not. It goes around the cache and the breaker."""
    if not settings.MODEL:
        return False, _("No model is set up. Set SHOPCLERK_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY, then restart.")
    from assistant.understanding.llm import endpoint  # its first import takes none of the test's time

    messages = calls.conversation(Model(Content()).intent_prompt, quoted("Where is my parcel?"))
    start = time.monotonic()
    try:
        completion = _probe(partial(endpoint.configured().complete, messages), start + calls.DEADLINE)
    except Unavailable as error:
        return False, str(error)
    answer = completion.text
    facts = {"model": settings.MODEL, "seconds": time.monotonic() - start, "answer": answer[:200]}
    if not completion.finished:
        return False, _("%(model)s ran out of tokens. If it is a reasoning model, turn its reasoning off.") % facts
    if (parser.value(answer, "intent") or "").lower() != "order_status":
        return False, _("%(model)s answered, but misread a plain question about an order: %(answer)s") % facts
    if not is_on():
        return False, _("%(model)s works, but SHOPCLERK_TIERS leaves the model out.") % facts
    if not budget.has_room(calls.estimated_tokens(starter.section("prompts")["intent"]) + parser.MOST_TOKENS):
        return False, _("%(model)s works, but today's token budget is spent. See SHOPCLERK_DAILY_TOKENS.") % facts
    return True, _("%(model)s read the test message right in %(seconds).1f s.") % facts


def _probe[T](attempt: Callable[[float], T], end: float, tries: int = 3) -> T:
    try:
        return attempt(end - time.monotonic())
    except Temporary:
        if tries == 1 or time.monotonic() >= end:
            raise
        return _probe(attempt, end, tries - 1)
