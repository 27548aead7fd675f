"""A message as the classifier sees it: words, word pairs, runs of letters and concepts, each hashed to a number."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from assistant.understanding.classifier.concepts import concepts
from common.text import EMAIL, HAN, LINK, clean, fold
from languages.words import Topic

LONGEST = 400  # characters; a request is stated early

# A feature's lowest three bits say which kind it is, and so how much it counts.
_WORD, _PAIR, _LETTERS, _CONCEPT, _GLUE = range(5)
_WEIGHTS = np.array([1, 0.6, 0.75, 1.3, 0.4], np.float32)
_GLUE_WORDS = frozenset(["^", "$", *Topic("concepts").words("GLUE_WORDS")])

_CODE = re.compile(r"#?(?<![a-z0-9-])(?=(?:[a-z-]*+\d){4})[a-z0-9-]+")
_TOKEN = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d+|[#@]")


def features(text: str) -> list[int]:
    plain = _plain(text)
    words = ["0" if token.isdigit() else token for token in _TOKEN.findall(plain)]
    ideas = concepts(plain)
    found = {
        *_hashed(ideas, _CONCEPT),
        *_hashed(map("+".join, combinations(sorted(set(ideas)), 2)), _PAIR),
        *_hashed(map(">".join, pairwise(["^", *ideas, "$"])), _PAIR),
    }
    for pair in pairwise(["^", *words, "$"]):
        found.add(_hash(" ".join(pair), _GLUE if _GLUE_WORDS.issuperset(pair) else _PAIR))
    return list(found.union(*map(_of_word, words)))


def values(found: NDArray[np.uint32], seen_in: NDArray[np.integer], examples: int) -> NDArray[np.float32]:
    """How much each feature counts: more, the fewer of the examples have it."""
    rarity = np.log((1 + examples) / (1 + seen_in)) + 1
    return np.asarray(_WEIGHTS[found & 7] * rarity, np.float32)


def _plain(text: str) -> str:
    """With `#` for a long number or a code, and `@` for an email address or a link."""
    plain = fold(clean(text[:LONGEST])).replace("'", "")
    return _CODE.sub("#", LINK.sub("@", EMAIL.sub("@", plain)))


@lru_cache(maxsize=4096)
def _of_word(word: str) -> tuple[int, ...]:
    """Runs of letters survive a typo or an ending."""
    if word in _GLUE_WORDS:
        return (_hash(word, _GLUE),)
    padded = f"<{word[:24]}>"
    runs = [padded[i : i + n] for n in (3, 4) for i in range(len(padded) - n + 1)] if len(word) > 2 else []
    return (_hash(word, _WORD), *_hashed(runs, _LETTERS))


def _hashed(texts: Iterable[str], kind: int) -> list[int]:
    return [_hash(text, kind) for text in texts]


def _hash(text: str, kind: int) -> int:
    return crc32(text.encode()) & ~7 | kind
