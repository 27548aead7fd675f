"""The replies that the dialogue can give, and the facts that each may show."""

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_noop as _

from assistant.catalogue.shared_replies import SHARED_REPLIES
from assistant.dialogue.declaration import ReplyEntry
from assistant.dialogue.registry import all_flows
from languages import DEFAULT, code_of
from workflows import starter
from workflows.content import Text
from workflows.specs import ReplySpec

REPLY_FACTS = {
    "order.number": _("order number"),
    "order.status": _("order status"),
    "order.items": _("items ordered"),
    "order.total": _("order total"),
    "order.placed_on": _("day placed"),
    "order.delivered_on": _("day delivered"),
    "order.ships_by": _("promised shipping day"),
    "order.note": _("the shop's note"),
    "order.pay_url": _("payment link"),
    "order.as_of": _("time of the order's data"),
    "shipment.carrier": _("carrier"),
    "shipment.tracking_number": _("tracking number"),
    "shipment.shipped_on": _("day shipped"),
    "shipment.delivered_on": _("day delivered"),
    "shipment.items": _("items in the parcel"),
    "event.text": _("the carrier's latest event"),
    "event.place": _("place of the event"),
    "event.on": _("day of the event"),
    "event.time": _("time of the event"),
    "link.url": _("the carrier's tracking page"),
    "rest.items": _("items still to come"),
    "request.kind": _("kind of request"),
    "request.items": _("items asked about"),
    "request.amount": _("refund"),
    "request.amount_unsettled": _("whether staff must settle the amount"),
    "request.extra": _("extra to pay"),
    "request.reason": _("the shopper's reason"),
    "request.problem": _("what is wrong"),
    "request.reference": _("reference"),
    "request.status": _("request status"),
    "request.tracking_number": _("tracking number of the return"),
    "request.note": _("note from staff"),
    "change.old": _("old value"),
    "change.new": _("new value"),
    "refund.amount": _("amount refunded"),
    "refund.on": _("day refunded"),
    "item.name": _("item"),
    "product.name": _("product"),
    "product.price": _("lowest price"),
    "product.top_price": _("highest price"),
    "product.description": _("description"),
    "product.url": _("product link"),
    "product.options": _("variants"),
    "product.in_stock": _("variants in stock"),
    "product.sold_out": _("variants sold out"),
    "product.as_of": _("time of the product's data"),
    "rule.why": _("the rule's reason"),
    "typed.number": _("number as typed"),
    "ticket.reference": _("reference"),
    "contact.given": _("the shopper's email or phone"),
    "chat.link": _("link to the chat"),
    "code.digits": _("code"),
    "notice.text": _("notice"),
    "policy.shop_name": _("shop name"),
    "policy.return_days": _("return window in days"),
    "policy.return_instructions": _("return instructions"),
    "policy.change_cutoff_hours": _("cut-off for changes in hours"),
    "policy.late_after_days": _("days until an order is late"),
}

GROUPS = {
    "talk": _("Small talk and misses"),
    "order": _("Finding the order"),
    "status": _("Order status"),
    "details": _("Asking for details"),
    "propose": _("Reading a change back"),
    "outcome": _("Outcomes"),
    "refuse": _("Refusals"),
    "refund": _("Refund status"),
    "product": _("Products and questions"),
    "person": _("Handing over to staff"),
    "mail": _("Mail"),
    "button": _("Buttons"),
    "word": _("Words"),
    "widget": _("The chat window"),
}


def _spec(entry: ReplyEntry) -> ReplySpec:
    about = entry.about.split()
    facts = tuple(fact for fact in REPLY_FACTS if fact.partition(".")[0] in about)
    return ReplySpec(entry.group, entry.title, facts, tuple(entry.shows.split()), entry.informational)


def _declared() -> dict[str, ReplyEntry]:
    entries = list(SHARED_REPLIES)
    for flow in all_flows().values():
        entries += flow.replies
    return {entry.key: entry for entry in entries}


def _replies() -> dict[str, ReplySpec]:
    """In the order of the starter's wording. A button or a word has no facts, and that wording is its title."""
    replies = {}
    for key, wording in starter.section("replies").items():
        group = key.partition(".")[0]
        if key in _DECLARED:
            replies[key] = _spec(_DECLARED[key])
        elif group in ("button", "word", "widget"):
            replies[key] = ReplySpec(group, wording[DEFAULT])
    buttons = {f"button.{flow.intent}" for flow in all_flows().values() if flow.is_offered}
    if unworded := (_DECLARED.keys() | buttons) - replies.keys():
        raise LookupError(f"The starter's replies.yaml has no wording for {', '.join(sorted(unworded))}.")
    return replies


_DECLARED = _declared()
REPLIES = _replies()


def reply_title(key: str) -> str:
    """In the admin's language. A reply that the catalogue no longer has goes by its key."""
    if key not in REPLIES:
        return key
    if key not in _DECLARED:
        wording = Text(**starter.section("replies")[key])
        return wording.best_for(code_of(get_language()))
    return gettext(REPLIES[key].title)
