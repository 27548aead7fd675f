"""Erasing one customer. Their conversations go; their orders and the log stay, for the books, without them."""

import json
import logging
from itertools import batched

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from assistant.channels.rest.models import ApiKey
from assistant.conversations.models import Conversation
from assistant.mail.models import Mail
from assistant.webhooks.models import Delivery
from backoffice.privacy import compacting, people, retention, scrubbing
from backoffice.privacy.people import Person
from backoffice.privacy.search import Found
from backoffice.privacy.signals import erasing
from common.database.transactions import writing
from common.errors import Refused
from orders import erased, models
from orders.carriers.models import Parcel
from orders.carriers.tracker import Lookup
from orders.sources.files import uploads

logger = logging.getLogger(__name__)


def erase(found: Found, by: str, *, even_if_open: bool = False) -> None:
    """In short steps. What finds the person goes last, so an erasure that was cut off can be run again."""
    _check(found, even_if_open)
    person = found.person
    with writing():
        erased.remember(person.ids, person.own_contacts)
    for chat in found.mentions:
        scrubbing.scrub_conversation(chat.conversation, person)
    scrubbing.scrub_other_requests(person)
    scrubbing.scrub_examples(person)
    _forget_mail(found)
    erasing.send(None, person=person)
    _forget_what_was_sent(person)
    _forget_uploads(found)
    _end_playground_chats(person)
    for ids in batched(found.conversation_ids, retention.BATCH, strict=False):
        with writing():
            retention.delete(Conversation.objects.filter(id__in=ids))
    with writing():
        # Read again, for an order that came during the search. All at once, since each holds details to look for.
        for order in people.stored_orders(person):
            erased.erase_order(models.Order.objects.select_for_update().get(pk=order.pk))
        models.Customer.objects.filter(key__in=[row.key for row in person.customers]).delete()
    logger.warning("A customer was erased by %s, with %s orders", by, len(person.orders))
    transaction.on_commit(compacting.compact)


def _check(found: Found, even_if_open: bool) -> None:
    waiting = found.open_matters
    if waiting and not even_if_open:
        raise Refused("open", _("Tickets or requests of this customer are still open: %s.") % waiting)
    uploads.tidy()
    if models.Upload.objects.filter(kind="orders", state="running").exists():
        raise Refused("importing", _("Orders are being imported. Erase the customer once that has finished."))


def _forget_mail(found: Found) -> None:
    """Mail for them that waits or has failed is deleted, and mail for others loses their details."""
    person = found.person
    theirs = set(found.conversation_ids)
    with writing():
        for mail in Mail.objects.all():
            same = Mail.objects.filter(pk=mail.pk)
            if person.has_given(mail.to) or mail.conversation_id in theirs:
                same.delete()
            elif person.mentions.are_in([mail.subject, mail.body, mail.fault]):
                scrubbing.scrub_rows(same, ["subject", "body", "fault"], person.mentions)


def _forget_what_was_sent(person: Person) -> None:
    """Webhooks, what carriers said, proposals and keys."""
    requests = [Q(body__contains=request_id) for request_id in person.requests.values_list("id", flat=True)]
    deliveries = Delivery.objects.filter(Q(*requests, Q(pk__in=[]), _connector=Q.OR))
    delivery_ids = list(deliveries.values_list("id", flat=True))
    with writing():
        Delivery.objects.filter(id__in=delivery_ids).delete()
        Parcel.objects.filter(key__in=_parcel_keys(person)).delete()
        person.proposals.delete()
        ApiKey.objects.filter(customer_id__in=person.ids).delete()


def _parcel_keys(person: Person) -> list[str]:
    parcels = [parcel for order in person.orders for parcel in order.data.shipments]
    lookups = [Lookup.of(parcel.carrier or "", parcel.tracking_number or "", "") for parcel in parcels]
    return [lookup.key for lookup in lookups if lookup]


def _forget_uploads(found: Found) -> None:
    """Files that wait, and the reports of imports that quote a cell."""
    for upload in found.waiting_uploads:
        uploads.discard(upload)
    mentions = found.person.mentions
    rows = models.Upload.objects.values_list("pk", "report", "names")
    naming = [pk for pk, *texts in rows if mentions.are_in(texts)]
    with writing():
        scrubbing.scrub_rows(models.Upload.objects.filter(pk__in=naming), ["report", "names"], mentions)


def _end_playground_chats(person: Person) -> None:
    """Staff may have tried the draft as this customer. Such a chat is kept in their session."""
    names = [json.dumps(name, ensure_ascii=False) for name in (*person.ids, *person.numbers)]
    for session in list(Session.objects.all()):
        held = session.get_decoded()
        chat = held.pop("playground", "")
        is_mentioned = person.mentions.are_in(json.loads(chat or "null"))
        if is_mentioned or any(name in chat for name in names):
            with writing():
                Session.objects.filter(pk=session.pk).update(session_data=SessionStore().encode(held))
