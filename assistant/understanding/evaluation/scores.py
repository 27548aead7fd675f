"""How well messages were read, as the lines that `evaluate` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.understanding.entities.items import mentioned
from assistant.understanding.entities.numbers import order_numbers
from assistant.understanding.evaluation.labelled_files import Labelled
from assistant.understanding.reading import ModelUse, Reading
from common.text import clean, fold
from orders.types import Item

MOST_CONFUSIONS = 10


@dataclass(frozen=True)
class Result:
    message: Labelled
    reading: Reading
    guess: tuple[str | None, float]  # the best one, before any threshold
    use: ModelUse

    @property
    def is_right(self) -> bool:
        return self.reading.intent in self.message.intents

    @property
    def acts(self) -> bool:
        return self.reading.intent not in (None, "other")

    @property
    def is_one_tap_away(self) -> bool:
        return (self.acts and self.is_right) or not set(self.reading.suggestions).isdisjoint(self.message.intents)


def report(results: Sequence[Result], known: set[str]) -> Iterator[str]:
    """A message is out of scope if its best label is `other`, or is none that the reader knows."""
    in_scope = [result for result in results if result.message.intents[0] in known - {"other"}]
    yield f"Messages: {len(results)}, {len(in_scope)} in scope"
    yield _share("Precision", [result.is_right for result in results if result.acts])
    yield _share("Coverage", [result.acts and result.is_right for result in in_scope])
    yield _share("Right or one tap away", [result.is_one_tap_away for result in in_scope])
    yield _share("Best guess right", [result.guess[0] in result.message.intents for result in in_scope])
    tiers = Counter(result.reading.tier for result in results)
    yield "Tiers: " + ", ".join(f"{tier} {count / len(results):.1%}" for tier, count in tiers.most_common())
    yield f"Tokens: {sum(result.use.tokens for result in results) / len(results):.1f} a message"
    faults = Counter(call["fault"] for result in results for call in result.use.calls if "fault" in call)
    yield from (f"Model fault, {count} times: {fault}" for fault, count in faults.most_common(3))
    yield from _entities([result.message for result in results])
    yield from _confusions(results)


def _share(title: str, outcomes: Sequence[bool]) -> str:
    if not outcomes:
        return f"{title}: nothing to count"
    return f"{title}: {sum(outcomes) / len(outcomes):.1%} ({sum(outcomes)} of {len(outcomes)})"


def _confusions(results: Sequence[Result]) -> Iterator[str]:
    wrong = [result for result in results if result.reading.intent and not result.is_right]
    pairs = Counter((result.message.intents[0], result.reading.intent) for result in wrong)
    yield "Confusions:" if pairs else "Confusions: none"
    yield from (f"{count:5}  {label} read as {read}" for (label, read), count in pairs.most_common(MOST_CONFUSIONS))


def _entities(messages: Sequence[Labelled]) -> Iterator[str]:
    if orders := [_orders_in(one.text) == _plain(one.orders) for one in messages if one.orders is not None]:
        yield _share("Orders extracted right", orders)
    names = sorted({name for message in messages for name in message.items or []})
    with_items = [(one, one.items) for one in messages if one.items is not None]
    if items := [_items_in(one.text, one.among or names) == _plain(wanted) for one, wanted in with_items]:
        yield _share("Items extracted right", items)


def _orders_in(text: str) -> set[str]:
    return _plain([number.text for number in order_numbers(clean(text)) if number.likely])


def _items_in(text: str, names: Sequence[str]) -> set[str]:
    mentions = mentioned(clean(text), [Item.model_construct(sku="", name=name) for name in names])
    return _plain([item.name for mention in mentions if not mention.kept for item in mention.items])


def _plain(names: Sequence[str]) -> set[str]:
    return {fold(clean(name)).removeprefix("#") for name in names}
