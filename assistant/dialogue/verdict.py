"""Whether a change is allowed, waits for staff or is refused, and the words for each. Every channel asks here."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from assistant.dialogue import rule_facts
from assistant.dialogue.context import Context
from assistant.dialogue.facts import from_order, order_facts, request_facts, said
from orders.changes.approval import needs_a_person, status_once_approved
from orders.changes.refund_amount import price
from orders.types import BEFORE_SHIPPING, Change, Order, Product, Request, Terms
from workflows.facts import Phrase
from workflows.rules import Ruling

INTENT_OF = {
    "cancel": "cancel_order",
    "change_address": "change_address",
    "change_order": "change_order",
    "return": "return_refund",
    "exchange": "exchange",
    "problem": "order_problem",
}
FOLLOW_UPS = ("withdraw", "add_tracking")  # steps of their own, which the API reports as refund_status
CHANGES = (*INTENT_OF.values(), *FOLLOW_UPS)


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
        status = "pending" if self.needs_staff or not verified else status_once_approved(self.terms)
        request = Request(**dict(self.terms), id=identifier, status=status, created_at=now, verified=verified)
        if status != "pending" and self.order.is_live:
            request.status, request.sending = "approved", "queued"
        return request


def is_switched_off(context: Context, intent: str) -> bool:
    stops_changes = context.brake.mode in ("off", "answers_only") and intent in CHANGES
    return stops_changes or intent in context.brake.flows_off


def judge(context: Context, order: Order, change: Change) -> Verdict:
    """Raises `Refused` for what cannot be done at all."""
    products = context.shop.products(change.swapped_skus)
    terms = price(order, change, products)
    if terms.kind == "problem" or (terms.problem and terms.kind in ("return", "exchange")):
        return Verdict(order, terms, products, True, None, "faulty goods always reach staff")
    facts, first = rule_facts.of_change(context, order, terms), len(context.decisions)
    ruling = context.decide(terms.kind, facts)
    refusal = ruling if ruling.outcome.startswith("refuse") else None
    forced = context.brake.mode != "full" or needs_a_person(order, terms, products)
    context.decisions[-1]["forced_to_staff"] = forced
    if ruling.outcome == "allow":
        ruling = context.decide("review", facts)
    rule = " ".join(f"{taken['decision']}.{taken['rule']}" for taken in context.decisions[first:])
    return Verdict(order, terms, products, forced or ruling.outcome == "staff", refusal, rule)


def read_back(verdict: Verdict, now: datetime, *, show_address: bool = True) -> list[Phrase]:
    order, terms = verdict.order, verdict.terms
    facts = {"order": order_facts(order, now), "request": request_facts(order, terms, verdict.products, now)}
    lines = [Phrase(f"propose.{terms.kind}", facts), *address_lines(order, terms, now, show_old=show_address)]
    if terms.amount or terms.extra or terms.amount is None:
        lines.append(Phrase("propose.money", facts))
    if verdict.needs_staff:
        lines.append(Phrase("propose.staff" if order.can_make(terms.kind) else "propose.copy", facts))
    return lines


def address_lines(order: Order, terms: Terms, now: datetime, *, show_old: bool) -> list[Phrase]:
    parts = terms.new_address.model_dump() if terms.new_address else {}
    old = order.ship_to.model_dump() if show_old else {}
    return [
        Phrase(f"propose.new_{part}", {"change": from_order(order, now, {"old": old.get(part), "new": new})})
        for part, new in parts.items()
        if new
    ]


def refusal_words(context: Context, order: Order, refusal: Ruling) -> Phrase:
    """A refusal that rests on an old copy may be wrong, so it becomes an offer of staff."""
    key = "refuse.stale" if context.is_stale_copy(order) else refusal.outcome.replace("_", ".", 1)
    why = said(why=refusal.rule.why if refusal.rule else None)
    return Phrase("refuse.other" if key == "refuse" else key, {"order": order_facts(order, context.now), "rule": why})


def outcome_words(context: Context, order: Order, request: Request) -> list[Phrase]:
    """What has become of a request, just after its yes or a decision by staff."""
    products = context.shop.products(request.swapped_skus)
    now = context.now
    facts = {"order": order_facts(order, now), "request": request_facts(order, request, products, now)}
    if request.is_being_sent:
        return [Phrase("outcome.sending", facts)]
    if (request.status, request.sending) in (("pending", "unsent"), ("pending", "unknown"), ("declined", "refused")):
        return [Phrase(f"outcome.{request.sending}", facts)]
    if request.status == "pending":
        key = "unverified" if not request.verified else "pending" if order.can_make(request.kind) else "copy"
        return [Phrase(f"outcome.{key}", facts)]
    if request.status in ("declined", "withdrawn"):
        return [Phrase(f"outcome.{request.status}", facts)]
    is_made = order.is_own or request.sending == "made"
    if request.kind in BEFORE_SHIPPING and not is_made and request.status == "approved":
        return [Phrase("outcome.approved", facts)]
    lines = [Phrase(f"outcome.{request.kind}", facts)]
    if request.kind in ("return", "exchange"):
        lines.append(Phrase("outcome.send_back", facts))
    if request.amount or request.extra:
        lines.append(Phrase("outcome.money", facts))
    return lines
