"""Which options a text asks for: "size L", "the black one", "大一码"."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import OSA

from common.text import clean, fold, has_han
from languages.words import Topic

type Options = Mapping[str, str]
type Wanted = dict[str, set[str]]  # option: the values that the text names

_SIZES = ("xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl")
_words = Topic("options")
_SAME_VALUE: dict[str, str] = {"2xl": "xxl", "3xl": "xxxl", **_words.table("SAME_VALUE")}
_ENDINGS: dict[str, str] = _words.table("ENDINGS")
_NAME_SPELLINGS: dict[str, str] = _words.table("SPELLINGS")
_EVERYDAY = {"1", "2", *_words.words("EVERYDAY")}
_SIZE = _words.pattern("SIZE")
_UP = _words.pattern("SIZE_UP")
_DOWN = _words.pattern("SIZE_DOWN")
_DENIED = _words.pattern("DENIED")
_COMPLAINT = _words.pattern("COMPLAINT")


def named(text: str, variants: Sequence[Options]) -> Wanted:
    """The values of these variants that stand in the text."""
    text = _COMPLAINT.sub(" ", fold(text))
    pairs = sorted({pair for options in variants for pair in options.items()}, key=lambda pair: (-len(pair[1]), pair))
    wanted: Wanted = {}
    # A value beside its option's name comes first: "size 8" must not also count for "pieces 8".
    for option, value in pairs:
        name = _name_pattern(option)
        text = _take(rf"{name}\W{{0,3}}(?:{_forms(value)})", text, wanted, option, value)
    spellings = [(form, option, value) for option, value in pairs for form in _spellings(value)]
    labelled = set(wanted)
    taken: dict[str, bool] = {}
    for form, option, value in sorted(spellings, key=lambda spelling: -len(spelling[0])):
        if form not in taken:
            # An everyday word is a value only in a list of them: "(blue, no)".
            in_a_list = rf"(?:(?<=[,(/])|(?<=[,/] )){re.escape(form)}(?= ?(?:[,)/]|$))"
            text, count = re.subn(in_a_list if form in _EVERYDAY else _bounded(re.escape(form)), " ", text)
            taken[form] = count > 0
        if taken.get(form) and (option not in labelled or len(pairs) == len({value for _, value in pairs})):
            wanted.setdefault(option, set()).add(value)
    for option, value in pairs:
        if option not in wanted and _is_misspelt_in(text, fold(value)):
            wanted[option] = {value}
    return wanted


def _name_pattern(option: str) -> str:
    pattern = re.escape(fold(clean(option)))
    for part, spellings in _NAME_SPELLINGS.items():
        pattern = pattern.replace(part, spellings)
    return pattern


def _take(pattern: str, text: str, wanted: Wanted, option: str, value: str) -> str:
    text, count = re.subn(_bounded(pattern), " ", text)
    if count:
        wanted.setdefault(option, set()).add(value)
    return text


def _bounded(pattern: str) -> str:
    """Whole words in Latin letters. Chinese has no spaces, so there anything may touch it."""
    start = "" if has_han(pattern[:1]) else "(?<![a-z0-9'])"
    return rf"{start}(?:{pattern})(?:(?<![a-z0-9])|(?![a-z0-9']|\.\d))"


def _spellings(value: str) -> list[str]:
    folded = fold(clean(value))
    usual = _SAME_VALUE.get(folded, folded)
    forms = {usual, *(form for form, meaning in _SAME_VALUE.items() if meaning == usual)}
    for ending, spoken in _ENDINGS.items():
        if folded.endswith(ending) and folded != ending:
            forms.add(folded.removesuffix(ending) + spoken)
    return sorted(filter(None, forms), key=lambda form: (-len(form), form))


def _forms(value: str) -> str:
    return "|".join(map(re.escape, _spellings(value))) or "(?!)"


def _is_misspelt_in(text: str, value: str) -> bool:
    words = re.findall(r"[a-z]{4,}", text) if value.isalpha() and len(value) >= 5 else []
    # Swapped letters, or one slip in a long word: "back" is not "black".
    return any(OSA.distance(word, value) == 1 and (sorted(word) == sorted(value) or len(value) >= 6) for word in words)


def instead_of(current: Options, text: str, variants: Sequence[Options]) -> Wanted:
    """The options wanted in place of `current`. "From M to L" names both, and wants L."""
    own_words = " ".join(fold(value) for options in variants for value in options.values())  # such as "not lined"
    text = _DENIED.sub(lambda denied: denied[0] if denied[0] in own_words else " ", fold(text))
    wanted = {option: values - {current.get(option)} or values for option, values in named(text, variants).items()}
    step = 1 if _UP.search(text) else -1 if _DOWN.search(text) else 0
    for option, value in current.items():
        if step and wanted.get(option, {value}) == {value} and (size := _next_size(value, step, option, variants)):
            wanted[option] = {size}
    return wanted


def _next_size(value: str, step: int, option: str, variants: Sequence[Options]) -> str | None:
    if not _SIZE.search(fold(option)):
        return None
    ranked = {rank: options[option] for options in variants if (rank := _rank(options.get(option, ""))) is not None}
    now = _rank(value)
    beyond = sorted((rank for rank in ranked if now is not None and (rank - now) * step > 0), reverse=step < 0)
    return ranked[beyond[0]] if beyond else None


def _rank(size: str) -> float | None:
    for form in _spellings(size):
        if form in _SIZES:
            return _SIZES.index(form)
        if re.fullmatch(r"\d+(?:\.\d+)?", form):
            return float(form)
    return None


def fits(options: Options, wanted: Wanted) -> bool:
    return all(options.get(option) in values for option, values in wanted.items())
