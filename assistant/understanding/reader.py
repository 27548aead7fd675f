"""The three tiers in their order, for one release."""

from typing import Literal

from django.conf import settings

from assistant.understanding import patterns
from assistant.understanding.classifier import load
from assistant.understanding.reading import FaqMatch, ModelUse, Reading
from workflows.content import Content

SURE = 0.7


class Reader:
    """Implements `Understanding`. It holds nothing that changes, so threads share it."""

    def __init__(self, content: Content, classifier: bytes) -> None:
        self._own = patterns.OwnPatterns(content.patterns)
        classifiers = load(classifier)
        self._intents, self._faqs = classifiers["intents"], classifiers["faqs"]

    def certain(self, text: str) -> str | None:
        if "pattern" not in settings.TIERS:
            return None
        if own := self._own.matching(text):
            own -= patterns.refused(text)
        if own:
            return own.pop() if len(own) == 1 else None
        return patterns.built_in(text)

    def faq(self, text: str) -> FaqMatch:
        ranked = self._faqs.rank(text)
        if ranked and ranked[0][1] >= SURE:
            return FaqMatch(sure=ranked[0][0])
        return FaqMatch(likely=tuple(key for key, _ in ranked[:3]))

    def read(self, text: str, use: ModelUse | None, state: str = "") -> Reading:
        if "pattern" in settings.TIERS and (intent := self.certain(text) or patterns.unprompted(text)):
            return Reading(intent, 1.0, "pattern")
        if "classifier" not in settings.TIERS:
            return Reading()
        refused = patterns.refused(text)
        ranked = [pair for pair in self._intents.rank(text) if pair[0] not in refused]
        if ranked and ranked[0][1] >= SURE:
            return Reading(*ranked[0], "classifier")
        return Reading(suggestions=tuple(intent for intent, _ in ranked if intent not in ("other", "small_talk"))[:3])

    def extract(self, wanted: Literal["reason", "product"], text: str, use: ModelUse) -> str | None:
        return None
