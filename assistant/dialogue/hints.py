"""What the shop's data and the conversation add to a reading that the words alone left unsure."""

from assistant.dialogue import words
from assistant.dialogue.flows.products import is_about_last_variant
from assistant.dialogue.slots.order import visible
from assistant.dialogue.tasks import ABOUT_AN_ORDER, likeliest_about_an_order
from assistant.dialogue.turn import Turn
from assistant.understanding.entities import numbers
from assistant.understanding.entities.addresses import delivery
from assistant.understanding.entities.descriptions import described
from assistant.understanding.reading import Reading
from languages.words import Topic

_ABOUT_A_PRODUCT = ("stock", "product_question")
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
    if _PRICE_ADJUSTMENT.search(turn.folded) and _names_an_order(turn):
        return "change_order"  # whose flow leaves it to staff
    if intent in ("faq", "product_question") and _COST.search(turn.folded) and _names_an_order(turn):
        return "order_status"
    if intent or reading.tier in ("pattern", "model"):
        return intent
    redirects = _REDIRECTS.search(turn.folded) and not _ACCOUNT.search(turn.folded)
    if redirects and any(dict(delivery(turn.text).parts).values()):
        return "change_address"
    return _about_a_product(turn, reading) or _about_an_order(turn, reading)


def _names_an_order(turn: Turn) -> bool:
    return visible(turn, [number.text for number in numbers.order_numbers(turn.text) if number.likely]) is not None


def _about_a_product(turn: Turn, reading: Reading) -> str | None:
    best = next(iter(reading.suggestions), None)
    if best in _ABOUT_A_PRODUCT and turn.context.shop.products_named(turn.text):
        return best
    return "stock" if not turn.state.tasks and is_about_last_variant(turn, turn.text) else None


def _about_an_order(turn: Turn, reading: Reading) -> str | None:
    """The order may be named by its number, by "it", or by something in it: "where is my lamp?"."""
    context, folded = turn.context, turn.folded
    if _names_an_order(turn):
        return likeliest_about_an_order(reading, folded)
    if not (_WHERE.search(folded) or any(intent in ABOUT_AN_ORDER for intent in reading.suggestions[:1])):
        return None
    refers_back = turn.state.last_order and words.refers_back(folded)
    if refers_back or described(turn.text, context.shop.recent_orders(turn.shopper, ask=False), context.now):
        return likeliest_about_an_order(reading, folded)
    return None
