"""Which of an order's items a text means, how many, and what it wants in their place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from assistant.understanding.entities import options
from assistant.understanding.entities.names import Mention, NameIndex
from common.text import fold
from orders.types import Item

_COUNTS = dict(zip("one two three four five six seven eight nine ten".split(), range(1, 11), strict=True))
_COUNTS |= dict(zip("一二三四五六七八九十", range(1, 11), strict=True)) | {"两": 2, "俩": 2}
_COUNT = rf"(\d{{1,3}}|{'|'.join(_COUNTS)})"
_COUNT_BEFORE = re.compile(
    rf"(?<![a-z0-9#.-])(?<!size )(?<!order )(?<!the )(?<!第){_COUNT}"
    r"(?: ?[x×] ?| of (?:the |my )?(?:\w+ )?| (?:[a-z]+ )?|[个件只双条台本盒瓶]\w{0,4})$"
)
_COUNT_AFTER = re.compile(rf"^\W{{0,2}}(?:[x×] ?|(?:只|就)?[退换]?(?:其中)?(?=\w+[个件只双条台本盒瓶])){_COUNT}(?!\d)")
_COUNT_ALONE = re.compile(
    rf"(?:(?:no|sorry|actually|just|only|make it|不是?|只|就|要|退|换)\W*)*{_COUNT}(?: of them| only"
    r"|[个件只双条])?(?:就行|就好)?\W*"
)
_COUNT_OF_THEM = re.compile(
    rf"\b(?:return|exchange|change|just|only) {_COUNT}(?: of| from|\W*$)|退{_COUNT}[个件只双条]"
)
_EVERY = re.compile(r"\b(?:all|both|everything|whole|entire|the lot)\b|全部|所有|整单|整个|都[退换要坏碎]|全[退换都]")
_SOME_KIND = re.compile(r"\b(?:both|all) (?:of )?(?:the |my )?(?!items|things|ones|products|thanks)[a-z]{2,}[^s\W]s\b")
_JOINT = re.compile(r"(?:,|;|\band\b|\bplus\b|\bbut\b|&|和|跟|还有|以及|、|。|\. )(?![^()]*\))")
_INSTEAD = re.compile(r"\b(?:for|to|into|with)\b|[改换][成为到个]|换")
_KEEP_BEFORE = re.compile(
    r"\b(?:not|except|keep(?:ing)?|without|other than|apart from|(?:everything|all) but)\b|除了|不是|留下|保留"
)
_NOT_WANTED = re.compile(
    r"(?:n'?t|\bnot) (?:want to )?(?:return|exchange|change|swap) (?:\w+ ){0,2}$|(?<![能可])[不别]要?[退换]$"
)
_KEEP_AFTER = re.compile(r"^\W*(?:is (?:fine|ok|good)|i(?:'ll| will)? keep|不[退换用]|留[下着]|没问题|除外|以外)")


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
    marker = None if "instead of" in after else _INSTEAD.search(after, aside.end() if aside else 0)
    old, new = (
        (after[: marker.start()], after[marker.start() :])
        if marker
        else (after, after[len(aside[0]) if aside else 0 :])
    )
    count = _COUNT_BEFORE.search(before) or _COUNT_AFTER.search(after)
    plural = name.endswith("s") and not fold(items[0].name).endswith("s")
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
    described = re.search(r"\bthe ((?:\S+ ){1,3})one\b|(\w{1,12})的?那[个件双只条]", folded)
    if described and any(options.named(described[0], [item.options]) for item in items):
        return [_read(described[0], "", folded[described.end() :], list(items))]
    return []


def means_everything(text: str) -> bool:
    """ "Both hats" does not, even where no item is called a hat."""
    folded = fold(text)
    return _EVERY.search(folded) is not None and not _SOME_KIND.search(folded)


def means_both(text: str) -> bool:
    return re.search(r"\bboth\b|两[个件只]都", fold(text)) is not None


def quantity_alone(text: str) -> int | None:
    """ "Just one", "2 of them", "只退一个"."""
    match = _COUNT_ALONE.fullmatch(fold(text))
    return _number(match[1]) if match else None


def _number(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def quantity_in(text: str) -> int | None:
    """ "Return one of them", where the item needs no naming."""
    match = _COUNT_OF_THEM.search(fold(text))
    return _number(match[1] or match[2]) if match else None
