"""Finding the names of products in folded text: whole, in part, or misspelt."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

from common.text import HAN, clean, fold, has_han
from languages.words import Topic, captured

MOST_COMPARED = 12  # of a text's mentions; in a large catalogue each can fit thousands of names

_TERM = re.compile(rf"(?=([{HAN}]{{2}}))|([^\W_{HAN}]+)")
_words = Topic("names")
_EVERYDAY = frozenset(_words.words("EVERYDAY"))
_NOUN = _words.pattern("NOUN")
_SINGULARS: list[Callable[[str], str]] = list(_words.by_language("singular").values())


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    names: tuple[str, ...]  # more than one where the words fit several alike


def _terms(text: str) -> list[tuple[str, int, int]]:
    """Words in the singular, and pairs of Chinese characters, each with its span."""
    terms = []
    for match in _TERM.finditer(text):
        term = match[1] or match[2]
        terms.append((_singular(term), match.start(), match.start() + len(term)))
    return terms


def _singular(word: str) -> str:
    for singular in _SINGULARS:
        word = singular(word)
    return word


def _is_telling(term: str) -> bool:
    return term not in _EVERYDAY and not term.isdigit() and (len(term) >= 3 or (len(term) == 2 and term.isalpha()))


class NameIndex:
    def __init__(self, names: Iterable[str]) -> None:
        self._terms: dict[str, set[str]] = {}
        self._names: dict[str, set[str]] = defaultdict(set)
        self._by_ending: dict[str, set[str]] = defaultdict(set)
        self._of_one_character: dict[str, set[str]] = defaultdict(set)
        for name in names:
            folded = fold(clean(name))
            self._terms[name] = {term for term, _, _ in _terms(folded)}
            self._by_ending[folded[-1:]].add(name)
            for term in self._terms[name]:
                self._names[term].add(name)
            if len(folded) == 1 and has_han(folded):
                self._of_one_character[folded].add(name)
        self._spellings: dict[str, list[str]] = defaultdict(list)  # by first letter, which is rarely the slip
        for term in self._names:
            if len(term) >= 4 and _is_telling(term):
                self._spellings[term[0]].append(term)

    def mentions(self, folded: str, most: int | None = None) -> list[Mention]:
        """In the order written."""
        found = list(islice(self._runs(folded), most))
        found += [
            Mention(at, at + 1, tuple(sorted(names)))
            for at, character in enumerate(folded)
            if (names := self._of_one_character.get(character)) and not any(run.start <= at < run.end for run in found)
        ]
        return sorted(found, key=lambda mention: mention.start) or list(islice(self._nouns(folded), most))

    def _runs(self, folded: str) -> Iterator[Mention]:
        """Each run of words that fits one name."""
        words = [(self._spelt(term), start, end) for term, start, end in _terms(folded)]
        at = 0
        while at < len(words):
            names = self._names.get(words[at][0], set())
            last = at
            while last + 1 < len(words) and self._runs_on(folded, words[last], words[last + 1]):
                if not (narrower := names & self._names.get(words[last + 1][0], set())):
                    break
                names = narrower
                last += 1
            run = {term for term, _, _ in words[at : last + 1]}
            is_telling = any(map(_is_telling, run))
            # Everyday words name a product only where they are all of its name: "Small Change", or "Swap" said alone.
            if is_telling or len(run) > 1 or len(words) == 1:
                whole = sorted(name for name in names if self._terms[name] <= run)
                if whole or (names and is_telling):
                    yield Mention(words[at][1], words[last][2], tuple(whole or sorted(names)))
            at = last + 1

    @staticmethod
    def _runs_on(folded: str, word: tuple[str, int, int], following: tuple[str, int, int]) -> bool:
        return not re.search("[,;、。]", folded[word[2] : following[1]])

    def _spelt(self, term: str) -> str:
        if term in self._names or len(term) < 5 or not _is_telling(term):
            return term
        known = self._spellings.get(term[0], [])
        close = process.extractOne(term, known, scorer=OSA.distance, score_cutoff=1 if len(term) < 9 else 2)
        return close[0] if close else term

    def _nouns(self, folded: str) -> Iterator[Mention]:
        """A Chinese name ends in its noun, which shoppers use alone: 杯子 for 保温杯."""
        found = ((match, self._by_ending.get(captured(match))) for match in _NOUN.finditer(folded))
        return (Mention(*match.span(), tuple(sorted(names))) for match, names in found if names)

    def best(self, folded: str) -> list[str]:
        """The names that most of the text's words fit."""
        fit: dict[str, int] = defaultdict(int)
        for mention in self.mentions(folded, MOST_COMPARED):
            for name in mention.names:
                fit[name] += mention.end - mention.start
        most = max(fit.values(), default=0)
        return [name for name, length in fit.items() if length == most]
