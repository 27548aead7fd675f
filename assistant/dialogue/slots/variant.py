"""Which variant the shopper wants in place of an item."""

from assistant.dialogue.facts import from_order, options_name, variant_name
from assistant.dialogue.state import Pick, Task
from assistant.dialogue.turn import Button, Turn, intent_button, person_button, phrase
from assistant.understanding.entities import options
from common.text import fold
from languages.words import Topic
from orders.changes.items import items_by_sku
from orders.types import Item, Kind, Order, Product
from workflows.facts import Facts

MOST_OFFERED = 10
_THE_SAME = Topic("changes").pattern("THE_SAME_VARIANT")


def which_variant(turn: Turn, task: Task, order: Order, pick: Pick, kind: Kind) -> None:
    if pick.new_sku:
        return
    item, now = items_by_sku(order)[pick.sku], turn.context.now
    variants = _variants(turn, item)
    fitting = _fitting(item, pick.wish, variants)
    if not fitting and kind == "exchange" and (task.problem or _THE_SAME.search(fold(pick.wish))):
        fitting = [variant for variant in variants if variant.sku == item.sku]
    if len(fitting) == 1 and _has(fitting[0], pick.quantity):
        pick.new_sku = fitting[0].sku
        return
    facts = from_order(order, now, {"name": variant_name(item)})
    others = [variant for variant in variants if variant.sku != item.sku and _has(variant, pick.quantity)]
    lines = []
    if fitting and not any(_has(variant, pick.quantity) for variant in fitting):
        sold_out = Facts({"name": variant_name(fitting[0])}, f"product:{fitting[0].sku}", fitting[0].as_of or now)
        lines.append(phrase("variant.sold_out", item=sold_out))
        pick.wish = ""
    if not others:
        instead = intent_button("return_refund" if kind == "exchange" else "cancel_order", order.number)
        turn.finish(
            *lines, phrase("variant.none", item=facts), buttons=[instead, person_button(order.number, "cannot_do")]
        )
    offered = [variant for variant in others if variant in fitting] or others
    buttons = [
        Button(options_name(variant) or variant.name, "variant", variant.sku) for variant in offered[:MOST_OFFERED]
    ]
    turn.ask("variant", *lines, phrase("variant.which", item=facts), buttons=buttons, about=pick.sku)


def hear_variant(turn: Turn, order: Order, pick: Pick) -> bool:
    item = items_by_sku(order).get(pick.sku)
    variants = _variants(turn, item) if item else []
    wanted = options.instead_of(item.options, turn.text, [variant.options for variant in variants]) if item else {}
    if not item or not (wanted or _THE_SAME.search(turn.folded) or _by_sku(turn.text, variants)):
        return False
    # "Black" and then "size L" add up. "Black" and then "red" do not.
    earlier = options.instead_of(item.options, pick.wish, [variant.options for variant in variants])
    still = [f"{option} {value}" for option, values in earlier.items() if option not in wanted for value in values]
    pick.wish, pick.new_sku = ", ".join([*still, turn.text]), ""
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
