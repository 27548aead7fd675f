"""What staff can do about the notes on orders. Each function says how many orders it changed."""

from collections.abc import Callable
from itertools import batched

from django.db.models import Q, QuerySet

from common.database.transactions import writing
from orders.models import Order

HAS_SHOWN_NOTE = Q(document__contains='"note":') & ~Q(document__contains='"note":""')
HAS_HIDDEN_NOTE = ~Q(hidden_note="")
_BATCH = 100


def remove(orders: QuerySet[Order]) -> int:
    return _change_each(orders.filter(HAS_SHOWN_NOTE | HAS_HIDDEN_NOTE), _remove)


def show_hidden(orders: QuerySet[Order]) -> int:
    return _change_each(orders.filter(HAS_HIDDEN_NOTE), _show_hidden)


def _remove(row: Order) -> bool:
    if not row.data.note and not row.hidden_note:
        return False
    _save(row, None)
    return True


def _show_hidden(row: Order) -> bool:
    if row.data.note:  # it came after the hidden one
        return False
    _save(row, row.hidden_note)
    return True


def _save(row: Order, note: str | None) -> None:
    row.hold(row.data.model_copy(update={"note": note}))
    row.hidden_note = ""
    row.save()


def _change_each(orders: QuerySet[Order], change: Callable[[Order], bool]) -> int:
    changed = 0
    for ids in batched(list(orders.values_list("pk", flat=True)), _BATCH, strict=False):
        with writing():
            locked = Order.objects.select_for_update().filter(pk__in=ids).order_by("number")
            changed += sum(change(row) for row in locked)
    return changed
