"""Finding the wording behind what a shopper saw, although the facts in it are filled in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log

from common.text import HAN, clean, fold
from workflows.render import MARKUP

LONGEST_QUERY = 2000
ENOUGH = 0.6  # of the query's known words, or of a wording's own
_TOKEN = re.compile(rf"[{HAN}]|[^\W{HAN}]+")


def search(query: str, wordings: Mapping[str, Sequence[str]]) -> list[str]:
    """The keys whose wordings fit, best first. A query may be a few words of one reply, or several replies whole."""
    query = fold(clean(query[:LONGEST_QUERY]))
    texts = [(key, fold(clean(text))) for key, own in wordings.items() for text in dict.fromkeys(own) if text]
    features = [_features(text) for _, text in texts]
    counts = Counter(feature for own in features for feature in own)
    weight = {feature: log(1 + len(texts) / count) for feature, count in counts.items()}
    asked = _features(query) & weight.keys()  # which leaves out the facts
    asked_weight = sum(weight[feature] for feature in asked)
    asked_words = f" {' '.join(_TOKEN.findall(query))} "
    scores: dict[str, float] = {}
    for (key, text), own in zip(texts, features, strict=True):
        shared, whole = (sum(weight[feature] for feature in some) for some in (asked & own, own))
        if query and query in text:
            score = asked_weight + 2 + len(query) / len(text)
        elif (shared and shared >= ENOUGH * min(asked_weight, whole)) or _has_a_branch_in(text, asked_words):
            score = shared + shared / whole
        else:
            continue
        scores[key] = max(score, scores.get(key, 0))
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _has_a_branch_in(text: str, words: str) -> bool:
    """A shopper sees only one branch of "if… else…", which may be a small part of the wording."""
    return "{% els" in text and any(len(run) >= 3 and f" {' '.join(run)} " in words for run in _runs(text))


def _runs(text: str) -> list[list[str]]:
    """The words between one fact or condition and the next."""
    return [_TOKEN.findall(literal) for literal in MARKUP.split(text)]


def _features(text: str) -> set[str]:
    """Words, and pairs of them that no fact stands between."""
    return {feature for run in _runs(text) for feature in (*run, *map(" ".join, pairwise(run)))}
