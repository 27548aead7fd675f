"""How a draft's examples and patterns would read the messages that shoppers lately wrote. No model is asked."""

from dataclasses import dataclass
from functools import cache

from assistant.understanding.classifier import training
from assistant.understanding.reader import Reader
from backoffice.studio import usage
from common.text import clean
from workflows.content import Content

MOST_MESSAGES = 3000


@dataclass
class Drift:
    """The messages that go from one intent to another. An empty one is none that the assistant is sure of."""

    was: str
    now: str
    turns: list[int]  # the newest first


@dataclass
class Rereading:
    messages: int
    drifts: list[Drift]


def reads_otherwise(live: Content, draft: Content) -> bool:
    return live.patterns != draft.patterns or training.fingerprint(live) != training.fingerprint(draft)


def reread(live: Reader, draft: Reader) -> Rereading:
    @cache
    def intents(text: str) -> tuple[str, str]:
        return live.read(text, None).intent or "", draft.read(text, None).intent or ""

    # A turn has a tier if its message was read for an intent, and not taken as a button or an answer.
    turns = list(usage.lately().exclude(tier="").order_by("-created_at").values_list("id", "text")[:MOST_MESSAGES])
    drifts: dict[tuple[str, str], Drift] = {}
    for turn_id, text in turns:
        was, now = intents(clean(text))
        if was != now:
            drifts.setdefault((was, now), Drift(was, now, [])).turns.append(turn_id)
    return Rereading(len(turns), sorted(drifts.values(), key=lambda drift: -len(drift.turns)))
