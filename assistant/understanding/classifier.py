"""The second tier: a linear model over hashed features, stored as plain arrays."""

import io
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.understanding.features import features

type Ranking = list[tuple[str, float]]


@dataclass(frozen=True)
class Classifier:
    labels: NDArray[np.str_]
    vocabulary: NDArray[np.uint32]  # the features, sorted
    rarity: NDArray[np.float32]  # of each feature
    weights: NDArray[np.float16]  # feature by label, scaled so that a softmax gives probabilities
    bias: NDArray[np.float32]

    def rank(self, text: str) -> Ranking:
        """Every label with its probability, the likeliest first."""
        if not len(self.vocabulary):
            return []
        wanted = np.array(features(text), np.uint32)
        places = np.minimum(np.searchsorted(self.vocabulary, wanted), len(self.vocabulary) - 1)
        known = places[self.vocabulary[places] == wanted]
        values = self.rarity[known]
        length = np.sqrt(values @ values + (len(wanted) - len(known)) * 25) or 1
        scores = values @ self.weights[known].astype(np.float32) / length + self.bias
        odds = np.exp(scores - scores.max())
        return sorted(zip(self.labels.tolist(), (odds / odds.sum()).tolist(), strict=True), key=lambda pair: -pair[1])


def dump(classifiers: dict[str, Classifier]) -> bytes:
    arrays: dict[str, Any] = {
        f"{name}.{field.name}": getattr(one, field.name) for name, one in classifiers.items() for field in fields(one)
    }
    stored = io.BytesIO()
    np.savez(stored, **arrays)
    return stored.getvalue()


def load(stored: bytes) -> dict[str, Classifier]:
    with np.load(io.BytesIO(stored), allow_pickle=False) as arrays:
        names = {key.partition(".")[0] for key in arrays}
        return {name: Classifier(*(arrays[f"{name}.{field.name}"] for field in fields(Classifier))) for name in names}
