"""Which options a text asks for: "size L", "the black one", "大一码"."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import OSA

from common.text import clean, fold, has_han

type Options = Mapping[str, str]
type Wanted = dict[str, set[str]]  # option: the values that the text names

_SIZES = ("xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl")
_SAME_VALUE = (
    ("xs", "extra small"),
    ("s", "small", "小号", "小码"),
    ("m", "medium", "中号", "中码"),
    ("l", "large", "大号"),
    ("xl", "extra large", "x-large", "加大"),
    ("xxl", "2xl"),
    ("xxxl", "3xl"),
    ("grey", "gray"),
)
_EVERYDAY = {"yes", "no", "a", "i", "1", "2", "是", "否", "有", "无"}
_UP = re.compile(r"size (?:up|bigger|larger)|next size(?! down)|(?:bigger|larger) (?:size|one)|大一[码号]")
_DOWN = re.compile(r"size (?:down|smaller)|smaller (?:size|one)|小一[码号]")
_DENIED = re.compile(r"\b(?:not|anything but) (?:(?:the|an?|size|in) )*\w+|(?<![要是])不[要是][^,。要换改是]{1,3}")
_COMPLAINT = re.compile(r"\b(?:too|bit|little|very|runs?|is|so) (?:small|large)\b")


def named(text: str, variants: Sequence[Options]) -> Wanted:
    """The values of these variants that stand in the text."""
    text = _COMPLAINT.sub(" ", fold(text))
    pairs = sorted({pair for options in variants for pair in options.items()}, key=lambda pair: (-len(pair[1]), pair))
    wanted: Wanted = {}
    # A value beside its option's name comes first: "size 8" must not also count for "pieces 8".
    for option, value in pairs:
        name = re.escape(fold(clean(option))).replace("color", "colou?r")
        text = _take(rf"{name}\W{{0,3}}(?:{_forms(value)})", text, wanted, option, value)
    spellings = [(form, option, value) for option, value in pairs for form in _spellings(value)]
    labelled, taken = set(wanted), dict[str, bool]()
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
    forms = {folded, folded.removesuffix("码"), *(form for forms in _SAME_VALUE if folded in forms for form in forms)}
    if folded.endswith("色") and len(folded) > 1:
        forms.add(folded[:-1] + "的")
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
    if not re.search("size|尺|码", fold(option)):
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
