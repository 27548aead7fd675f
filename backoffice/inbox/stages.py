"""The lists that a request passes through until it is done."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Literal

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from backoffice.inbox.models import Handling
from orders import models, money
from orders.types import BEFORE_SHIPPING, SENT_BACK, STILL_OPEN, Order, Request

type Stage = Literal[
    "overtaken", "to_decide", "to_carry_out", "awaiting_goods", "refund_owed", "replacement_to_send", "to_collect"
]  # fmt: skip
STAGES: dict[Stage, object] = {
    "overtaken": _("Shipped without the change"),
    "to_decide": _("To decide"),
    "to_carry_out": _("To carry out"),
    "awaiting_goods": _("Awaiting goods"),
    "refund_owed": _("Refund owed"),
    "replacement_to_send": _("Replacement to send"),
    "to_collect": _("Payment to collect"),
}
_ONCE_BACK: dict[str, Stage] = {"return": "refund_owed", "exchange": "replacement_to_send"}
_HASTE = {"cancel": 0, "change_address": 0, "change_order": 1}


def is_pressing(request: Request) -> bool:
    """The warehouse does not wait."""
    return request.kind in _HASTE


def stage_of(request: Request, *, is_own: bool, received: bool, overtaken: bool) -> Stage | None:
    if overtaken:
        return "overtaken"
    if request.status != "approved":
        return "to_decide" if request.status == "pending" else None
    if request.is_being_sent:
        return "to_carry_out"
    if request.kind in SENT_BACK:
        return _ONCE_BACK[request.kind] if received else "awaiting_goods"
    if request.kind in BEFORE_SHIPPING and not is_own and request.sending != "made":
        return "to_carry_out"
    return "to_collect" if request.extra else "to_carry_out" if request.amount == 0 else "refund_owed"


def stage_of_row(row: models.Request) -> Stage | None:
    handling = getattr(row, "handling", Handling())
    received = handling.goods_received_at is not None
    return stage_of(row.data, is_own=row.order.is_own, received=received, overtaken=handling.overtaken)


@dataclass
class Pile:
    """The requests at one stage, in the order to work through them."""

    stage: Stage
    requests: list[Request] = field(default_factory=list)
    refunds: dict[str | None, Decimal] = field(default_factory=dict)  # by currency
    extras: dict[str | None, Decimal] = field(default_factory=dict)
    unsettled: int = 0  # refunds that have no amount yet

    @property
    def title(self) -> object:
        return STAGES[self.stage]

    @property
    def oldest(self) -> datetime | None:
        return min((request.created_at for request in self.requests), default=None)

    def add(self, request: Request, owed: Decimal) -> None:
        self.requests.append(request)
        self.unsettled += request.amount is None
        for totals, amount in ((self.refunds, owed), (self.extras, request.extra)):
            if amount:
                totals[request.currency] = totals.get(request.currency, money.ZERO) + amount


def piles() -> dict[Stage, Pile]:
    found = {stage: Pile(stage) for stage in STAGES}
    overtaken = list(Handling.objects.filter(overtaken=True).values_list("pk", flat=True))
    rows = models.Request.objects.filter(Q(status__in=STILL_OPEN) | Q(id__in=overtaken))
    columns = ("document", "order__document", "order__source", "handling__goods_received_at", "handling__overtaken")
    for document, order_document, source, received_at, is_overtaken in rows.values_list(*columns):
        request = Request.model_validate_json(document)
        order = Order.model_validate_json(order_document).model_copy(update={"source": source})
        received = received_at is not None
        if stage := stage_of(request, is_own=order.is_own, received=received, overtaken=bool(is_overtaken)):
            found[stage].add(request, money.still_owed(request, order))
    for pile in found.values():
        pile.requests.sort(key=lambda request: (_HASTE.get(request.kind, 2), request.created_at))
    return found
