"""Facts to preview a reply with: invented ones, or those of a real order."""

from collections.abc import Container
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

import languages
from assistant.catalogue import CATALOGUE
from assistant.dialogue import facts as of
from assistant.dialogue.context import Context
from assistant.dialogue.flows.order_status import status_words
from assistant.pipeline.shop import StoredShop
from orders.carriers.types import Tracking
from orders.models import KINDS, STATUSES
from orders.types import Line, Order, Shipment, Terms
from workflows.content import Language
from workflows.facts import Fact, Facts, Moment, Money, Phrase
from workflows.snapshot import Snapshot

# What the shop's data may not say. A reply has to read well without these.
OPTIONAL = frozenset(
    """order.total order.delivered_on order.ships_by order.note order.pay_url shipment.carrier shipment.tracking_number
    shipment.shipped_on shipment.delivered_on shipment.items request.amount request.extra request.reason
    request.problem request.tracking_number request.note change.old refund.on product.top_price product.description
    product.url product.options product.in_stock product.sold_out rule.why event.place""".split()
)
# These replies are only given when the fact is there.
_GIVEN_FOR = {"status.note": "order.note", "outcome.note": "request.note"}

type FactSets = dict[str, Facts]  # as a `Phrase` holds them


class _WithoutCarriers(StoredShop):
    """A preview is redrawn at every keystroke, so it must not call a carrier."""

    def tracking(self, order: Order, shipment: Shipment, *, ask: bool = True) -> Tracking:
        return super().tracking(order, shipment, ask=False)


def invented(key: str, language: Language, *, sparse: bool = False) -> FactSets:
    """`sparse` leaves out whatever may be missing."""
    values = _invented_values(key, language)
    sets: dict[str, dict[str, Fact]] = {}
    for fact, label in CATALOGUE.reply_facts.items():
        root, _, name = fact.partition(".")
        is_missing = sparse and fact in OPTIONAL and _GIVEN_FOR.get(key) != fact
        sets.setdefault(root, {})[name] = None if is_missing else values.get(fact, values.get(name, label))
    return {root: Facts(named) for root, named in sets.items()}


def of_order(order: Order, snapshot: Snapshot, key: str) -> FactSets:
    """The sets that an order can supply, read as the dialogue reads them."""
    now = timezone.localtime()
    lines = status_words(Context(_WithoutCarriers(), snapshot, now, "preview"), order, "normal")
    everything = [Line(sku=item.sku, quantity=item.quantity) for item in order.items if item.quantity]
    wish = Terms.model_validate(
        {
            "kind": _named_in(key, KINDS, "return"),
            "items": everything,
            "amount": order.total,
            "currency": order.currency,
        }
    )
    sets = {"request": of.request_facts(order, order.requests[-1] if order.requests else wish, {}, now)}
    if not order.requests:
        sample = invented(key, languages.DEFAULT)["request"].values
        sets["request"] = Facts({**sets["request"].values, **{name: sample[name] for name in ("reference", "status")}})
    for line in reversed(lines):
        sets |= line.facts
    return sets


def _invented_values(key: str, language: Language) -> dict[str, Fact]:
    now = timezone.now()
    samples = languages.samples(language)
    days = {"placed_on": -6, "shipped_on": -4, "delivered_on": -2, "on": -1, "ships_by": 2}
    amounts = {"total": 50, "amount": 25, "extra": 5, "price": 25, "top_price": 30}
    return {
        **samples["facts"],
        **{name: now + timedelta(days=count) for name, count in days.items()},
        **{name: Money(Decimal(amount), samples["currency"]) for name, amount in amounts.items()},
        "number": "#1042",
        "order.status": Phrase(f"word.{_named_in(key, STATUSES, 'paid')}"),
        "request.status": Phrase("word.pending"),
        "kind": Phrase(f"word.{_named_in(key, KINDS, 'return')}"),
        "problem": Phrase("word.damaged"),
        "amount_unsettled": False,
        "as_of": Moment(now),
        "pay_url": "https://shop.example/pay/1042",
        "url": "https://shop.example/linen-scarf",
        "link.url": "https://carrier.example/track/JD0146000038",
        "chat.link": "https://shop.example/chat/7K2M9Q",
        "time": Moment(now),
        "tracking_number": "JD0146000038",
        "reference": "7K2M9Q",
        "digits": "482913",
    }


def _named_in(key: str, names: Container[str], otherwise: str) -> str:
    """The status or kind that a reply such as `status.shipped` is about."""
    name = key.partition(".")[2]
    return name if name in names else otherwise
