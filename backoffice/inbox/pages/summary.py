"""What an agent should know before writing, from what the turns recorded. No model has a part in it."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from assistant.conversations.contacts import RECENT_ORDERS, shopper_of
from assistant.conversations.models import Conversation, StoredTurn
from backoffice.inbox.pages import traces
from backoffice.shop import admin_cards
from backoffice.studio.labels import intent_title
from orders import models, queries
from orders.access import Access, access
from workflows.content import Content
from workflows.facts import Receipt

_NO_TOPIC = ("", "small_talk", "human", "other")
_NOT_WORTH_A_LINE = ("order.number", "as_of", "url")


def summary(turns: Sequence[StoredTurn], content: Content) -> dict[str, Any]:
    topics = dict.fromkeys(turn.intent for turn in turns if turn.intent not in _NO_TOPIC and turn.event != "unclear")
    latest = {(fact["source"], fact["name"]): fact for fact in _order_facts(turns)}
    told: dict[str, list[dict[str, Any]]] = {}
    for (source, _name), fact in latest.items():
        told.setdefault(source.removeprefix("order:"), []).append(traces.receipt(fact))
    refusals = {
        (turn.trace.get("order", ""), taken["decision"]): traces.rule(taken)
        for turn in turns
        for taken in turn.trace.get("decisions", ())
        if taken["outcome"].startswith("refuse")
    }
    return {
        "topics": [intent_title(intent, content) for intent in topics],
        "told": list(told.items()),
        "refusals": [(order, rule) for (order, _decision), rule in refusals.items()],
        "not_understood": [turn.text for turn in turns if turn.event == "unclear"][-3:],
    }


def _order_facts(turns: Sequence[StoredTurn]) -> Iterator[Receipt]:
    replies = [reply for turn in turns for reply in turn.replies]
    for reply in replies:
        for fact in reply.get("facts", ()):
            if fact["source"].startswith("order:") and not fact["name"].endswith(_NOT_WORTH_A_LINE):
                yield fact


def verification(conversation: Conversation) -> list[tuple[str, str]]:
    """Each proof that holds now, with its tone."""
    state = conversation.state
    proofs = []
    who = conversation.customer_id or conversation.email or conversation.phone
    if who:
        proofs.append(("good", _("Signed in as %(who)s: the shop vouches for it.") % {"who": who}))
    if state.verified_email:
        proofs.append(("good", _("Typed the code that was mailed to %(email)s.") % {"email": state.verified_email}))
    if state.proven:
        words = _("Gave the number of %(orders)s with its email or phone. That allows its status, and no change.")
        proofs.append(("warn", words % {"orders": ", ".join(state.proven)}))
    return proofs or [("bad", _("Not verified. Check who this is before you share or change anything."))]


def orders(conversation: Conversation, turns: Sequence[StoredTurn], about: str) -> list[dict[str, Any]]:
    """Those that came up in the chat, the latest first, and then the shopper's most recent."""
    shopper = shopper_of(conversation)
    in_turns = [turn.trace.get("order") for turn in reversed(turns)]
    named = [number for number in dict.fromkeys([about, *in_turns]) if number]
    found = {order.number: order for order in map(queries.order, named[:RECENT_ORDERS]) if order}
    found |= {order.number: order for order in queries.orders_of(shopper, RECENT_ORDERS)}
    keys = dict(models.Order.objects.filter(number__in=found).values_list("number", "pk"))
    return [
        {
            "order": order,
            "pk": keys[number],
            "status": models.STATUSES[order.status],
            "contents": admin_cards.contents(order),
            "recipient": admin_cards.recipient(order.ship_to),
            "came_up": number in named,
            "is_theirs": access(shopper, order) == Access.FULL,
            "requests": [
                (request, models.KINDS[request.kind], models.REQUEST_STATUSES[request.status])
                for request in order.requests
            ],
        }
        for number, order in found.items()
    ]
