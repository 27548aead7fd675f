"""The second tier: a linear model and the nearest example vote together. Both are stored as plain arrays."""

import io
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.understanding.classifier.features import features, values

type Ranking = list[tuple[str, float]]

# Margins run from about -1 to 1 however many examples there are, so one calibration serves every release.
SHARPNESS = 3.2
NONE_OF_THEM = -0.3  # the margin of a silent rival, which wins when no label fits
NEARNESS = 1.5  # how much a label's margin gains from the likeness of its nearest example
USUAL_LIKENESS = 0.35  # at which it gains nothing
MANY = 3000  # examples; the linear model remembers each of far fewer, and needs no such help
TOO_COMMON = 1000  # examples; a feature that more have is not worth following to them


@dataclass(frozen=True)
class Classifier:
    """Examples are numbered label by label."""

    labels: NDArray[np.str_]
    first_example: NDArray[np.int64]  # of each label
    lengths: NDArray[np.float32]  # of each example's vector
    usual_length: NDArray[np.float32]
    vocabulary: NDArray[np.uint32]  # the features, sorted
    first_holder: NDArray[np.int32]  # where each feature starts in `holders`, and where the last one ends
    holders: NDArray[np.int32]  # the examples that have each feature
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
        vector = values(found, (self.first_holder[places + 1] - self.first_holder[places]) * known, len(self.lengths))
        length = divisor(np.linalg.norm(vector), self.usual_length)
        places = places[known]
        vector = vector[known]
        linear = vector @ self.weights[places] / length + self.bias
        likeness = np.maximum.reduceat(self._overlaps(places, vector) / self.lengths, self.first_example) / length
        nearness = NEARNESS * min(len(self.lengths) / MANY, 1)
        return np.asarray(linear + nearness * (likeness - USUAL_LIKENESS), np.float64)

    def _overlaps(self, places: NDArray[np.intp], vector: NDArray[np.float32]) -> NDArray[Any]:
        """The vector's dot product with every example."""
        starts = self.first_holder[places]
        counts = self.first_holder[places + 1] - starts
        counts[counts > TOO_COMMON] = 0
        entries = np.arange(counts.sum()) + np.repeat(starts - (np.cumsum(counts) - counts), counts)
        return np.bincount(self.holders[entries], np.repeat(vector**2, counts), len(self.lengths))


def divisor(length: Any, usual: Any) -> Any:
    """Stops a long text from outweighing a short one, without making a fragment as sure as a sentence."""
    return np.sqrt((length**2 + 2 * usual**2) / 3)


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
