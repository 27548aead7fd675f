"""Making a scenario of a conversation: play it once on the real shop, and keep what it read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.utils import timezone

from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue.context import Shop
from assistant.pipeline import release
from assistant.pipeline.release import Compiled
from backoffice.review.sandbox import Overlay, Sandbox, SandboxState
from backoffice.review.scenarios import player
from backoffice.review.scenarios.script import MOST_STEPS, Behaviour, Script, Step, parcel_name
from backoffice.review.scenarios.stand_ins import StandIns
from orders.access import Shopper
from orders.carriers.types import Tracking
from orders.models import LogEntry
from orders.types import Order, OrderData, Product, Shipment, ShipTo


@dataclass(frozen=True)
class Frozen:
    script: Script
    departs_at: int | None  # the first message that the scenario handles otherwise than its source did


class _Witness(Overlay):
    """Keeps all that the dialogue reads."""

    def __init__(self, shop: Shop) -> None:
        super().__init__(shop, SandboxState())
        self.orders: dict[str, Order] = {}
        self.histories: dict[str, tuple[int, int]] = {}
        self.parcels: dict[str, Literal["event", "link"]] = {}
        self.catalogue: dict[str, Product] = {}

    def as_it_was(self, order: Order) -> Order | None:
        return order

    def _orders(self, real: Iterable[Order]) -> list[Order]:
        found = [order for each in real if (order := self.orders.get(each.number) or self.as_it_was(each))]
        self.orders |= {order.number: order for order in found}
        return super()._orders(found)

    def _product(self, real: Product) -> Product:
        self.catalogue[real.sku] = real
        return super()._product(real)

    def tracking(self, order: Order, shipment: Shipment, *, ask: bool = True) -> Tracking:
        tracking = super().tracking(order, shipment, ask=ask)
        if tracking.event or tracking.url:
            self.parcels[parcel_name(order, shipment)] = "event" if tracking.event else "link"
        return tracking

    def products_named(self, text: str) -> dict[str, str]:
        named = super().products_named(text)
        for family in named:
            self.variants(family)
        return named

    def look_around(self, numbers: Iterable[str]) -> None:
        """Also keep what a later release may read about these orders, if it goes further than this one did."""
        for order in (self.orders[number] for number in numbers if number in self.orders):
            if order.number not in self.histories and (history := self.shop.history(order)):
                self.histories[order.number] = history
            for product in self.products(item.sku for item in order.items).values():
                self.variants(product.product or product.sku)


class _Rewinding(_Witness):
    """Shows each order as it was when a conversation began, as far as the log and the traces tell."""

    def __init__(self, shop: Shop, turns: Sequence[StoredTurn]) -> None:
        super().__init__(shop)
        self._began = turns[0].created_at
        self._ended = turns[-1].created_at
        self._facts = {}
        for turn in reversed(turns):  # so that the earliest stand
            if turn.trace.get("order") and turn.trace.get("decisions"):
                self._facts[turn.trace["order"]] = facts = turn.trace["decisions"][-1]["facts"]
                if facts.get("customer.orders") is not None:
                    self.histories[turn.trace["order"]] = facts["customer.orders"], facts["customer.returns"]

    def as_it_was(self, order: Order) -> Order | None:
        if order.placed_at and order.placed_at > self._ended:
            return None
        since = LogEntry.objects.filter(request__order__number=order.number, at__gte=self._began).order_by("id")
        before = since.values_list("before", flat=True).first()
        then = order.model_copy(update=dict(OrderData.model_validate_json(before)) if before else None)
        then.requests = [request for request in order.requests if request.created_at < self._began]
        then.refunds = [refund for refund in then.refunds if not self._is_later(refund.at)]
        then.shipments = [shipment for shipment in then.shipments if not self._is_later(shipment.shipped_at)]
        then.shipments = [
            shipment.model_copy(update={"delivered_at": None}) if self._is_later(shipment.delivered_at) else shipment
            for shipment in then.shipments
        ]
        then.delivered_at = None if self._is_later(then.delivered_at) else then.delivered_at
        then.status = self._facts.get(order.number, {}).get("order.status", then.status)
        return then

    def _is_later(self, moment: datetime | None) -> bool:
        return moment is not None and moment > self._ended


def from_playground(steps: Sequence[Step], shopper: Shopper, channel: str, draft: Compiled) -> Frozen:
    witness = _Witness(release.context(channel)[0].shop)
    return _freeze(_script(steps, shopper, channel, witness), witness, draft, {})


def from_conversation(conversation: Conversation) -> Frozen | None:
    """Up to where staff came in, and as the live release handles it. None if the assistant answered nothing."""
    turns: list[StoredTurn] = []
    for turn in conversation.turns.order_by("last_id")[:MOST_STEPS]:
        if turn.kind != "shopper" or turn.unanswered or turn.trace.get("from") == "human":
            break
        if turn.text:
            turns.append(turn)
    if not turns:
        return None
    witness = _Rewinding(release.context(conversation.channel)[0].shop, turns)
    script = _script([_step(turn) for turn in turns], conversation.shopper, conversation.channel, witness)
    if said := {name for turn in turns for name in turn.templates.split()} & {"person.coming", "person.away"}:
        script.staff_present = "person.coming" in said
    return _freeze(script, witness, release.live()[1], _buttons_pressed(turns))


def _step(turn: StoredTurn) -> Step:
    templates = turn.templates.split()
    step = Step(
        at=turn.created_at,
        text=turn.text,
        language=turn.trace.get("language"),
        model_read=turn.trace.get("reading", {}).get("intent") or "" if turn.tier == "model" else "",
        expect=Behaviour(replies=templates),
    )
    if turn.event == "code":
        step.code = "wrong" if {"code.wrong", "code.failed"} & set(templates) else "right"
    return step


def _buttons_pressed(turns: Sequence[StoredTurn]) -> dict[int, int]:
    """A turn keeps a button's label as its text. For each such turn: the button's place among those on offer."""
    pressed = {}
    labels = list[str]()
    for position, turn in enumerate(turns):
        if turn.text in labels:
            pressed[position] = labels.index(turn.text)
        if turn.replies:
            labels = [choice["label"] for reply in turn.replies for choice in reply["choices"]]
    return pressed


def _script(steps: Sequence[Step], shopper: Shopper, channel: str, shop: Shop) -> Script:
    return Script(
        channel=channel,
        zone=timezone.get_default_timezone(),
        shopper=shopper,
        steps=[step.model_copy() for step in steps],
        staff_present=shop.staff_present(),
        can_mail=shop.can_mail(),
    )


def _freeze(script: Script, witness: _Witness, compiled: Compiled, pressed: dict[int, int]) -> Frozen:
    sandbox = Sandbox(witness, compiled.snapshot, script.shopper, script.channel)
    pretence = witness.sandbox_state
    addresses: list[ShipTo] = []
    for position, step in enumerate(script.steps):
        if pressed.get(position, len(pretence.state.choices)) < len(pretence.state.choices):
            step.press = player.press_of(pretence.state.choices[pressed[position]], pretence)
        played = player.play(sandbox, compiled.reader, step, script)
        addresses += [task.new_address for task in pretence.state.tasks if task.new_address]
        witness.look_around([played.behaviour.order])
    script.orders = sorted(
        witness.orders.values(), key=lambda order: order.placed_at or script.steps[0].at, reverse=True
    )
    script.products = list(witness.catalogue.values())
    script.histories = witness.histories
    script.parcels = witness.parcels
    frozen = player.expecting_what_it_does(StandIns(script, addresses).script(), compiled)
    pairs = enumerate(zip(script.steps, frozen.steps, strict=True), 1)
    return Frozen(frozen, next((position for position, (old, new) in pairs if _gist(old) != _gist(new)), None))


def _gist(step: Step) -> set[str]:
    return set(step.expect.replies)
