"""Orders, files and requests for the tests of this folder."""

import csv
import io
import json
import uuid
from pathlib import Path

from django.core.management import call_command
from django.utils import timezone

from orders import actions, queries
from orders.changes.approval import status_once_approved
from orders.changes.refund_amount import price
from orders.sources.incoming import IncomingOrder, IncomingProduct
from orders.sources.source import OrderSource
from orders.sources.storing import store_orders, store_products
from orders.types import Change, Request

SAMPLES = Path(__file__).parent / "samples"
OLD_ADDRESS = "8 Harbour Lane, Whitby"


def order(**fields):
    return {
        "number": "#1",
        "status": "paid",
        "currency": "GBP",
        "total": "30.00",
        "customer": {"id": "c-1", "name": "Mia Cole", "email": "mia@example.org"},
        "ship_to": {"name": "Mia Cole", "address": OLD_ADDRESS},
        "items": [
            {"sku": "CAP-S", "name": "Cap", "price": "15.00"},
            {"sku": "SCARF", "name": "Scarf", "price": "15.00"},
        ],
    } | fields


def store(source="copy", **fields):
    return store_orders([IncomingOrder.model_validate(order(**fields))], OrderSource(owner=source))


def store_only(source="copy", **fields):
    return store_orders([IncomingOrder.model_validate({"number": "#1"} | fields)], OrderSource(owner=source))


def store_caps():
    caps = [{"sku": f"CAP-{size}", "product": "cap", "name": "Cap", "price": "15.00", "stock": 5} for size in "SL"]
    store_products(map(IncomingProduct.model_validate, caps))


def confirm(kind, pending=False, **details):
    """A shopper says yes to a change of order #1."""
    current = queries.order("#1")
    terms = price(current, Change(kind=kind, **details), queries.products(["CAP-S", "CAP-L"]))
    status = "pending" if pending or current.source != "own" else status_once_approved(terms)
    request = Request(**terms.model_dump(), id=uuid.uuid4().hex, status=status, created_at=timezone.now())
    actions.confirm(current, request, actions.Audit(actor="shopper"))
    return request.id


def run(command, *words):
    printed = io.StringIO()
    call_command(command, *map(str, words), stdout=printed)
    return printed.getvalue()


def import_table(folder, text, *options, encoding="utf-8"):
    path = folder / "table.csv"
    path.write_text(text, encoding=encoding)
    return run("import_orders", path, *options)


def jsonl(path, *records):
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")
    return path


def rows_of(sample):
    with (SAMPLES / sample).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()
