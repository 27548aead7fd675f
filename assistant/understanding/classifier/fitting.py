"""Fits the classifiers. It runs as a process of its own, because scikit-learn would add 77 MB to a server for good."""

import json
import sys
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from assistant.understanding.classifier.classifier import Classifier, divisor, dump
from assistant.understanding.classifier.features import features, values

BENEFIT_OF_DOUBT = 0.2  # added to the margin of `other`, whose examples can never cover all that it stands for

_features = cache(features)  # an FAQ's questions are in both classifiers


def fit(examples: dict[str, list[str]]) -> Classifier:
    """A support vector machine for each label, against the rest."""
    labels = sorted(examples)
    sizes = np.array([len(examples[label]) for label in labels], np.int64)
    vocabulary, matrix = _vectors([text for label in labels for text in examples[label]])
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    usual = np.array(np.median(lengths) if labels else 1, np.float32)
    # A last row of zeros belongs to no label: knowing nothing of a text is no reason to choose one.
    scaled = sparse.csr_array(matrix.multiply(1 / divisor(lengths, usual)[:, None]))
    scaled.resize(len(lengths) + 1, len(vocabulary))
    answers = np.append(np.repeat(np.arange(len(labels)), sizes), -1)
    # An intent with one example must be able to take it from a rival with a thousand.
    emphasis = np.append(np.repeat(np.sqrt(np.maximum(np.median(sizes) / sizes, 1)), sizes), 1) if labels else None
    weights = np.zeros((len(vocabulary), len(labels)), np.float16)
    bias = np.zeros(len(labels), np.float32)
    for index, label in enumerate(labels):
        svm = _machine(int(sizes[index]), len(lengths)).fit(scaled, answers == index, emphasis)
        weights[:, index] = svm.coef_[0]
        bias[index] = svm.intercept_[0] + BENEFIT_OF_DOUBT * (label == "other")
    by_feature = matrix.tocsc()
    return Classifier(
        labels=np.array(labels, str),
        first_example=np.cumsum(sizes) - sizes,
        lengths=lengths.astype(np.float32),
        usual_length=usual,
        vocabulary=vocabulary,
        first_holder=by_feature.indptr,
        holders=by_feature.indices,
        weights=weights,
        bias=bias,
    )


def _vectors(texts: list[str]) -> tuple[NDArray[np.uint32], sparse.csr_array]:
    rows = list(map(_features, texts))
    found = np.fromiter(chain.from_iterable(rows), np.uint32)
    vocabulary, columns, seen_in = np.unique(found, return_inverse=True, return_counts=True)
    entries = values(vocabulary, seen_in, len(rows))[columns].astype(float)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return vocabulary, sparse.csr_array((entries, columns.astype(np.int32), starts), (len(rows), len(vocabulary)))


def _machine(own: int, total: int) -> LinearSVC:
    """The fewer examples a label has, the more each weighs, so that a single one is enough."""
    weight = max(1, (min(total, 400) / own) ** 0.5)
    return LinearSVC(C=0.5, tol=0.05, dual=True, class_weight={True: weight}, random_state=0)


if __name__ == "__main__":
    sys.stdout.buffer.write(dump({name: fit(examples) for name, examples in json.load(sys.stdin).items()}))
