"""A product of the catalogue as the facts that replies show."""

from datetime import datetime

from assistant.dialogue.facts import money, options_name, variant_name
from orders.types import Product
from workflows.facts import Fact, Facts, Moment

MOST_VARIANTS_NAMED = 20
LONGEST_DESCRIPTION = 600


def product_facts(variants: list[Product], now: datetime, **listed: list[Product]) -> Facts:
    """`listed` gives the variants to name under `options`, `in_stock` or `sold_out`."""
    first = variants[0]
    is_alone = len(variants) == 1
    prices = sorted({variant.price for variant in variants if variant.price})
    as_of = min(variant.as_of or now for variant in variants)
    values: dict[str, Fact] = {
        "name": variant_name(first) if is_alone else first.name,
        "price": money(prices[0], first.currency) if prices else None,
        "top_price": money(prices[-1], first.currency) if len(prices) > 1 else None,
        "description": _shortened(first.description or ""),
        "url": first.url,
        "as_of": Moment(as_of),
        "options": None,
        "in_stock": None,
        "sold_out": None,
    }
    for name, some in listed.items():
        values[name] = [] if is_alone else _option_names(some)
    return Facts(values, f"product:{first.sku if is_alone else first.product}", as_of)


def _shortened(description: str) -> str:
    if len(description) <= LONGEST_DESCRIPTION:
        return description
    return description[:LONGEST_DESCRIPTION] + "…"


def _option_names(variants: list[Product]) -> list[str]:
    names = [options_name(variant).replace(", ", " / ") for variant in variants if variant.options]
    if len(names) <= MOST_VARIANTS_NAMED:
        return names
    return [*names[:MOST_VARIANTS_NAMED], "…"]
