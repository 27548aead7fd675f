"""The seam between understanding and the dialogue."""

from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from workflows.snapshot import Written

type Tier = Literal["pattern", "classifier", "model", "none"]


@dataclass(frozen=True, slots=True)
class Reading:
    intent: str | None = None  # None when unsure
    confidence: float = 0.0
    tier: Tier = "none"
    suggestions: tuple[str, ...] = ()  # up to three intents to offer, when unsure


@dataclass(frozen=True, slots=True)
class FaqMatch:
    sure: str | None = None  # the key of the FAQ to answer with
    likely: tuple[str, ...] = ()  # else up to three to offer


@dataclass(slots=True)
class ModelUse:
    """What one message cost. Each call is kept for the trace: masked prompt, raw answer, tokens, ms, any fault."""

    tokens: int = 0
    calls: list[dict[str, Any]] = field(default_factory=list)


class Understanding(Protocol):
    """Texts are `clean`, in the shopper's own letter case. The last three may raise `NeedsNetwork`."""

    def certain(self, text: str) -> str | None:
        """The intent, if a pattern is certain of it. Cheap enough to ask of every clause."""

    def faq(self, text: str) -> FaqMatch: ...

    def read(self, text: str, use: ModelUse | None, state: str = "") -> Reading:
        """All tiers, or the local ones if `use` is None. `state` is one line on what is pending."""

    def extract(self, wanted: Literal["reason"], text: str, use: ModelUse) -> str | None:
        """Words of `text` that the model takes for the wanted value. None without a model."""

    def reword(self, written: Written, use: ModelUse) -> str:
        """The model's wording of a reply if it is faithful, and otherwise the reply's own."""
