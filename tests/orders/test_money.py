"""Refunds, swaps and staff approval: never more than was paid, and no item twice."""

import uuid
from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from common.errors import Refused
from orders import actions, queries
from orders.changes.approval import needs_a_person, status_once_approved
from orders.changes.items import available, items_by_sku
from orders.changes.refund_amount import price
from orders.sources.source import OrderSource
from orders.sources.storing import store_orders, store_products
from orders.types import Change, Line, OrderData, Product, Request

pytestmark = pytest.mark.django_db
STAFF = actions.Audit(actor="staff")
PRICES = {"CAP-S": 700, "CAP-M": 700, "CAP-L": 1000, "CAP-XS": 300, "BAG": 1300}


def stock(status, *, caps=2, discount=0, shipping=0, currency="USD", refunds=()):
    store_products(
        Product(sku=sku, product=sku[:3], name=sku[:3], price=price, stock=50) for sku, price in PRICES.items()
    )
    items = [
        {"sku": "CAP-S", "name": "CAP", "price": 700, "quantity": caps},
        {"sku": "BAG", "name": "BAG", "price": 1300},
    ]
    total = 700 * caps + 1300 - discount + shipping
    figures = {"total": total, "discount": discount, "shipping": shipping, "currency": currency, "refunds": refunds}
    store_orders([OrderData(number="#1", status=status, items=items, **figures)], OrderSource(owner="own"))


def order():
    return queries.order("#1")


def move_on(**fields):
    store_orders([OrderData(**order().model_dump(exclude={"as_of"}) | fields)], OrderSource(owner="own"))


def ask(kind, sku=None, quantity=1, new_sku=None, *, pending=False):
    current, products = order(), queries.products(PRICES)
    lines = [Line(sku=sku, quantity=quantity, new_sku=new_sku)] if sku else []
    terms = price(current, Change(kind=kind, items=lines), products)
    waits = pending or terms.extra or needs_a_person(current, terms, products)
    status = "pending" if waits else status_once_approved(terms)
    request = Request(**dict(terms), id=uuid.uuid4().hex, status=status, created_at=timezone.now())
    actions.confirm(current, request, STAFF)
    return request


def test_an_earlier_refund_with_no_date_does_not_answer_a_later_return():
    stock("delivered", refunds=[{"amount": 700, "skus": ["CAP-S"]}])
    ask("return", "CAP-S")
    assert available(order(), "return") == {"BAG": 1}


@pytest.mark.parametrize(("amount", "left"), [(100, 2), (700, 2), (1400, 1), (2100, None)])
def test_the_amount_of_the_shops_refund_tells_how_many_it_covers(amount, left):
    stock("delivered", caps=3, refunds=[{"amount": amount, "skus": ["CAP-S"]}])
    assert available(order(), "return").get("CAP-S") == left


def test_the_shop_may_refund_more_of_an_item_than_was_asked():
    stock("delivered")
    ask("return", "CAP-S")
    move_on(refunds=[{"amount": 1400, "skus": ["CAP-S"]}])
    assert available(order(), "return") == {"BAG": 1}


def test_the_difference_of_a_swap_is_no_refund_of_the_new_item():
    stock("paid")
    ask("change_order", "CAP-S", 1, "CAP-XS")
    move_on(status="delivered", refunds=[{"amount": 400, "skus": ["CAP-XS"]}])
    assert ask("return", "CAP-XS").amount == 300


def test_an_extra_is_refunded_only_once_it_was_collected():
    stock("paid")
    swap = ask("change_order", "CAP-S", 1, "CAP-L")
    actions.approve(swap.id, STAFF)
    cancel = ask("cancel")
    assert (cancel.amount, cancel.status) == (None, "pending")
    actions.mark_done(swap.id, STAFF)
    assert actions.approve(cancel.id, STAFF).amount == 3000


def test_a_swap_that_is_never_made_takes_nothing_from_a_cancellation():
    stock("paid")
    swap, cancel = ask("change_order", "CAP-S", 1, "CAP-XS", pending=True), ask("cancel")
    actions.decline(swap.id, STAFF)
    assert actions.approve(cancel.id, STAFF).amount == 2700


@pytest.mark.parametrize(("then", "now", "amount"), [("unpaid", "paid", 2700), ("paid", "partly_shipped", None)])
def test_staff_approve_a_cancellation_at_what_is_owed_by_then(then, now, amount):
    stock(then)
    request = ask("cancel", pending=True)
    move_on(status=now)
    assert actions.approve(request.id, STAFF).amount == amount


@pytest.mark.parametrize(("currency", "amount"), [("JPY", "679"), ("USD", "679.41"), ("KWD", "679.411")])
def test_a_discounted_item_is_refunded_in_its_currencys_coins_even_after_a_swap(currency, amount):
    stock("paid", caps=3, discount=100, currency=currency)
    ask("change_order", "CAP-S", 1, "CAP-M")
    move_on(status="delivered")
    assert str(ask("return", "CAP-S").amount) == amount


SKUS = st.sampled_from(["CAP-S", *PRICES])
STEPS = st.one_of(
    st.tuples(st.just("swap"), SKUS, st.integers(1, 2), SKUS, st.booleans()),
    st.tuples(st.just("give_back"), SKUS, st.integers(1, 2), st.booleans()),
    st.tuples(st.just("decide"), st.sampled_from(["approve", "decline", "withdraw", "mark_done"]), st.integers(0, 3)),
    st.tuples(st.just("settle"), st.integers(0, 4000)),
    st.tuples(st.just("deliver")),
)


def play(step):
    is_delivered, requests = order().status == "delivered", order().requests
    match step:
        case "swap", sku, quantity, new_sku, pending:
            ask("exchange" if is_delivered else "change_order", sku, quantity, new_sku, pending=pending)
        case "give_back", sku, quantity, pending:
            ask(*(("return", sku, quantity) if is_delivered else ("cancel",)), pending=pending)
        case "decide", action, at if requests:
            getattr(actions, action)(requests[at % len(requests)].id, STAFF)
        case "settle", amount if requests:
            actions.approve(requests[-1].id, STAFF, Decimal(amount))
        case ("deliver",) if order().status == "paid":
            move_on(status="delivered")


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    status=st.sampled_from(["paid", "delivered"]),
    currency=st.sampled_from(["USD", "JPY", "KWD"]),
    discount=st.integers(0, 999),
    shipping=st.sampled_from([0, 49]),
    refunded=st.sampled_from([0, 700, 1500]),
    steps=st.lists(STEPS, min_size=4, max_size=10),
)
def test_no_sequence_gives_back_more_than_was_paid_or_an_item_twice(status, refunded, steps, **figures):
    with transaction.atomic():
        stock(status, caps=3, refunds=[{"amount": refunded}] if refunded else [], **figures)
        paid = order().total
        for step in steps:
            with suppress(Refused):
                play(step)
            now = order()
            agreed = [request for request in now.requests if request.status in ("approved", "done")]
            extras = sum(request.extra for request in agreed if request.kind == "change_order")
            assert refunded + sum(request.amount or 0 for request in agreed) <= paid + extras
            sent_back = Counter()
            for request in now.requests:
                if request.stands and request.kind in ("return", "exchange"):
                    sent_back.update({line.sku: line.quantity for line in request.items})
            assert sent_back <= Counter({sku: item.quantity for sku, item in items_by_sku(now).items()})
            assert sum(item.quantity for item in now.items) == 4
        transaction.set_rollback(True)
