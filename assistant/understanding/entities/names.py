"""Finding the names of products in folded text: whole, in part, or misspelt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

from common.text import HAN, clean, fold, has_han

MOST_COMPARED = 12  # of a text's mentions; in a large catalogue each can fit thousands of names

_TERM = re.compile(rf"(?=([{HAN}]{{2}}))|([^\W_{HAN}]+)")
# Words that shoppers use for their own ends, even where they also stand in a product's name.
_EVERYDAY = frozenset(
    "the and for with from that this these those have has had not but all any one two new old other another order "
    "item return refund exchange change cancel swap size color colour stock price back just only want would like "
    "need please where when what which how much are was can could you your get got its into out off too both "
    "different option thing something ship shipped delivery address number today yesterday last first there still "
    "more small large medium wrong right again sorry meant instead same sell available "
    "am an as at be by do go he hi if in is it me my no of oh ok on or so to up us we id re ll ve xs xl cm mm ml kg oz "
    "订单 退货 退款 换货 发货 快递 商品 东西 颜色 尺码 一个 这个 那个 可以 什么 时候 包邮 现货".split()
)
_CHINESE_NOUN = re.compile(rf"([{HAN}])[子儿]|[那这][个件双只条本顶台把]([{HAN}])(?![{HAN}])")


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
    if word.endswith(("rves", "lves")):
        return word[:-3] + "f"
    if len(word) > 7 and word.endswith("ries"):
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "is")) else word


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
        words, at = [(self._spelt(term), start, end) for term, start, end in _terms(folded)], 0
        while at < len(words):
            names, last = self._names.get(words[at][0], set()), at
            while last + 1 < len(words) and self._runs_on(folded, words[last], words[last + 1]):
                if not (narrower := names & self._names.get(words[last + 1][0], set())):
                    break
                names, last = narrower, last + 1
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
        found = ((match, self._by_ending.get(match[1] or match[2])) for match in _CHINESE_NOUN.finditer(folded))
        return (Mention(*match.span(), tuple(sorted(names))) for match, names in found if names)

    def best(self, folded: str) -> list[str]:
        """The names that most of the text's words fit."""
        fit: dict[str, int] = defaultdict(int)
        for mention in self.mentions(folded, MOST_COMPARED):
            for name in mention.names:
                fit[name] += mention.end - mention.start
        most = max(fit.values(), default=0)
        return [name for name, length in fit.items() if length == most]
