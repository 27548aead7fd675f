"""Fits the classifiers. It runs as a process of its own, because scikit-learn would add 77 MB to a server for good."""

import json
import sys

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from assistant.understanding.classifier import Classifier, dump
from assistant.understanding.features import features


def fit(examples: dict[str, list[str]]) -> Classifier:
    labels = sorted(examples)
    rows = [features(text) for label in labels for text in examples[label]]
    answers = np.repeat(np.arange(len(labels)), [len(examples[label]) for label in labels])
    vocabulary, columns, counts = np.unique(
        np.array([one for row in rows for one in row], np.uint32), return_inverse=True, return_counts=True
    )
    rarity = (np.log((1 + len(rows)) / (1 + counts)) + 1).astype(np.float32)
    weights, bias = np.zeros((len(vocabulary), len(labels))), np.zeros(len(labels))
    if len(labels) > 1:
        matrix = normalize(sparse.csr_matrix((rarity[columns], columns, np.cumsum([0, *map(len, rows)]))))
        svm = LinearSVC(C=0.5, tol=0.01, random_state=0).fit(matrix, answers)
        weights, bias = svm.coef_.T, svm.intercept_
        if len(labels) == 2:
            weights, bias = np.hstack([-weights, weights]), np.hstack([-bias, bias])
    return Classifier(
        np.array(labels), vocabulary, rarity, (4 * weights).astype(np.float16), (4 * bias).astype(np.float32)
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(dump({name: fit(examples) for name, examples in json.load(sys.stdin).items()}))
