"""The read-back: what a shopper is shown of a change before their yes."""

from datetime import datetime

from assistant.dialogue.changes.verdict import Verdict
from assistant.dialogue.facts import change_facts, from_order
from orders.types import Order, Terms
from workflows.facts import Phrase


def read_back(verdict: Verdict, now: datetime, *, show_address: bool = True) -> list[Phrase]:
    order = verdict.order
    terms = verdict.terms
    facts = change_facts(order, terms, verdict.products, now)
    lines = [Phrase(f"propose.{terms.kind}", facts)]
    lines += address_lines(order, terms, now, show_old=show_address)
    if terms.amount or terms.extra or terms.amount is None:
        lines.append(Phrase("propose.money", facts))
    if verdict.needs_staff:
        key = "propose.staff" if order.can_make(terms.kind) else "propose.copy"
        lines.append(Phrase(key, facts))
    return lines


def address_lines(order: Order, terms: Terms, now: datetime, *, show_old: bool) -> list[Phrase]:
    parts = terms.new_address.model_dump() if terms.new_address else {}
    old = order.ship_to.model_dump() if show_old else {}
    lines = []
    for part, new in parts.items():
        if new:
            change = from_order(order, now, {"old": old.get(part), "new": new})
            lines.append(Phrase(f"propose.new_{part}", {"change": change}))
    return lines
