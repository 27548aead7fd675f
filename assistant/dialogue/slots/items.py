"""Which items of the order, and how many."""

from collections.abc import Mapping
from typing import NoReturn

from assistant.dialogue import words
from assistant.dialogue.facts import order_facts, variant_name
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.state import Pick, Task
from assistant.dialogue.turn import Button, Turn, phrase
from assistant.understanding.entities import items as mentions
from assistant.understanding.entities import options
from assistant.understanding.entities.reasons import without_reason
from common.text import fold
from orders.changes.items import available, items_by_sku
from orders.types import Item, Kind, Line, Order

MOST_OFFERED = 10


def which_items(turn: Turn, task: Task, order: Order, kind: Kind) -> list[Pick]:
    items = items_by_sku(order)
    left = available(order, kind)
    task.picks = [pick for pick in task.picks if pick.sku in items]  # the order may have changed meanwhile
    if not left and not task.picks:  # an export may list no items
        hand_off(turn, "cannot_do", order=order.number)
    while task.unread:
        text = task.unread.pop(0)
        if not hear_items(task, order, left, without_reason(text)):
            hear_items(task, order, left, text)
    if not task.picks and not task.among and len(items) == 1:
        [sku] = items
        quantity = mentions.quantity_in(task.text) or left.get(sku, 1)
        task.picks = [Pick(sku=sku, quantity=quantity, wish=task.text)]
    if task.among:
        _ask(turn, order, task.among[0])
    if not task.picks:
        _ask(turn, order, list(left))
    for pick in task.picks:
        # Asking for more than is left gets what is left; the read-back says how many that is.
        pick.quantity = min(pick.quantity, left.get(pick.sku, 1))
    return task.picks


def _ask(turn: Turn, order: Order, skus: list[str]) -> NoReturn:
    items = items_by_sku(order)
    buttons = [Button(variant_name(items[sku]), "item", sku) for sku in skus[:MOST_OFFERED] if sku in items]
    if len(skus) > 1:
        buttons.append(Button(phrase("button.all_items"), "all_items"))
    question = phrase("items.which", order=order_facts(order, turn.context.now))
    turn.ask("items", question, buttons=buttons, about=skus[0])


def lines(picks: list[Pick]) -> list[Line]:
    return [Line(sku=pick.sku, quantity=pick.quantity, new_sku=pick.new_sku or None) for pick in picks]


def hear_items(task: Task, order: Order, left: Mapping[str, int], text: str) -> bool:
    """Items named later replace those named earlier, unless the text adds to them or takes from them."""
    items = items_by_sku(order)
    if task.among:
        alike = [items[sku] for sku in task.among[0] if sku in items]
        if _hear_which(task, alike, left, text):
            return True
    found = mentions.mentioned(text, list(items.values()))
    wanted = [mention for mention in found if not mention.kept]
    if not wanted:
        kept = {item.sku for mention in found for item in mention.items}
        return _hear_how_many(task, left, text, kept)
    earlier = {pick.sku: pick for pick in task.picks}
    if len(wanted) > 1 or not words.adds(fold(text)):
        task.picks = []
        task.among = []
    for mention in wanted:
        _pick_mentioned(task, mention, left, earlier)
    return True


def _hear_how_many(task: Task, left: Mapping[str, int], text: str, kept: set[str]) -> bool:
    """For a text that asks for no item by name: "both", "everything", "two", or "keep the mug"."""
    only = task.picks[0] if len(task.picks) == 1 else None
    if only and left.get(only.sku) == 2 and mentions.means_both(text):
        only.quantity = 2
    elif mentions.means_everything(text) or (kept and not task.picks):
        pick_all(task, left)
    elif only and (quantity := mentions.quantity_alone(text)):
        only.quantity = quantity
    elif not kept:
        return False
    task.picks = [pick for pick in task.picks if pick.sku not in kept]
    return True


def _pick_mentioned(
    task: Task, mention: mentions.ItemMention, left: Mapping[str, int], earlier: Mapping[str, Pick]
) -> None:
    skus = [item.sku for item in mention.items if item.sku in left] or [mention.items[0].sku]
    picked = {pick.sku for pick in task.picks}
    skus = [sku for sku in skus if sku not in picked] or skus
    if len(skus) > 1 and not mention.every:
        task.among.append(skus)
        return
    names_a_variant = bool(mention.instead.strip(" .,"))
    for sku in skus:
        usual = left.get(sku, 1) if mention.every else 1
        pick = add(task, sku, mention.quantity or usual, mention.instead)
        if sku in earlier and not names_a_variant:
            pick.wish = earlier[sku].wish
            pick.new_sku = earlier[sku].new_sku


def _hear_which(task: Task, alike: list[Item], left: Mapping[str, int], text: str) -> bool:
    """ "The black one", after being asked which of two totes."""
    wanted = options.named(text, [item.options for item in alike])
    fitting = [item for item in alike if wanted and options.fits(item.options, wanted)]
    if mentions.means_everything(text):
        pick_all(task, left)
    elif len(fitting) == 1:
        choose(task, fitting[0].sku)
    else:
        return False
    return True


def choose(task: Task, sku: str) -> None:
    task.among = task.among[1:]
    is_the_only_one = not task.picks and not task.among
    add(task, sku, 1, task.text if is_the_only_one else "")


def pick_all(task: Task, left: Mapping[str, int]) -> None:
    skus = task.among.pop(0) if task.among else list(left)
    for sku in skus:
        add(task, sku, left.get(sku, 1), "")


def add(task: Task, sku: str, quantity: int, wish: str) -> Pick:
    """In place of an earlier pick of the same item."""
    new = Pick(sku=sku, quantity=quantity, wish=wish)
    others = [pick for pick in task.picks if pick.sku != sku]
    task.picks = [*others, new]
    return new
