"""Stock and product questions, answered from the catalogue alone."""

import re
from collections.abc import Mapping

from assistant.dialogue.facts import money, options_name, variant_name
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, person_button, phrase
from assistant.understanding.entities import options
from common.text import fold
from languages.words import Topic
from orders.types import Product
from workflows.facts import Fact, Facts, Moment

MOST_OFFERED = 6
MOST_VARIANTS_NAMED = 20
LONGEST_DESCRIPTION = 600
_PRICE = Topic("questions").pattern("PRICE")
_IS_THERE = Topic("questions").pattern("AVAILABILITY")
_REFERS_BACK = re.compile(Topic("references").either("LAST_PRODUCT") + "|^$")


def stock(turn: Turn, task: Task) -> None:
    variants = _which_variants(turn, task)
    have = [variant for variant in variants if (variant.stock or 0) > 0]
    gone = [variant for variant in variants if variant.stock is not None and variant.stock <= 0]
    facts = _facts(turn, variants, {"in_stock": _options(have, variants), "sold_out": _options(gone, variants)})
    staff = [person_button(reason="product")]
    if have and any(turn.context.is_stale(variant.as_of) for variant in have):
        turn.say(phrase("stock.stale", product=facts), buttons=staff)
    elif have:
        turn.say(phrase("stock.available", product=facts))
    else:
        turn.say(
            phrase("stock.sold_out" if len(gone) == len(variants) else "stock.unknown", product=facts), buttons=staff
        )


def product_question(turn: Turn, task: Task) -> None:
    variants = _which_variants(turn, task)
    facts = _facts(turn, variants, {"options": _options(variants, variants)})
    if _IS_THERE.search(fold(task.text)) and options.named(task.text, [variant.options for variant in variants]):
        stock(turn, task)
    elif _PRICE.search(fold(task.text)) and facts.values["price"]:
        turn.say(phrase("product.price", product=facts))
    else:
        turn.say(phrase("product.about", product=facts), buttons=[person_button(reason="product")])


def is_about_last_variant(turn: Turn, text: str) -> bool:
    """ "What about XL?", after a product was discussed."""
    last = turn.state.last_product
    variants = turn.context.shop.variants(last) if last and len(text) <= 30 else []
    return bool(options.named(text, [variant.options for variant in variants]))


def _which_variants(turn: Turn, task: Task) -> list[Product]:
    """Of the product that is meant, those with the options that were asked about."""
    shop, text = turn.context.shop, task.description or task.text
    if not task.subject:
        families = shop.products_named(text)
        if (
            not families
            and turn.state.last_product
            and (_REFERS_BACK.search(fold(text)) or is_about_last_variant(turn, text))
        ):
            families = {turn.state.last_product: ""}
        if not families and turn.state.asking_for == "product" and turn.event == "unclear":
            turn.finish(phrase("product.not_found"), buttons=[person_button(reason="product")])
        if len(families) != 1:
            buttons = [Button(name, "product", family) for family, name in list(families.items())[:MOST_OFFERED]]
            turn.ask("product", phrase("product.which"), buttons=buttons)
        [task.subject] = families
    variants = shop.variants(task.subject)
    if not variants:
        turn.finish(phrase("product.not_found"), buttons=[person_button(reason="product")])
    turn.state.last_product = task.subject
    asked = f"{task.text} {task.description}"
    wanted = options.named(asked, [variant.options for variant in variants])
    by_sku = [variant for variant in variants if fold(variant.sku) in fold(asked).replace("?", " ").split()]
    return by_sku or [variant for variant in variants if options.fits(variant.options, wanted)] or variants


def _options(some: list[Product], variants: list[Product]) -> list[str]:
    names = [options_name(variant).replace(", ", " / ") for variant in some if variant.options and len(variants) > 1]
    return names if len(names) <= MOST_VARIANTS_NAMED else [*names[:MOST_VARIANTS_NAMED], "…"]


def _facts(turn: Turn, variants: list[Product], more: Mapping[str, Fact]) -> Facts:
    first = variants[0]
    prices = sorted({variant.price for variant in variants if variant.price})
    as_of = min(variant.as_of or turn.context.now for variant in variants)
    description = first.description or ""
    values: dict[str, Fact] = {
        "name": variant_name(first) if len(variants) == 1 else first.name,
        "price": money(prices[0], first.currency) if prices else None,
        "top_price": money(prices[-1], first.currency) if len(prices) > 1 else None,
        "description": description[:LONGEST_DESCRIPTION] + ("…" if len(description) > LONGEST_DESCRIPTION else ""),
        "url": first.url,
        "as_of": Moment(as_of),
    }
    blank = dict.fromkeys(("in_stock", "sold_out", "options"))
    return Facts({**blank, **values, **more}, f"product:{first.sku if len(variants) == 1 else first.product}", as_of)
