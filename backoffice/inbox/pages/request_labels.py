"""A request in an agent's words: what was asked, what can be done now, and why a step was refused."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from backoffice.inbox import approvals, stages
from backoffice.shop import admin_cards
from common.errors import Refused
from orders import models, money, queries
from orders.changes.approval import can_undo
from orders.changes.items import items_by_sku
from orders.types import BEFORE_SHIPPING, SENT_BACK, SHIPPED, Order, Request

STEPS = {
    "approve": gettext_lazy("Approve"),
    "received": gettext_lazy("Goods received"),
    "done": gettext_lazy("Mark done"),
    "dealt_with": gettext_lazy("Dealt with"),
    "decline": gettext_lazy("Decline"),
}
TAKEN = {
    "approve": gettext_lazy("Approved"),
    "received": gettext_lazy("Goods received"),
    "done": gettext_lazy("Done"),
    "dealt_with": gettext_lazy("Dealt with"),
    "decline": gettext_lazy("Declined"),
}
_STEPS_AT: dict[stages.Stage, tuple[str, ...]] = {
    "overtaken": ("dealt_with",),
    "to_decide": ("approve", "done", "decline"),
    "awaiting_goods": ("received", "done", "decline"),
}
_PROBLEMS = {
    "damaged": gettext_lazy("Damaged or faulty"),
    "wrong": gettext_lazy("Wrong item"),
    "missing": gettext_lazy("Something is missing"),
    "never_came": gettext_lazy("It never came"),
}
SENDING = {
    "queued": gettext_lazy("It is on its way to your order service."),
    "sent": gettext_lazy("It is on its way to your order service."),
    "unsent": gettext_lazy(
        "It did not reach your order service. Approve it to try again, or do it there and mark it done."
    ),
    "unknown": gettext_lazy("Your order service may have made this change. Look there before you decide this one."),
}
_REFUSALS = {
    "being_sent": SENDING["sent"],
    "already_decided": gettext_lazy("Somebody has already decided it, or the shopper has withdrawn it."),
    "not_approved": gettext_lazy("Approve the request first: that is what changes the order."),
    "overtaken": gettext_lazy("The order has shipped since this was asked, so it cannot be approved."),
    "exceeds_paid": gettext_lazy("That is more than is left to refund on this order."),
    "closed": gettext_lazy("The order is already cancelled or refunded."),
    "not_shipped": gettext_lazy("The order has not shipped yet."),
    "already_requested": gettext_lazy("Another request that covers this is open."),
    "already_returned": gettext_lazy("Those items have already been returned, exchanged or refunded."),
    "invalid_items": gettext_lazy("The order no longer holds those items."),
    "invalid_variant": gettext_lazy("The variant that was asked for is no longer sold."),
    "out_of_stock": gettext_lazy("That variant is out of stock."),
    "nothing_to_change": gettext_lazy("The order already has those delivery details."),
}


def why_not(refusal: Refused) -> str:
    return str(_REFUSALS.get(refusal.code, refusal.message))


def steps_at(stage: stages.Stage) -> list[tuple[str, object]]:
    return [(step, STEPS[step]) for step in _STEPS_AT.get(stage, ("done",))]


def steps_for(row: models.Request) -> list[tuple[str, object]]:
    request = row.data
    stage = stages.stage_of_row(row)
    is_pending = request.status == "pending"
    is_made_by_approval = row.order.is_own and request.kind != "problem"
    needs_approval = is_pending and is_made_by_approval
    possible = {
        "approve": is_pending and stage != "overtaken",
        "received": stage == "awaiting_goods",
        "done": request.is_open and not needs_approval,
        "dealt_with": stage == "overtaken",
        "decline": can_undo(request),
    }
    return [(step, title) for step, title in STEPS.items() if possible[step] and not request.is_being_sent]


def needs_an_amount(row: models.Request) -> bool:
    """The refund on a copy is worked out in the shop's own system."""
    if not row.order.is_own:
        return False
    return row.status == "pending" and row.data.amount is None


def describe(row: models.Request) -> dict[str, Any]:
    request = row.data
    order = queries.order(row.order.number)
    stage = stages.stage_of_row(row)
    assert order is not None  # a request protects its order
    what = _what(request, order)
    is_by_hand = order.is_changed_by_hand(request)
    has_steps = is_by_hand and stage != "overtaken"
    must_precede_shipping = request.is_open and request.kind in BEFORE_SHIPPING
    return {
        "row": row,
        "asked": request,
        "what": what,
        "problem": _PROBLEMS.get(request.problem or ""),
        "buyer": admin_cards.buyer(order),
        "owed": money.still_owed(request, order),
        "stage": stage,
        "stage_title": stage and stages.STAGES[stage],
        "unverified": approvals.needs_a_check(request),
        "needs_amount": needs_an_amount(row),
        "is_pressing": stage in ("to_decide", "to_carry_out") and stages.is_pressing(request),
        "has_shipped": must_precede_shipping and order.status in SHIPPED,
        "to_do": _to_do(request, order, what) if has_steps else [],
        "sending": SENDING.get(request.sending or "") if request.is_open else None,
    }


def _what(request: Request, order: Order) -> str:
    if request.new_address:
        return admin_cards.recipient(request.new_address)
    items = items_by_sku(order)
    wanted = [line.new_sku for line in request.items if line.new_sku]
    swaps = queries.products(wanted) if wanted else {}
    lines = []
    for line in request.items:
        text = f"{line.quantity} × {_named(line.sku, items.get(line.sku))}"
        lines.append(f"{text} → {_named(line.new_sku, swaps.get(line.new_sku))}" if line.new_sku else text)
    return "; ".join(lines) or admin_cards.contents(order)


def _named(sku: str, thing: Any) -> str:
    return f"{thing.name} ({', '.join([*thing.options.values(), sku])})" if thing else sku


def _to_do(request: Request, order: Order, what: str) -> list[str]:
    """The steps in the shop's own system, since changing a copy would not stop the warehouse."""
    owed = money.still_owed(request, order)
    steps = {
        "cancel": [_("Cancel order %(order)s, and stop it in the warehouse.")],
        "change_address": [_("Change the delivery details of order %(order)s to: %(what)s")],
        "change_order": [_("Change the items of order %(order)s: %(what)s")],
        "return": [_("Book the return on order %(order)s: %(what)s")],
        "exchange": [_("Book the exchange on order %(order)s: %(what)s"), _("Send the replacement.")],
        "problem": [_("Settle the problem with order %(order)s: %(what)s")],
    }[request.kind]
    if approvals.needs_a_check(request):
        steps.insert(0, _("First check that the order is the shopper's."))
    if request.amount is None:
        steps.append(_("Work out the refund, and pay it."))
    if owed:
        later = request.kind in SENT_BACK
        steps.append(_("Refund %(amount)s once the goods are back.") if later else _("Refund %(amount)s."))
    if request.extra:
        steps.append(_("Collect the extra %(extra)s."))
    sums = {"amount": owed, "extra": request.extra}
    blanks = {name: admin_cards.money(amount, request.currency) for name, amount in sums.items()}
    return [step % (blanks | {"order": order.number, "what": what}) for step in steps]
