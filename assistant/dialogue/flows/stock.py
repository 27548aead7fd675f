"""Whether a product is in stock, from the catalogue alone."""

from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.product_facts import product_facts
from assistant.dialogue.slots.product import which_variants
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, person_button, phrase


def stock(turn: Turn, task: Task) -> None:
    variants = which_variants(turn, task)
    in_stock = [variant for variant in variants if (variant.stock or 0) > 0]
    sold_out = [variant for variant in variants if variant.stock is not None and variant.stock <= 0]
    if not in_stock:
        key = "stock.sold_out" if len(sold_out) == len(variants) else "stock.unknown"
    elif any(turn.context.is_stale(variant.as_of) for variant in in_stock):
        key = "stock.stale"
    else:
        key = "stock.available"
    facts = product_facts(variants, turn.context.now, in_stock=in_stock, sold_out=sold_out)
    buttons = [] if key == "stock.available" else [person_button(reason="product")]
    turn.say(phrase(key, product=facts), buttons=buttons)


FLOW = Flow(
    intent="stock",
    title=_("Stock"),
    position=110,
    run=stock,
    slots=("product",),
    replies=(
        ReplyEntry("product", "stock.available", _("In stock"), "product", informational=True),
        ReplyEntry("product", "stock.sold_out", _("Out of stock"), "product"),
        ReplyEntry("product", "stock.unknown", _("Stock unknown"), "product"),
        ReplyEntry("product", "stock.stale", _("Stock figures too old"), "product"),
    ),
)
