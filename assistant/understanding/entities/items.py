"""Which of an order's items a text means, how many, and what it wants in their place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from assistant.understanding.entities import options
from assistant.understanding.entities.names import Mention, NameIndex
from common.text import fold
from languages.words import Topic, captured
from orders.types import Item

_words = Topic("items")

_COUNTS: dict[str, int] = Topic("numbers").table("COUNTS")
_COUNT = rf"(\d{{1,3}}|{'|'.join(_COUNTS)})"
_COUNT_BEFORE = re.compile(
    rf"(?<![a-z0-9#.-]){_words.not_after('BEFORE_NO_COUNT')}{_COUNT}(?: ?[x×] ?|{_words.either('COUNT_TO_NAME')})$"
)
_COUNT_AFTER = re.compile(rf"^\W{{0,2}}(?:[x×] ?|{_words.either('NAME_TO_COUNT')}){_COUNT}(?!\d)")
_COUNT_ALONE = re.compile(
    rf"(?:{_words.either('BEFORE_A_LONE_COUNT')}\W*)*{_COUNT}"
    rf"{_words.either('AFTER_A_LONE_COUNT')}?{_words.either('ENOUGH')}?\W*"
)
_COUNT_OF_THEM = re.compile(_words.either("COUNT_OF_THEM").replace("<count>", _COUNT))
_PLURAL_ENDINGS = _words.words("PLURAL_ENDINGS")
_EVERY = _words.pattern("EVERY")
_EVERY_OF_A_KIND = _words.pattern("EVERY_OF_A_KIND")
_BOTH = _words.pattern("BOTH")
_BY_OPTION = _words.pattern("BY_OPTION")
_NEW_VARIANT = _words.pattern("NEW_VARIANT")
_OLD_VARIANT = _words.pattern("OLD_VARIANT")
_KEEP_BEFORE = _words.pattern("KEEP_BEFORE")
_NOT_WANTED = re.compile(_words.either("NOT_WANTED") + "$")
_KEEP_AFTER = re.compile(r"^\W*" + _words.either("KEEP_AFTER"))
_JOINT = re.compile(rf"(?:[,;&、。]|\. |{_words.either('JOINT')})(?![^()]*\))")


@dataclass(frozen=True, slots=True)
class ItemMention:
    items: tuple[Item, ...]  # more than one where the words do not tell them apart
    quantity: int | None  # None: not said
    every: bool  # "both mugs", or simply "the mugs"
    kept: bool  # named only to leave it out
    instead: str  # the words that may name a new variant


def mentioned(text: str, items: Sequence[Item]) -> list[ItemMention]:
    folded = fold(text)
    mentions = _joined(folded, _without_options(folded, NameIndex({item.name for item in items}), items))
    if not mentions:
        return _by_sku_or_option(folded, items)
    cuts = [0, *(_cut(folded, one, following) for one, following in pairwise(mentions)), len(folded)]
    return [
        _read(folded[start : mention.start], folded[mention.start : mention.end], folded[mention.end : end], named)
        for mention, (start, end) in zip(mentions, pairwise(cuts), strict=True)
        if (named := [item for item in items if item.name in mention.names])
    ]


def _without_options(folded: str, index: NameIndex, items: Sequence[Item]) -> list[Mention]:
    """One item's option can be a word of another's name: "the lamp (desk, white)" means no desk."""
    values = {fold(value) for item in items for value in item.options.values()}
    asides = [match.span() for match in re.finditer(r"\([^()]*\)", folded)]
    mentions = index.mentions(folded)
    return [
        mention
        for position, mention in enumerate(mentions)
        if (position == 0 or not any(start < mention.start < end for start, end in asides))
        and (len(mentions) == 1 or _is_whole(folded, mention) or folded[mention.start : mention.end] not in values)
    ]


def _is_whole(folded: str, mention: Mention) -> bool:
    return folded[mention.start : mention.end] in map(fold, mention.names)


def _joined(folded: str, mentions: list[Mention]) -> list[Mention]:
    """ "The M jacket for an L jacket" is about one item."""
    joined: list[Mention] = []
    for mention in mentions:
        last = joined[-1] if joined else None
        if not last or not set(last.names) & set(mention.names) or _JOINT.search(folded, last.end, mention.start):
            joined.append(mention)
    return joined


def _cut(folded: str, one: Mention, following: Mention) -> int:
    joints = list(_JOINT.finditer(folded[one.end : following.start]))
    return one.end + joints[-1].start() if joints else following.start


def _read(before: str, name: str, after: str, items: list[Item]) -> ItemMention:
    aside = re.match(r"\s*\([^()]*\)", after)
    past_aside = aside.end() if aside else 0
    marker = None if _OLD_VARIANT.search(after) else _NEW_VARIANT.search(after, past_aside)
    old = after[: marker.start()] if marker else after
    new = after[marker.start() if marker else past_aside :]
    count = _COUNT_BEFORE.search(before) or _COUNT_AFTER.search(after)
    plural = name.endswith(_PLURAL_ENDINGS) and not fold(items[0].name).endswith(_PLURAL_ENDINGS)
    every = plural or bool(_EVERY.search(before[-12:] + " " + after[:4]))
    kept = bool(_KEEP_BEFORE.search(before[-20:]) or _NOT_WANTED.search(before) or _KEEP_AFTER.search(after))
    return ItemMention(tuple(_best_fits(f"{before} {old}", items)), count and _number(count[1]), every, kept, new)


def _best_fits(text: str, items: Sequence[Item]) -> list[Item]:
    if len(items) == 1:
        return list(items)
    scores = [len(options.named(text, [item.options])) for item in items]
    return [item for item, score in zip(items, scores, strict=True) if score == max(scores)]


def _by_sku_or_option(folded: str, items: Sequence[Item]) -> list[ItemMention]:
    words = set(re.findall(r"[a-z0-9][a-z0-9_-]*", folded))
    if by_sku := [item for item in items if len(item.sku) > 3 and fold(item.sku) in words]:
        return [ItemMention((item,), None, False, False, folded) for item in by_sku]
    described = _BY_OPTION.search(folded)
    if described and any(options.named(described[0], [item.options]) for item in items):
        return [_read(described[0], "", folded[described.end() :], list(items))]
    return []


def means_everything(text: str) -> bool:
    """ "Both hats" does not, even where no item is called a hat."""
    folded = fold(text)
    return _EVERY.search(folded) is not None and not _EVERY_OF_A_KIND.search(folded)


def means_both(text: str) -> bool:
    return _BOTH.search(fold(text)) is not None


def quantity_alone(text: str) -> int | None:
    """ "Just one", "2 of them", "只退一个"."""
    match = _COUNT_ALONE.fullmatch(fold(text))
    return _number(match[1]) if match else None


def _number(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def quantity_in(text: str) -> int | None:
    """ "Return one of them", where the item needs no naming."""
    match = _COUNT_OF_THEM.search(fold(text))
    return _number(captured(match)) if match else None
