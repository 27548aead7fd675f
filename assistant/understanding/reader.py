"""The three tiers in their order, for one release."""

from typing import Literal

from django.conf import settings

from assistant.dialogue.registry import taught_intents
from assistant.understanding import patterns
from assistant.understanding.classifier.classifier import Ranking, load
from assistant.understanding.classifier.training import NO_TOPIC
from assistant.understanding.llm import model, rewording
from assistant.understanding.reading import FaqMatch, ModelUse, Reading
from common.errors import Unavailable
from workflows.content import Content
from workflows.snapshot import Written

SURE = 0.65  # the probability at which the classifier acts
VERY_SURE = 0.83  # and where a model would take the message otherwise
SURE_OF_FAQ = 0.7
WORTH_OFFERING = 0.03  # of an FAQ
MODEL_CONFIDENCE = 0.9  # nominal: a model gives no probability

_NOT_OFFERED = ("other", "small_talk")


class Reader:
    """Implements `Understanding`. It holds nothing that changes, so threads share it."""

    def __init__(self, content: Content, classifier: bytes) -> None:
        self.known = {*taught_intents(), *content.intents}
        self._own = patterns.OwnPatterns(content.patterns)
        classifiers = load(classifier)
        self._intents = classifiers["intents"]
        self._faqs = classifiers["faqs"]
        self.model = model.Model(content)

    def certain(self, text: str) -> str | None:
        """An operator's pattern comes before the built-in ones."""
        if "pattern" not in settings.TIERS:
            return None
        own = self._own.matching(text) & self.known
        if own and (own := own - patterns.refused(text)):
            return own.pop() if len(own) == 1 else None
        return patterns.built_in(text)

    def faq(self, text: str) -> FaqMatch:
        ranking = [guess for guess in self._faqs.rank(text) if guess[0] != NO_TOPIC]
        if ranking and ranking[0][1] >= SURE_OF_FAQ:
            return FaqMatch(sure=ranking[0][0])
        return FaqMatch(likely=tuple(key for key, chance in ranking[:3] if chance >= WORTH_OFFERING))

    def read(self, text: str, use: ModelUse | None, state: str = "") -> Reading:
        if "pattern" in settings.TIERS and (intent := self.certain(text) or patterns.unprompted(text)):
            return Reading(intent, 1.0, "pattern")
        ranking = self.guesses(text)
        if use is None or not model.is_on() or not text or (ranking and ranking[0][1] >= VERY_SURE):
            return from_ranking(ranking)
        try:
            intent = self.model.intent(text, state, use)
        except Unavailable:
            return from_ranking(ranking)
        if intent is None or intent in patterns.refused(text):
            return _unsure(ranking)
        return Reading(intent, MODEL_CONFIDENCE, "model")

    def guesses(self, text: str) -> Ranking:
        """The classifier's view, without the intents that the message turns down."""
        if "classifier" not in settings.TIERS:
            return []
        possible = self.known - patterns.refused(text)
        return [guess for guess in self._intents.rank(text) if guess[0] in possible]

    def extract(self, wanted: Literal["reason"], text: str, use: ModelUse) -> str | None:
        try:
            return self.model.extract(wanted, text, use) if model.is_on() else None
        except Unavailable:
            return None

    def reword(self, written: Written, use: ModelUse) -> str:
        try:
            return rewording.reworded(self.model.prompts["reword"], written, use) if model.is_on() else written.text
        except Unavailable:
            return written.text


def from_ranking(ranking: Ranking) -> Reading:
    """What the classifier alone makes of a message."""
    return Reading(*ranking[0], "classifier") if ranking and ranking[0][1] >= SURE else _unsure(ranking)


def _unsure(ranking: Ranking) -> Reading:
    offered = tuple(intent for intent, _ in ranking if intent not in _NOT_OFFERED)[:3]
    return Reading(confidence=ranking[0][1] if ranking else 0.0, suggestions=offered)
