"""Whether a change is allowed, waits for staff or is refused. Every channel asks here."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from assistant.dialogue import rule_facts
from assistant.dialogue.context import Context
from orders.changes.approval import needs_a_person, status_once_approved
from orders.changes.refund_amount import price
from orders.types import SENT_BACK, Change, Order, Product, Request, Terms
from workflows.rules import Ruling


@dataclass(frozen=True)
class Verdict:
    order: Order
    terms: Terms
    products: Mapping[str, Product]
    needs_staff: bool
    refusal: Ruling | None
    rule: str  # those that decided, for the log

    @property
    def fingerprint(self) -> str:
        """Changes with anything that the shopper said yes to."""
        order = self.order.model_dump_json(include={"number", "status", "total", "items", "ship_to", "refunds"})
        return hashlib.sha256(f"{order}{self.terms.model_dump_json()}{self.needs_staff}".encode()).hexdigest()

    def request(self, identifier: str, now: datetime, *, verified: bool = True) -> Request:
        waits = self.needs_staff or not verified
        status = "pending" if waits else status_once_approved(self.terms)
        request = Request(**dict(self.terms), id=identifier, status=status, created_at=now, verified=verified)
        if status != "pending" and self.order.is_live:
            request.status = "approved"
            request.sending = "queued"
        return request


def judge(context: Context, order: Order, change: Change) -> Verdict:
    """Raises `Refused` for what cannot be done at all."""
    products = context.shop.products(change.swapped_skus)
    terms = price(order, change, products)
    if _is_about_faulty_goods(terms):
        return Verdict(order, terms, products, needs_staff=True, refusal=None, rule="faulty goods always reach staff")
    facts = rule_facts.of_change(context, order, terms)
    first = len(context.decisions)
    ruling = context.decide(terms.kind, facts)
    refusal = ruling if ruling.outcome.startswith("refuse") else None
    forced = context.brake.mode != "full" or needs_a_person(order, terms, products)
    context.decisions[-1]["forced_to_staff"] = forced
    if ruling.outcome == "allow":
        ruling = context.decide("review", facts)
    needs_staff = forced or ruling.outcome == "staff"
    rule = " ".join(f"{taken['decision']}.{taken['rule']}" for taken in context.decisions[first:])
    return Verdict(order, terms, products, needs_staff, refusal, rule)


def _is_about_faulty_goods(terms: Terms) -> bool:
    return terms.kind == "problem" or (terms.kind in SENT_BACK and terms.problem is not None)
