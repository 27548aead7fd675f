"""Erasing one customer. Their conversations go; their orders and the log stay, for the books, without them."""

import json
import logging
import re
from collections.abc import Callable, Iterable
from itertools import batched
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import Model, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from assistant import conversations
from assistant.connect.carriers.tracker import Lookup
from assistant.connect.models import Delivery, Parcel
from assistant.demo.models import Mail
from assistant.inbox.models import CallBack, Note
from assistant.models import ApiKey, Conversation, Job, StoredTurn, Ticket
from assistant.privacy import retention
from assistant.privacy.people import Person
from assistant.widget.models import Rating
from common.db import writing
from common.errors import Refused
from common.text import has_han
from orders import models, types

logger = logging.getLogger(__name__)
ERASED = "[erased]"
_SHOPPERS = re.compile(r"(?:customer|email|phone|visitor):.*?(?= \([^()]*\)\Z|\Z)", re.DOTALL)  # see `Caller.owner`

type Redact = Callable[[Any], Any]


def erase(person: Person, by: str, *, even_if_open: bool = False) -> None:
    """In short steps. What finds the person goes last, so an erasure that was cut off can be run again."""
    if (waiting := person.open_matters) and not even_if_open:
        raise Refused("open", _("Tickets or requests of this customer are still open: %s.") % waiting)
    redact = _redactor(person)
    for conversation_id in person.mentioned_in:
        _redact_conversation(conversation_id, redact)
    _forget_what_was_sent(person, redact)
    _end_playground_chats(person, redact)
    for ids in batched(person.conversations, retention.BATCH, strict=False):
        with writing():
            retention.delete(Conversation.objects.filter(id__in=ids))
    for order in person.orders:
        with writing():
            _erase_order(order.pk, redact)
    with writing():
        models.Customer.objects.filter(key__in=[row.key for row in person.customers]).delete()
    logger.warning("A customer was erased by %s, with %s orders", by, len(person.orders))


def _redactor(person: Person) -> Redact:
    """Takes the person out of a text, or out of every text in a JSON value."""
    orders = [order.data for order in person.orders]
    places = [*(order.ship_to for order in orders), *(row.data.new_address for row in person.requests)]
    names = [*(order.customer.name for order in orders), *(place.name for place in places if place)]
    details = {
        *(name for name in names if name and (" " in name or has_han(name[1:]))),  # "May" alone is also a month
        *(place.address for place in places if place),
        *(parcel.tracking_number for order in orders for parcel in order.shipments),
    }
    whole = [rf"(?<![a-z0-9]){re.escape(each)}(?![a-z0-9])" for each in sorted(filter(None, details), key=len)[::-1]]
    pattern = re.compile("|".join([person.contact_pattern, *whole]), re.IGNORECASE)

    def redact(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: redact(each) for key, each in value.items()}
        if isinstance(value, list):
            return [redact(each) for each in value]
        return pattern.sub(ERASED, value) if isinstance(value, str) else value

    return redact


def _redact_rows(rows: QuerySet[Any], columns: Iterable[str], redact: Redact) -> None:
    for pk, *values in rows.values_list("pk", *columns):
        if (redacted := redact(values)) != values:
            rows.filter(pk=pk).update(**dict(zip(columns, redacted, strict=True)))


def _redact_conversation(conversation_id: str, redact: Redact) -> None:
    parts: dict[type[Model], list[str]] = {
        Ticket: ["asked", "contact"],
        StoredTurn: ["text", "replies", "trace", "unanswered"],
        Note: ["text"],
        CallBack: ["phone"],
        Rating: ["comment"],
    }
    with writing():
        for model, columns in parts.items():
            _redact_rows(model._default_manager.filter(conversation=conversation_id), columns, redact)
        with conversations.changing(conversation_id) as (conversation, state):
            for name, value in state.model_validate(redact(json.loads(conversation.state_document))):
                setattr(state, name, value)


def _forget_what_was_sent(person: Person, redact: Redact) -> None:
    """Mail, webhooks, what carriers said, proposals, keys, and the reports of imports that quote a cell."""
    requests = [Q(body__contains=request_id) for request_id in person.requests.values_list("id", flat=True)]
    naming = Q(*requests, Q(body__iregex=person.contact_pattern), _connector=Q.OR)
    deliveries = list(Delivery.objects.filter(naming).values_list("id", flat=True))
    mails = Job.objects.alias(to=Cast("payload__to", TextField())).filter(Q(to__iregex=person.contact_pattern))
    with writing():
        Delivery.objects.filter(id__in=deliveries).delete()
        mails.delete()
        Parcel.objects.filter(key__in=_parcel_keys(person)).delete()
        Mail.objects.filter(to__iregex=person.contact_pattern).delete()
        person.proposals.delete()
        ApiKey.objects.filter(customer_id__in=person.ids).delete()
        _redact_rows(models.Upload.objects.exclude(report=[]), ["report"], redact)


def _end_playground_chats(person: Person, redact: Redact) -> None:
    """Staff may have tried the draft as this customer. Such a chat is kept in their session."""
    names = [json.dumps(name, ensure_ascii=False) for name in (*person.ids, *person.numbers)]
    for session in Session.objects.iterator():
        chat = (held := session.get_decoded()).pop("playground", "")
        if redact(chat) != chat or any(name in chat for name in names):
            with writing():
                Session.objects.filter(pk=session.pk).update(session_data=SessionStore().encode(held))


def _parcel_keys(person: Person) -> list[str]:
    parcels = [parcel for order in person.orders for parcel in order.data.shipments]
    lookups = [Lookup.of(parcel.carrier or "", parcel.tracking_number or "", "") for parcel in parcels]
    return [lookup.key for lookup in lookups if lookup]


def _erase_order(pk: int, redact: Redact) -> None:
    row = models.Order.objects.select_for_update().get(pk=pk)
    row.hold(_without_the_person(row.document, redact))
    row.hidden_note = ""
    row.save()
    for stored in row.requests.all():
        request = stored.data
        request.reason, request.note, request.tracking_number = request.reason and ERASED, "", None
        request.new_address = request.new_address and types.ShipTo(address=ERASED)
        stored.document, stored.conversation_id = request.model_dump_json(), ""
        stored.save()
    for entry in models.LogEntry.objects.filter(request__order=row):
        entry.actor = redact(_SHOPPERS.sub(ERASED, entry.actor))
        entry.asked_by, entry.shown, entry.note = (
            text and ERASED for text in (entry.asked_by, entry.shown, entry.note)
        )
        entry.before, entry.after = (
            _without_the_person(document, redact).model_dump_json(exclude_none=True)
            for document in (entry.before, entry.after)
        )
        entry.save()


def _without_the_person(document: str, redact: Redact) -> types.OrderData:
    order = types.OrderData.model_validate_json(document)
    order.customer, order.ship_to, order.note, order.pay_url = types.Customer(), types.ShipTo(), None, None
    order.tags = redact(order.tags)
    for item in order.items:
        item.options = redact(item.options)  # an engraving, or a gift card's address
    for parcel in order.shipments:
        parcel.tracking_number = None  # the carrier's page shows where it went
    return order
