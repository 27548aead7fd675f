"""The second tier: a linear model over hashed features, stored as plain arrays."""

import io
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.understanding.features import features, values

type Ranking = list[tuple[str, float]]

# Margins run from about -1 to 1 however many examples there are, so one calibration serves every release.

SHARPNESS = 4.0
NONE_OF_THEM = -0.3  # the margin of a silent rival, which wins when no label fits


@dataclass(frozen=True)
class Classifier:
    labels: NDArray[np.str_]
    vocabulary: NDArray[np.uint32]  # the features, sorted
    seen_in: NDArray[np.uint32]  # how many examples have each
    examples: NDArray[np.uint32]  # how many each label has
    usual_length: NDArray[np.float32]  # of an example's vector
    weights: NDArray[np.float16]  # by feature and label
    bias: NDArray[np.float32]

    def rank(self, text: str) -> Ranking:
        """Every label with its probability, the likeliest first."""
        if not len(self.labels):
            return []
        odds = np.exp(SHARPNESS * (self._margins(text) - NONE_OF_THEM))
        chances = odds / (1 + odds.sum())
        return sorted(zip(self.labels.tolist(), chances.tolist(), strict=True), key=lambda pair: -pair[1])

    def _margins(self, text: str) -> NDArray[np.float64]:
        """Features that no example had still count in the text's length, so a strange text gets small margins."""
        found = np.array(features(text), np.uint32)
        places = np.minimum(np.searchsorted(self.vocabulary, found), len(self.vocabulary) - 1)
        known = self.vocabulary[places] == found
        vector = values(found, self.seen_in[places] * known, int(self.examples.sum()))
        evidence = vector[known] @ self.weights[places[known]]
        return np.asarray(evidence / divisor(np.linalg.norm(vector), self.usual_length) + self.bias, np.float64)


def divisor(length: Any, usual: Any) -> Any:
    """Stops a long text from outweighing a short one, without making a fragment as sure as a sentence."""
    return np.sqrt((length**2 + usual**2) / 2)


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
