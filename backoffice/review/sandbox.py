"""Running the real dialogue where nothing is real: no order changes, and no mail goes out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from assistant.dialogue import effects
from assistant.dialogue.context import Context, Shop
from assistant.dialogue.state import State
from assistant.dialogue.turn import Heard, Turn
from assistant.pipeline import runner
from assistant.understanding.reading import Understanding
from backoffice.review.scenarios.script import Behaviour
from orders.access import Shopper
from orders.carriers.types import Tracking
from orders.changes import results
from orders.changes.stock import StockMoves, moves_when_undone
from orders.types import Order, Product, Request, Shipment
from workflows.snapshot import Snapshot


class SandboxState(BaseModel):
    """All that a pretend conversation has done so far."""

    state: State = State()
    orders: dict[str, Order] = {}  # as they would now be
    requests: list[str] = []  # the ids of those that it made
    stock: dict[str, int] = {}  # how far each SKU's has moved
    spent: dict[str, int] = {}  # of the hourly limits


class Overlay:
    """A shop as it would be after the pretend conversation. Implements `Shop`."""

    def __init__(self, shop: Shop, sandbox_state: SandboxState) -> None:
        self.shop = shop
        self.sandbox_state = sandbox_state
        self.seconds = 0.0

    def orders_numbered(self, typed: Sequence[str], *, fresh: bool = False) -> list[Order]:
        return self._orders(self.shop.orders_numbered(typed, fresh=fresh))

    def recent_orders(self, shopper: Shopper, *, ask: bool = True) -> list[Order]:
        return self._orders(self.shop.recent_orders(shopper, ask=ask))

    def _orders(self, real: Iterable[Order]) -> list[Order]:
        return [self.sandbox_state.orders.get(order.number, order) for order in real]

    def tracking(self, order: Order, shipment: Shipment, *, ask: bool = True) -> Tracking:
        return self.shop.tracking(order, shipment, ask=ask)

    def history(self, order: Order) -> tuple[int, int] | None:
        if (real := self.shop.history(order)) is None:
            return None
        theirs = [each for each in self.sandbox_state.orders.values() if each.customer == order.customer]
        made = [request for each in theirs for request in each.requests if request.id in self.sandbox_state.requests]
        return real[0], real[1] + sum(request.kind == "return" and request.stands for request in made)

    def products(self, skus: Iterable[str]) -> dict[str, Product]:
        return {sku: self._product(product) for sku, product in self.shop.products(skus).items()}

    def variants(self, family: str) -> list[Product]:
        return [self._product(product) for product in self.shop.variants(family)]

    def _product(self, real: Product) -> Product:
        moved = self.sandbox_state.stock.get(real.sku)
        return real.model_copy(update={"stock": real.stock + moved}) if moved and real.stock is not None else real

    def products_named(self, text: str) -> dict[str, str]:
        return self.shop.products_named(text)

    def within(self, limits: Mapping[str, int]) -> bool:
        return all(self.sandbox_state.spent.get(key, 0) < limit for key, limit in limits.items())

    def staff_present(self) -> bool:
        return self.shop.staff_present()

    def can_mail(self) -> bool:
        return self.shop.can_mail()

    def digest(self, code: str) -> str:
        return self.shop.digest(code)

    def apply(self, effect: effects.Effect) -> Request | None:
        """Returns the request that the effect made or withdrew. Tickets and mail leave no mark on a shop."""
        match effect:
            case effects.Confirm(order, request):
                self._confirm(order, request)
                return request
            case effects.Withdraw(order, request_id):
                return self._withdraw(order, request_id)
            case effects.AddTracking(order, request_id, tracking_number):
                self._amend(order, request_id, tracking_number=tracking_number)
            case effects.Spend(limits, count):
                self.sandbox_state.spent |= {key: self.sandbox_state.spent.get(key, 0) + count for key in limits}
        return None

    def _confirm(self, order: Order, request: Request) -> None:
        if request.is_being_sent:
            request = request.model_copy(update={"sending": "made"})  # as if the order service had agreed
        result = results.confirmed(order, request, self.products(request.swapped_skus), request.created_at)
        self._move_stock(result.stock_moves)
        requests = [*order.requests, result.request]
        self.sandbox_state.orders[order.number] = result.order.model_copy(update={"requests": requests})
        self.sandbox_state.requests.append(request.id)

    def _withdraw(self, order: Order, request_id: str) -> Request:
        request = next(request for request in order.requests if request.id == request_id)
        self._move_stock(moves_when_undone(order, request))
        return self._amend(order, request_id, status="withdrawn")

    def _move_stock(self, moves: StockMoves) -> None:
        stock = self.sandbox_state.stock
        for sku, by in moves.items():
            stock[sku] = stock.get(sku, 0) + by

    def _amend(self, order: Order, request_id: str, **update: str) -> Request:
        requests = {request.id: request for request in order.requests}
        requests[request_id] = requests[request_id].model_copy(update=update)
        self.sandbox_state.orders[order.number] = order.model_copy(update={"requests": list(requests.values())})
        return requests[request_id]


@dataclass(frozen=True)
class Played:
    turn: Turn
    trace: dict[str, Any]
    behaviour: Behaviour


@dataclass(frozen=True)
class Sandbox:
    """The brake is left out, so that a fix can be tried while it is on."""

    shop: Overlay
    release: Snapshot
    shopper: Shopper
    channel: str

    def play(self, heard: Heard, understanding: Understanding, now: datetime) -> Played:
        sandbox_state = self.shop.sandbox_state

        def new_turn() -> Turn:
            context = Context(self.shop, self.release, now, self.channel)
            state = sandbox_state.state.model_copy(deep=True)
            return Turn(context, understanding, state, heard, self.shopper, ["conversation:pretend"])

        turn, trace = runner.run_turn(new_turn(), new_turn, "(pretend)")
        sandbox_state.state = turn.state
        requests = [request for effect in turn.effects if (request := self.shop.apply(effect))]
        behaviour = Behaviour(
            intent=turn.intent or "",
            order=trace.get("order", ""),
            outcomes=_outcomes(trace["decisions"]),
            changes=[f"{request.kind}.{request.status}" for request in requests],
            state=turn.state.asking_for or turn.state.mode,
            replies=turn.templates,
            broken=trace.get("failed_templates", []),
        )
        return Played(turn, trace, behaviour)


def _outcomes(decisions: Sequence[Mapping[str, Any]]) -> list[str]:
    """A change and its review are one outcome: to the shopper it is all one which rule sent it to staff."""
    outcomes = []
    for taken in decisions:
        if taken["decision"] != "review":
            kind = taken["decision"]
            forced = taken.get("forced_to_staff") and taken["outcome"] == "allow"
            outcomes.append(f"{kind}.{'staff' if forced else taken['outcome']}")
        elif taken["outcome"] == "staff":
            outcomes[-1] = f"{kind}.staff"
    return outcomes
