"""What the shop's data and the conversation add to a reading that the words alone left unsure."""

import re

from assistant.dialogue import words
from assistant.dialogue.flows.products import is_about_last_variant
from assistant.dialogue.slots.order import visible
from assistant.dialogue.tasks import ABOUT_AN_ORDER
from assistant.dialogue.turn import Turn
from assistant.entities import numbers
from assistant.entities.addresses import delivery
from assistant.understanding.reading import Reading

LIKELY = 0.35  # enough where an order's number backs it up: a change is still read back before it is made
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
    best = next(iter(reading.suggestions), None)
    named = [number.text for number in numbers.order_numbers(turn.text) if number.likely]
    refers_back = turn.state.last_order and words.refers_back(turn.folded)
    if not (visible(turn, named) or refers_back):
        return None
    if words.negates(turn.folded, "cancel_order"):
        return "order_status"
    if best in ABOUT_AN_ORDER and reading.confidence >= LIKELY:
        return best
    return "order_status" if words.is_question(turn.folded) and (named or best == "order_status") else None
