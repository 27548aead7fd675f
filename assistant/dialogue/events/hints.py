"""What the shop's data and the conversation add to a reading that the words alone left unsure."""

from assistant.dialogue import words
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots.order import named_order
from assistant.dialogue.slots.product import is_about_last_variant
from assistant.dialogue.turn import Turn
from assistant.understanding.entities.addresses import delivery
from assistant.understanding.entities.descriptions import described
from assistant.understanding.reading import Reading
from languages.words import Topic

LIKELY = 0.35  # enough where an order backs it up: a change is still read back before it is made

_WHERE = Topic("questions").pattern("WHERE_IS_IT")
_COST = Topic("questions").pattern("AMOUNT_PAID")
_PRICE_ADJUSTMENT = Topic("changes").pattern("PRICE_ADJUSTMENT")
_REDIRECTS = Topic("changes").pattern("REDIRECTS")
_ACCOUNT = Topic("changes").pattern("ACCOUNT")


def intent_of(turn: Turn, reading: Reading) -> str | None:
    """None where it stays unsure, or is out of scope."""
    intent = None if reading.intent == "other" else reading.intent
    if intent == "change_order" and delivery(turn.text).asked:  # the name on an order is not one of its items
        return "change_address"
    if _PRICE_ADJUSTMENT.search(turn.folded) and named_order(turn, turn.text):
        return "change_order"  # whose flow leaves it to staff
    asks_the_cost = intent in ("faq", "product_question") and _COST.search(turn.folded)
    if asks_the_cost and named_order(turn, turn.text):
        return "order_status"
    if intent or reading.tier in ("pattern", "model"):
        return intent
    if _gives_a_new_address(turn):
        return "change_address"
    return _about_a_product(turn, reading) or _about_an_order(turn, reading)


def likeliest_about_an_order(reading: Reading, folded: str) -> str | None:
    """For a text that names an order. That settles a likely intent, and a question on it can only get its status."""
    best = reading.intent or _first_suggestion(reading)
    if words.negates(folded, "cancel_order"):
        return "order_status"
    if flow_for(best).is_about_an_order and reading.confidence >= LIKELY:
        return best
    return "order_status" if words.is_question(folded) else None


def _first_suggestion(reading: Reading) -> str | None:
    return next(iter(reading.suggestions), None)


def _gives_a_new_address(turn: Turn) -> bool:
    if not _REDIRECTS.search(turn.folded) or _ACCOUNT.search(turn.folded):
        return False
    return any(value for _, value in delivery(turn.text).parts)


def _about_a_product(turn: Turn, reading: Reading) -> str | None:
    best = _first_suggestion(reading)
    if "product" in flow_for(best).slots and turn.context.shop.products_named(turn.text):
        return best
    if not turn.state.tasks and is_about_last_variant(turn, turn.text):
        return "stock"
    return None


def _about_an_order(turn: Turn, reading: Reading) -> str | None:
    if named_order(turn, turn.text) or _points_to_an_order(turn, reading):
        return likeliest_about_an_order(reading, turn.folded)
    return None


def _points_to_an_order(turn: Turn, reading: Reading) -> bool:
    """By "it", or by something in it: "where is my lamp?"."""
    may_be_about_one = _WHERE.search(turn.folded) or flow_for(_first_suggestion(reading)).is_about_an_order
    if not may_be_about_one:
        return False
    if turn.state.last_order and words.refers_back(turn.folded):
        return True
    orders = turn.context.shop.recent_orders(turn.shopper, ask=False)
    return bool(described(turn.text, orders, turn.context.now))
