"""What the dialogue is given: the shop's data to read, the release, the brake, and the time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Protocol

from assistant.channels.kinds import NO_CHANNEL, ChannelKind
from orders.access import Shopper
from orders.carriers.types import Tracking
from orders.types import Order, Product, Shipment
from workflows.content import Text
from workflows.rules import RuleFacts, Ruling
from workflows.snapshot import Snapshot


class Shop(Protocol):
    """Reads only. A method that needs another server may raise `NeedsNetwork` or `Unavailable`."""

    seconds: float  # spent reading so far

    def orders_numbered(self, typed: Sequence[str], *, fresh: bool = False) -> list[Order]:
        """Whoever's they are. `fresh` is for a change, which may not rest on a cached reading."""

    def recent_orders(self, shopper: Shopper, *, ask: bool = True) -> list[Order]:
        """Without `ask`, only what is stored."""

    def tracking(self, order: Order, shipment: Shipment, *, ask: bool = True) -> Tracking:
        """It never raises `Unavailable`: a carrier that is down gives the last known event, or none."""

    def history(self, order: Order) -> tuple[int, int] | None: ...

    def products(self, skus: Iterable[str]) -> dict[str, Product]: ...

    def variants(self, family: str) -> list[Product]: ...

    def products_named(self, text: str) -> dict[str, str]:
        """The products that the text names best: each family with its name."""

    def within(self, limits: Mapping[str, int]) -> bool:
        """Whether all these hourly limits have room."""

    def staff_present(self) -> bool: ...

    def can_mail(self) -> bool: ...

    def digest(self, code: str) -> str: ...


@dataclass(frozen=True, slots=True)
class Brake:
    mode: str = "full"
    flows_off: Sequence[str] = ()
    notice: Text | None = None


@dataclass(slots=True)
class Context:
    shop: Shop
    release: Snapshot
    now: datetime  # in the shop's time zone
    channel: str  # the operator's name for the key or widget
    channel_kind: ChannelKind = NO_CHANNEL
    brake: Brake = field(default_factory=Brake)
    decisions: list[dict[str, Any]] = field(default_factory=list)  # for the trace, and for replay

    def decide(self, decision: str, facts: RuleFacts) -> Ruling:
        ruling = self.release.decide(decision, facts)
        rule = ruling.rule.id if ruling.rule else "default"
        self.decisions.append({"decision": decision, "rule": rule, "outcome": ruling.outcome, "facts": facts})
        return ruling

    def is_stale(self, as_of: datetime | None) -> bool:
        if as_of is None:
            return False
        return self.now - as_of > timedelta(hours=self.release.policy.fresh_hours)

    def is_stale_copy(self, order: Order) -> bool:
        return not order.is_own and self.is_stale(order.as_of)
