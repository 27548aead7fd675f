"""What the shop's data and the conversation add to a reading that the words alone left unsure."""

import re

from assistant.dialogue import words
from assistant.dialogue.flows.products import is_about_last_variant
from assistant.dialogue.slots.order import visible
from assistant.dialogue.tasks import ABOUT_AN_ORDER, likeliest_about_an_order
from assistant.dialogue.turn import Turn
from assistant.entities import numbers
from assistant.entities.addresses import delivery
from assistant.understanding.reading import Reading

_ABOUT_A_PRODUCT = ("stock", "product_question")
_CHANGE = re.compile(r"\b(?:change|update|correct|fix|wrong|send|ship|deliver|moved)\b|改|换|寄|错")


def intent_of(turn: Turn, reading: Reading) -> str | None:
    """None where it stays unsure, or is out of scope."""
    intent = None if reading.intent == "other" else reading.intent
    if intent == "change_order" and delivery(turn.text).asked:  # the name on an order is not one of its items
        return "change_address"
    if intent or reading.tier in ("pattern", "model"):
        return intent
    if _CHANGE.search(turn.folded) and "account" not in turn.folded and any(dict(delivery(turn.text).parts).values()):
        return "change_address"
    return _about_a_product(turn, reading) or _about_an_order(turn, reading)


def _about_a_product(turn: Turn, reading: Reading) -> str | None:
    best = next(iter(reading.suggestions), None)
    if best in _ABOUT_A_PRODUCT and turn.context.shop.products_named(turn.text):
        return best
    return "stock" if not turn.state.tasks and is_about_last_variant(turn, turn.text) else None


def _about_an_order(turn: Turn, reading: Reading) -> str | None:
    named = visible(turn, [number.text for number in numbers.order_numbers(turn.text) if number.likely])
    is_near = any(intent in ABOUT_AN_ORDER for intent in reading.suggestions[:1])
    refers_back = is_near and turn.state.last_order and words.refers_back(turn.folded)
    return likeliest_about_an_order(reading, turn.folded) if named or refers_back else None
