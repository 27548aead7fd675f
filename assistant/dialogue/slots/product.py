"""Which product of the catalogue is meant, and which of its variants."""

import re
from typing import NoReturn

from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, person_button, phrase
from assistant.understanding.entities import options
from common.text import fold
from languages.words import Topic
from orders.types import Product

MOST_OFFERED = 6
_LONGEST_FOLLOW_UP = 30  # characters
_REFERS_BACK = re.compile(Topic("references").either("LAST_PRODUCT") + "|^$")


def which_variants(turn: Turn, task: Task) -> list[Product]:
    """Of the product that is meant, those with the options that were asked about."""
    task.product = task.product or _which_product(turn, task.description or task.text)
    variants = turn.context.shop.variants(task.product)
    if not variants:
        _say_not_found(turn)
    turn.state.last_product = task.product
    asked = f"{task.text} {task.description}"
    words = fold(asked).replace("?", " ").split()
    by_sku = [variant for variant in variants if fold(variant.sku) in words]
    wanted = options.named(asked, [variant.options for variant in variants])
    by_options = [variant for variant in variants if options.fits(variant.options, wanted)]
    return by_sku or by_options or variants


def names_an_option(text: str, variants: list[Product]) -> bool:
    return bool(options.named(text, [variant.options for variant in variants]))


def is_about_last_variant(turn: Turn, text: str) -> bool:
    """ "What about XL?", after a product was discussed."""
    last = turn.state.last_product
    if not last or len(text) > _LONGEST_FOLLOW_UP:
        return False
    return names_an_option(text, turn.context.shop.variants(last))


def _which_product(turn: Turn, text: str) -> str:
    families = turn.context.shop.products_named(text)
    if len(families) == 1:
        return next(iter(families))
    if not families and _means_the_last_product(turn, text):
        return turn.state.last_product
    was_asked_in_vain = turn.state.asking_for == "product" and turn.event == "unclear"
    if not families and was_asked_in_vain:
        _say_not_found(turn)
    buttons = [Button(name, "product", family) for family, name in families.items()]
    return turn.ask("product", phrase("product.which"), buttons=buttons[:MOST_OFFERED])


def _means_the_last_product(turn: Turn, text: str) -> bool:
    if not turn.state.last_product:
        return False
    return _REFERS_BACK.search(fold(text)) is not None or is_about_last_variant(turn, text)


def _say_not_found(turn: Turn) -> NoReturn:
    turn.finish(phrase("product.not_found"), buttons=[person_button(reason="product")])
