"""Which variant the shopper wants in place of an item."""

from assistant.dialogue.facts import from_order, options_name, variant_name
from assistant.dialogue.state import Pick, Task
from assistant.dialogue.turn import Button, Turn, intent_button, person_button, phrase
from assistant.understanding.entities import options
from common.text import fold
from languages.words import Topic
from orders.changes.items import items_by_sku
from orders.types import SENT_BACK, Item, Kind, Order, Product
from workflows.facts import Facts, Phrase

MOST_OFFERED = 10
_THE_SAME = Topic("changes").pattern("THE_SAME_VARIANT")


def which_variant(turn: Turn, task: Task, order: Order, pick: Pick, kind: Kind) -> None:
    if pick.new_sku:
        return
    item = items_by_sku(order)[pick.sku]
    variants = _variants(turn, item)
    fitting = _fitting(item, pick.wish, variants)
    wants_a_replacement = task.problem or _THE_SAME.search(fold(pick.wish))
    if not fitting and kind in SENT_BACK and wants_a_replacement:
        fitting = [variant for variant in variants if variant.sku == item.sku]
    in_stock = [variant for variant in variants if _has(variant, pick.quantity)]
    if len(fitting) == 1 and fitting[0] in in_stock:
        pick.new_sku = fitting[0].sku
        return
    lines = []
    if fitting and not any(variant in in_stock for variant in fitting):
        lines.append(_sold_out(turn, fitting[0]))
        pick.wish = ""
    facts = from_order(order, turn.context.now, {"name": variant_name(item)})
    others = [variant for variant in in_stock if variant.sku != item.sku]
    if not others:
        turn.finish(*lines, phrase("variant.none", item=facts), buttons=_ways_out(order, kind))
    offered = [variant for variant in others if variant in fitting] or others
    buttons = [_button(variant) for variant in offered[:MOST_OFFERED]]
    turn.ask("variant", *lines, phrase("variant.which", item=facts), buttons=buttons, about=pick.sku)


def _sold_out(turn: Turn, variant: Product) -> Phrase:
    facts = Facts({"name": variant_name(variant)}, f"product:{variant.sku}", variant.as_of or turn.context.now)
    return phrase("variant.sold_out", item=facts)


def _ways_out(order: Order, kind: Kind) -> list[Button]:
    instead = "return_refund" if kind in SENT_BACK else "cancel_order"
    return [intent_button(instead, order.number), person_button(order.number, "cannot_do")]


def _button(variant: Product) -> Button:
    return Button(options_name(variant) or variant.name, "variant", variant.sku)


def hear_variant(turn: Turn, order: Order, pick: Pick) -> bool:
    item = items_by_sku(order).get(pick.sku)
    if item is None:
        return False
    variants = _variants(turn, item)
    all_options = [variant.options for variant in variants]
    wanted = options.instead_of(item.options, turn.text, all_options)
    if not (wanted or _THE_SAME.search(turn.folded) or _by_sku(turn.text, variants)):
        return False
    # "Black" and then "size L" add up. "Black" and then "red" do not.
    wishes = []
    for option, values in options.instead_of(item.options, pick.wish, all_options).items():
        if option not in wanted:
            wishes += [f"{option} {value}" for value in values]
    pick.wish = ", ".join([*wishes, turn.text])
    pick.new_sku = ""
    return True


def _variants(turn: Turn, item: Item) -> list[Product]:
    product = turn.context.shop.products([item.sku]).get(item.sku)
    return turn.context.shop.variants(product.product or product.sku) if product else []


def _by_sku(text: str, variants: list[Product]) -> list[Product]:
    words = fold(text).split()
    return [variant for variant in variants if len(variant.sku) > 3 and fold(variant.sku) in words]


def _fitting(item: Item, wish: str, variants: list[Product]) -> list[Product]:
    others = [variant for variant in variants if variant.sku != item.sku]
    # An export may name an item's options otherwise than the catalogue does, or not at all.
    current = next((variant.options for variant in variants if variant.sku == item.sku), item.options)
    wanted = options.instead_of(current, wish, [variant.options for variant in variants])
    if all(values == {current.get(option)} for option, values in wanted.items()):
        return _by_sku(wish, others)
    fitting = [variant for variant in others if options.fits(variant.options, wanted)]
    # What the shopper does not mention stays as it is.
    unchanged = {option: {value} for option, value in current.items() if option not in wanted}
    return [variant for variant in fitting if options.fits(variant.options, unchanged)] or fitting


def _has(variant: Product, quantity: int) -> bool:
    return variant.stock is None or variant.stock >= quantity
