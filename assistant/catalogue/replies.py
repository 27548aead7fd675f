"""The replies that the dialogue can give, and the facts that each may show."""

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_noop as _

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

REPLIES: dict[str, ReplySpec] = {}


def _reply(group: str, key: str, title: str, about: str = "", *, shows: str = "", informational: bool = False) -> None:
    """`about` names the sets of facts that the reply gets, and `shows` those that its wording must keep."""
    facts = tuple(fact for fact in REPLY_FACTS if fact.partition(".")[0] in about.split())
    REPLIES[key] = ReplySpec(group, title, facts, tuple(shows.split()), informational)


_reply("talk", "talk.greeting", _("Greeting"), informational=True)
_reply("talk", "talk.thanks", _("Answer to thanks"), informational=True)
_reply("talk", "talk.goodbye", _("Goodbye"), informational=True)
_reply("talk", "talk.ok", _("Acknowledgement"), informational=True)
_reply("talk", "talk.unsure", _("Unsure what was meant"))
_reply("talk", "talk.out_of_scope", _("Something the assistant cannot do"))
_reply("talk", "talk.not_caught", _("An answer that was not understood"))
_reply("talk", "talk.nothing_changed", _("The shopper said no"))
_reply("talk", "talk.old_button", _("An old button was pressed"))
_reply("talk", "talk.working", _("Waiting for a slow call"))
_reply("talk", "talk.notice", _("The shop's notice"), "notice", shows="notice.text")
_reply("talk", "error.reply", _("Something went wrong"))
_reply("talk", "error.unanswered", _("A message could not be answered, and goes to staff"))
_reply("talk", "error.unavailable", _("The order service cannot be reached"))

_reply("order", "order.which", _("Which of several orders"))
_reply("order", "order.none_fits", _("No order fits the description"))
_reply("order", "order.ask_number", _("Asking for the order number"))
_reply("order", "order.none_on_account", _("The account has no orders"))
_reply("order", "guest.ask_contact", _("Asking a guest for the email or phone"), "typed")
_reply("order", "guest.not_on_account", _("The order is not on the account"), "typed")
_reply("order", "guest.no_match", _("The email or phone does not match"), "typed")
_reply("order", "guest.too_many", _("Too many guesses"))
_reply("order", "guest.ask_email", _("Asking for the email in place of a number"))
_reply("order", "guest.needs_staff", _("No number, and no code can be sent"))
_reply("order", "code.sent", _("A code is being sent"))
_reply("order", "code.sent_if_known", _("A code is sent if the address has orders"))
_reply("order", "code.ask", _("Asking for the code"))
_reply("order", "code.wrong", _("Wrong code"))
_reply("order", "code.expired", _("The code has expired"))
_reply("order", "code.failed", _("Wrong code three times"))
_reply("order", "code.too_many", _("Too many codes"))
_reply("order", "code.not_sent", _("The code could not be mailed"))

_reply("status", "status.unpaid", _("Unpaid order"), "order", informational=True)
_reply("status", "status.paid", _("Paid, not yet shipped"), "order", informational=True)
_reply("status", "status.packing", _("Being packed"), "order", informational=True)
_reply("status", "status.on_hold", _("On hold"), "order", informational=True)
_reply("status", "status.partly_shipped", _("Partly shipped"), "order", informational=True)
_reply("status", "status.shipped", _("Shipped"), "order", informational=True)
_reply("status", "status.delivered", _("Delivered"), "order", informational=True)
_reply("status", "status.cancelled", _("Cancelled"), "order")
_reply("status", "status.refunded", _("Refunded"), "order")
_reply("status", "status.parcel", _("Each parcel"), "shipment", informational=True)
_reply("status", "status.parcel_event", _("The carrier's latest event"), "event", informational=True)
_reply("status", "status.parcel_link", _("The carrier's tracking page"), "link", informational=True)
_reply("status", "status.to_come", _("Items still to come"), "rest", informational=True)
_reply("status", "status.note", _("The shop's note on the order"), "order")
_reply("status", "status.open_request", _("An open request"), "order request")
_reply("status", "status.as_of", _("How old a copy is"), "order", shows="order.as_of")
_reply("status", "status.late", _("Apology for a delay"), "order")
_reply("status", "status.person", _("Offer of a person"), "order")
_reply("status", "status.stale", _("An old copy that looks late"), "order")

_reply("details", "items.which", _("Which items"), "order")
_reply("details", "variant.which", _("Which variant"), "item", shows="item.name")
_reply("details", "variant.sold_out", _("The variant is sold out"), "item")
_reply("details", "variant.none", _("No other variant"), "item")
_reply("details", "reason.ask", _("The reason for a return"))
_reply("details", "problem.ask", _("What went wrong"))
_reply("details", "address.ask_address", _("The new address"), "order")
_reply("details", "address.ask_name", _("The new recipient"), "order")
_reply("details", "address.ask_phone", _("The new phone number"), "order")
_reply("details", "address.fragment", _("Only part of an address was given"), "order")

_reply("propose", "propose.cancel", _("Cancellation"), "order request", shows="order.number request.items")
_reply("propose", "propose.change_address", _("Address change"), "order request", shows="order.number")
_reply("propose", "propose.new_name", _("Old and new recipient"), "change", shows="change.new")
_reply("propose", "propose.new_phone", _("Old and new phone number"), "change", shows="change.new")
_reply("propose", "propose.new_address", _("Old and new address"), "change", shows="change.new")
_reply("propose", "propose.change_order", _("Item change"), "order request", shows="order.number request.items")
_reply("propose", "propose.return", _("Return"), "order request", shows="order.number request.items")
_reply("propose", "propose.exchange", _("Exchange"), "order request", shows="order.number request.items")
_reply("propose", "propose.problem", _("Problem"), "order request", shows="order.number")
_reply("propose", "propose.withdraw", _("Withdrawing a request"), "order request", shows="order.number")
_reply("propose", "propose.add_tracking", _("Adding a tracking number"), "order request typed", shows="typed.number")
_reply("propose", "propose.money", _("The money"), "order request", shows="request.amount request.extra")
_reply("propose", "propose.staff", _("Staff will review it"), "order request")
_reply("propose", "propose.copy", _("Staff will do it in the shop's system"), "order request")
_reply("propose", "propose.ask", _("Asking for the yes"))
_reply("propose", "propose.unclear", _("Neither yes nor no"))
_reply("propose", "propose.in_doubt", _("A yes that could answer two questions"))
_reply("propose", "propose.expired", _("The proposal has expired"))
_reply("propose", "propose.changed", _("The order or the price has changed"))

_reply("outcome", "outcome.cancel", _("The order is cancelled"), "order request")
_reply("outcome", "outcome.change_address", _("The address is changed"), "order request")
_reply("outcome", "outcome.change_order", _("The item is changed"), "order request")
_reply("outcome", "outcome.return", _("The return is approved"), "order request")
_reply("outcome", "outcome.exchange", _("The exchange is approved"), "order request")
_reply("outcome", "outcome.problem", _("The problem is accepted"), "order request")
_reply("outcome", "outcome.send_back", _("How to send it back"), "order request")
_reply("outcome", "outcome.money", _("The money that follows"), "order request")
_reply("outcome", "outcome.pending", _("It waits for staff"), "order request")
_reply("outcome", "outcome.copy", _("Staff will change the copy's order"), "order request")
_reply("outcome", "outcome.unverified", _("Staff will check who is asking"), "order request")
_reply("outcome", "outcome.approved", _("Staff approved, and will do it"), "order request")
_reply("outcome", "outcome.sending", _("It is on its way to the order service"), "order request")
_reply("outcome", "outcome.refused", _("The order service did not take it"), "order request")
_reply("outcome", "outcome.unsent", _("It could not be sent, and waits for staff"), "order request")
_reply("outcome", "outcome.unknown", _("It was sent, and the outcome is unknown"), "order request")
_reply("outcome", "outcome.done", _("Staff have done it"), "order request")
_reply("outcome", "outcome.declined", _("Staff declined"), "order request")
_reply("outcome", "outcome.overtaken", _("The order moved on first"), "order request")
_reply("outcome", "outcome.note", _("A note from staff"), "order request", shows="request.note")
_reply("outcome", "outcome.withdrawn", _("The request is withdrawn"), "order request")
_reply("outcome", "outcome.tracking_added", _("The tracking number is added"), "order request typed")

_reply("refuse", "refuse.shipped", _("It has shipped"), "order rule")
_reply("refuse", "refuse.window", _("Too late to return"), "order rule")
_reply("refuse", "refuse.final_sale", _("Final sale"), "order rule")
_reply("refuse", "refuse.other", _("A rule's own reason"), "order rule")
_reply("refuse", "refuse.stale", _("The copy is too old to decide on"), "order")
_reply("refuse", "refuse.closed", _("Already cancelled or refunded"), "order")
_reply("refuse", "refuse.not_shipped", _("Nothing to send back yet"), "order")
_reply("refuse", "refuse.already_requested", _("Already asked for"), "order")
_reply("refuse", "refuse.already_returned", _("Already returned"), "order")
_reply("refuse", "refuse.out_of_stock", _("Sold out meanwhile"), "order")
_reply("refuse", "refuse.nothing_to_change", _("The same address"), "order")
_reply("refuse", "refuse.no_request", _("No open request"), "order")
_reply("refuse", "refuse.cannot", _("Anything else that cannot be done"), "order")

_reply("refund", "refund.request", _("Each request"), "order request")
_reply("refund", "refund.on_record", _("Each refund on record"), "order refund")
_reply("refund", "refund.none", _("No refund on record"), "order")
_reply("refund", "refund.no_more", _("No further refund on record"), "order")

_reply("product", "product.which", _("Which product"))
_reply("product", "product.not_found", _("No such product"))
_reply("product", "product.price", _("Price"), "product", informational=True)
_reply("product", "product.about", _("What the catalogue says"), "product", informational=True)
_reply("product", "stock.available", _("In stock"), "product", informational=True)
_reply("product", "stock.sold_out", _("Out of stock"), "product")
_reply("product", "stock.unknown", _("Stock unknown"), "product")
_reply("product", "stock.stale", _("Stock figures too old"), "product")
_reply("product", "faq.which", _("Offering likely FAQ answers"))
_reply("product", "faq.no_answer", _("The shop has given no answer"))

_reply("person", "person.offer", _("Offering a person"))
_reply("person", "person.hint", _("Mentioning a person, before asking again"))
_reply("person", "person.cannot_do", _("Something only staff can do"))
_reply("person", "person.urgent", _("An urgent phrase was used"))
_reply("person", "person.coming", _("Staff are coming"), "ticket")
_reply("person", "person.away", _("Nobody is there"), "ticket", shows="ticket.reference")
_reply("person", "person.ask_contact", _("Asking how to reach the shopper"))
_reply("person", "person.whose_contact", _("Asking whose contact that is"), "contact", shows="contact.given")
_reply("person", "person.contact_read_back", _("Reading the contact back"), "contact", shows="contact.given")
_reply("person", "person.contact_dropped", _("The contact is removed"))
_reply("person", "person.link_only", _("A link that reaches only staff"))
_reply("person", "person.contact_kept", _("The contact is noted"))
_reply("person", "person.resumed", _("Back with the assistant"))
_reply("person", "person.resolved", _("Staff closed the chat"))

_reply("mail", "mail.code_subject", _("Subject of the code"), "code")
_reply("mail", "mail.code_body", _("The code"), "code", shows="code.digits")
_reply("mail", "mail.change_subject", _("Subject of news about an order"), "order")
_reply("mail", "mail.change_footer", _("Last line of news about an order"), "order")
_reply("mail", "mail.unread_subject", _("Subject of an unread reply"))
_reply("mail", "mail.unread_opening", _("First line of an unread reply"))
_reply("mail", "mail.unread_news", _("News that an address which is not verified may not read"))
_reply("mail", "mail.unread_link", _("The link back to the chat"), "chat", shows="chat.link")

_reply("button", "button.order", _("An order to choose"), "order", shows="order.number")

# A button or a word has no facts, and needs no title but its own starter wording.
_OWN_TITLES: dict[str, Text] = {}
for _key, _text in starter.section("replies").items():
    if _key.startswith(("button.", "word.", "widget.")) and _key not in REPLIES:
        _reply(_key.partition(".")[0], _key, _text[DEFAULT])
        _OWN_TITLES[_key] = Text(**_text)


def reply_title(key: str) -> str:
    """In the admin's language. A reply that the catalogue no longer has goes by its key."""
    if key in _OWN_TITLES:
        return _OWN_TITLES[key].best_for(code_of(get_language()))
    return gettext(REPLIES[key].title) if key in REPLIES else key
