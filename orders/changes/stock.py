"""What a change does to the stock."""

from collections import Counter

from orders.types import Change, Order, Request

type StockMoves = dict[str, int]  # by SKU; below zero for what is taken


def stock_needed(change: Change) -> Counter[str]:
    needed: Counter[str] = Counter()
    for line in change.items:
        if line.new_sku:
            needed[line.new_sku] += line.quantity
    return needed


def moves_when_made(change: Change) -> StockMoves:
    """The new variants are taken. The old ones are put back only if they never left."""
    moves: Counter[str] = Counter()
    moves.subtract(stock_needed(change))
    if change.kind == "change_order":
        for line in change.items:
            moves[line.sku] += line.quantity
    return dict(moves)


def moves_when_undone(order: Order, request: Request) -> StockMoves:
    """An exchange that is declined or withdrawn frees the variants that were kept for it."""
    if request.status == "approved" and order.is_own:
        return dict(stock_needed(request))
    return {}
