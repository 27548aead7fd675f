"""Fills a database with a long history quickly, for benchmarks.

    server.python("from tests.support.history import fill; fill(1_000_000)")

A few dialogues go through the real pipeline, and are rolled back. Their rows are then copied, under other shoppers and
at other times, so texts, states and traces are what the product writes. No order or request is left behind.
"""

import json
import random
from datetime import timedelta
from itertools import batched

from django.db import connection, transaction
from django.db.models import JSONField, Max
from django.utils import timezone

from assistant.channels.rest.kind import KIND
from assistant.conversations import updates
from assistant.conversations.models import Conversation, StoredTurn, new_conversation_id
from assistant.pipeline import intake
from assistant.pipeline.messages import Caller, Message
from assistant.tickets.models import Ticket
from backoffice.insights.models import Progress
from common.database.sql import placeholders
from common.database.transactions import writing
from orders.access import Shopper
from orders.sources.source import OrderSource
from orders.sources.storing import store_orders, store_products
from orders.types import OrderData, Product
from tests.support import shop

# How often each occurs, the order that it is about, and what the shopper writes.
DIALOGUES = [
    (20, "shipped", ["hi", "where is my order {}?", "thanks"]),
    (12, "shipped", ["你好", "订单{}到哪了", "谢谢"]),
    (8, "paid", ["when will order {} ship?"]),
    (8, "paid", ["hello", "please cancel order {}", "yes", "thank you"]),
    (3, "paid", ["取消订单{}", "确认"]),
    (3, "shipped", ["cancel order {}", "ok"]),
    (4, "paid", ["change the address on {}", "9 Mill Lane, Salem, OR 97301", "yes"]),
    (10, "delivered", ["hi", "I want to return order {}", "it doesn't fit", "yes", "thanks"]),
    (4, "delivered", ["我要退货，订单{}", "不喜欢", "确认", "谢谢"]),
    (4, "delivered", ["I want to return order {}"]),
    (5, "paid", ["is the wool sweater in stock?", "how much is the copper kettle?"]),
    (4, "paid", ["do you ship to Iceland?"]),
    (3, "paid", ["what do you make of the weather", "purple monday"]),
    (6, "shipped", ["where is order {}", "I want to talk to a person"]),
    (3, "shipped", ["订单{}到哪了", "转人工"]),
]
_BATCH = 2000
_NUMBER = "99999999"  # of the order in every original


def fill(turns, *, days=90, waiting=50, counted=False):
    """Store at least this many turns over the last `days`, and return the number of conversations.

    The newest `waiting` tickets stay open. Unless `counted`, the front page's job passes over the history, so that it
    does not run beside a benchmark of something else.
    """
    chance, originals = random.Random(Conversation.objects.count()), list(_originals())
    weights, chosen, stored = [weight for weight, _, _ in DIALOGUES], [], 0
    while stored < turns:
        chosen += chance.choices(originals, weights)
        stored += len(chosen[-1][StoredTurn])
    with_tickets = [index for index, original in enumerate(chosen) if original[Ticket]]
    still_open = set(with_tickets[max(len(with_tickets) - waiting, 0) :])
    start, step = timezone.now() - timedelta(days=days, minutes=10), timedelta(days=days) / max(len(chosen), 1)
    for batch in batched(enumerate(chosen), _BATCH, strict=False):
        rows = {Conversation: [], StoredTurn: [], Ticket: []}
        for index, original in batch:
            customer = f"shopper-{chance.randrange(len(chosen))}"
            _copy(original, rows, start + step * index, customer, chance, is_open=index in still_open)
        with writing():
            for model, copies in rows.items():
                _insert(model, copies)
    if not counted:
        highest = StoredTurn.objects.aggregate(highest=Max("id"))["highest"] or 0
        Progress(id=1, counted_id=highest, seen_id=highest, seen_at=timezone.now()).save()
    return len(chosen)


def _originals():
    for _, status, lines in DIALOGUES:
        with transaction.atomic():
            played = _play(f"#{_NUMBER}", status, lines)
            transaction.set_rollback(True)
        yield played


def _play(number, status, lines):
    customer = shop.MIA | {"id": "original", "email": "shopper@example.com"}
    store_products(Product.model_validate(row) for row in shop.PRODUCTS)
    store_orders([OrderData.model_validate(shop.order(number, status, customer=customer))], OrderSource(owner="own"))
    caller, conversation_id = Caller(KIND, "api", Shopper(customer["id"])), ""
    for line in lines:
        message = Message(line.format(number), conversation_id=conversation_id)
        conversation_id = intake.handle(caller, message).conversation_id
    if Ticket.objects.filter(conversation_id=conversation_id).exists():
        with updates.changing(conversation_id) as (conversation, _):
            reply = {"id": 0, "text": "I am looking into it for you.", "choices": [], "facts": []}
            updates.append(conversation, [reply], kind="staff", author="agent")
    return {
        Conversation: _stored(Conversation.objects.filter(id=conversation_id)),
        StoredTurn: _stored(StoredTurn.objects.filter(conversation_id=conversation_id).order_by("id")),
        Ticket: _stored(Ticket.objects.filter(conversation_id=conversation_id)),
    }


def _stored(rows):
    """As the database takes them, so that a copy needs no more work."""
    fields = [field for field in rows.model._meta.concrete_fields if field is not rows.model._meta.auto_field]
    return [{field.column: _prepared(field, getattr(row, field.attname)) for field in fields} for row in rows]


def _prepared(field, value):
    is_json = isinstance(field, JSONField) and value is not None
    return json.dumps(value) if is_json else field.get_db_prep_save(value, connection)


def _about(row, number):
    return {name: value.replace(_NUMBER, number) if type(value) is str else value for name, value in row.items()}


def _copy(original, rows, at, customer, chance, *, is_open):
    new_id = new_conversation_id(at)
    times = [
        connection.ops.adapt_datetimefield_value(at + timedelta(seconds=25 * step))
        for step in range(len(original[StoredTurn]))
    ]
    number = str(chance.randrange(100_000, 1_000_000))
    original = {model: [_about(row, number) for row in stored] for model, stored in original.items()}
    conversation = original[Conversation][0] | {
        "id": new_id,
        "owner": f"customer:{customer}",
        "customer_id": customer,
        "created_at": times[0],
        "updated_at": times[-1],
    }
    for ticket in original[Ticket]:
        ticket_id, status = f"{chance.getrandbits(128):032x}", "waiting" if is_open else "resolved"
        rows[Ticket].append(
            ticket | {"id": ticket_id, "conversation_id": new_id, "created_at": times[-2], "status": status}
        )
        state = conversation["state_document"].replace(ticket["id"], ticket_id)
        conversation["state_document"] = state if is_open else "{}"
    rows[Conversation].append(conversation)
    for turn, said_at in zip(original[StoredTurn], times, strict=True):
        rows[StoredTurn].append(turn | {"conversation_id": new_id, "created_at": said_at})


def _insert(model, rows):
    if rows:
        columns = ", ".join(f'"{column}"' for column in rows[0])
        with connection.cursor() as cursor:
            sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({placeholders(rows[0])})'
            cursor.executemany(sql, [tuple(row.values()) for row in rows])
