from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from decimal import Decimal
from itertools import permutations

import pytest
from django.db import connection
from django.utils import timezone

from orders import models, queries
from orders.sources.incoming import IncomingOrder, IncomingProduct
from orders.sources.source import OrderSource
from orders.sources.storing import Counts, store_orders, store_products
from tests.orders.shop import OLD_ADDRESS, order, store, store_only

pytestmark = pytest.mark.django_db


def hours_ago(hours):
    return timezone.now() - timedelta(hours=hours)


def product(**fields):
    return store_products([IncomingProduct.model_validate({"sku": "CAP", "name": "Cap"} | fields)])


def test_storing_again_changes_nothing_but_the_time_and_the_version():
    assert store() == Counts(created=1)
    first = queries.order("#1")
    assert store() == Counts(unchanged=1)
    second = queries.order("#1")
    assert second.as_of > first.as_of
    assert second.version == first.version + 1
    assert second.model_dump(exclude={"as_of", "version"}) == first.model_dump(exclude={"as_of", "version"})


def test_fields_that_are_left_out_stay_and_a_null_clears():
    store(note="Gift", items=[{"sku": "CAP-S", "name": "Cap", "options": {"size": "S"}, "price": "15.00"}])
    store_only(status="shipped", note=None, customer={"phone": "+447700900123"}, items=[{"name": "Cap"}])
    stored = queries.order("#1")
    assert (stored.status, stored.note, stored.total) == ("shipped", None, Decimal(30))
    assert (stored.customer.email, stored.customer.phone) == ("mia@example.org", "+447700900123")
    assert stored.ship_to.address == OLD_ADDRESS
    assert [(item.sku, item.options, item.price) for item in stored.items] == [("CAP-S", {"size": "S"}, Decimal(15))]


@pytest.mark.parametrize("statuses", list(permutations(["unpaid", "paid", "shipped", "delivered"])), ids="-".join)
def test_undated_accounts_end_at_the_furthest_status_in_any_order(statuses):
    for status in statuses:
        store(status=status, note=status)
    assert (queries.order("#1").status, queries.order("#1").note) == ("delivered", "delivered")


@pytest.mark.parametrize("accounts", list(permutations([(3, "paid"), (2, "shipped"), (1, "packing")])))
def test_dated_accounts_end_at_the_latest_even_where_it_takes_a_status_back(accounts):
    for hours, status in accounts:
        store(status=status, as_of=hours_ago(hours))
    assert queries.order("#1").status == "packing"


def test_an_order_given_to_another_customer_loses_the_first_ones_contacts():
    store()
    store_only(status="paid", customer={"id": "c-2"})
    assert queries.order("#1").customer.email is None


@pytest.mark.django_db(transaction=True)
def test_writers_that_meet_on_the_same_new_orders_lose_nothing():
    def write(field):
        with closing(connection):
            given = ({"number": f"N{at}", "status": "paid", field: "1.00"} for at in range(120))
            return store_orders(map(IncomingOrder.model_validate, given), OrderSource(owner="copy")).created

    with ThreadPoolExecutor() as threads:
        assert sum(threads.map(write, ["total", "tax", "shipping"])) == 120
    stored = {(row.data.total, row.data.tax, row.data.shipping, row.version) for row in models.Order.objects.all()}
    assert stored == {(1, 1, 1, 3)}


def test_a_hold_comes_and_goes():
    for status in ("packing", "on_hold", "paid"):
        store(status=status)
        assert queries.order("#1").status == status


def test_an_account_from_before_an_undated_import_counts_only_where_it_is_further_on():
    store(note="new")
    assert store(note="old", as_of=hours_ago(2)) == Counts(older=1)
    assert store(status="shipped", as_of=hours_ago(1)) == Counts(updated=1)


def test_a_time_in_the_future_shuts_out_nothing():
    store(as_of=hours_ago(-500))
    assert queries.order("#1").as_of <= timezone.now()
    assert store(status="shipped", as_of=timezone.now()) == Counts(updated=1)


def test_fewer_refunds_mark_the_older_file_and_a_new_total_adds_to_them():
    first = {"amount": "5.00", "at": hours_ago(9), "skus": ["CAP-S"]}
    store(status="delivered", refunds=[first])
    assert store(status="delivered", refunds=[]) == Counts(older=1)
    store(status="shipped", refunds=[{"amount": "12.00"}])
    stored = queries.order("#1")
    assert stored.status == "delivered"
    assert [(refund.amount, refund.skus) for refund in stored.refunds] == [(5, ["CAP-S"]), (7, [])]


def test_a_source_without_tracking_leaves_the_tracking():
    store(status="shipped", shipments=[{"carrier": "DPD", "tracking_number": "T1"}])
    store(status="shipped", shipments=[{"shipped_at": hours_ago(1)}])
    assert [parcel.tracking_number for parcel in queries.order("#1").shipments] == ["T1"]


def test_many_orders_with_repeats_in_and_across_batches():
    orders = [IncomingOrder.model_validate(order(number=f"N{at % 150 // 2}")) for at in range(250)]
    assert store_orders(iter(orders), OrderSource(owner="own")) == Counts(created=75, unchanged=175)
    assert models.Order.objects.filter(source="own").count() == 75


def test_orders_that_no_guest_can_look_up_are_counted():
    assert store(customer={"phone": "138****1234"}).without_contact == 1
    assert store(number="#2", customer={}, ship_to={"phone": "13900139005"}).without_contact == 0


def test_a_customer_is_what_their_latest_order_says():
    store(placed_at=hours_ago(1), customer={"id": "c-1", "name": "Mia Hart"})
    store(number="#0", placed_at=hours_ago(900))
    assert [customer.name for customer in models.Customer.objects.all()] == ["Mia Hart"]


def test_an_item_and_its_product_get_the_same_made_up_sku():
    store(items=[{"name": "Cap - Red / L"}, {"name": "Cap - Red / S", "sku": ""}])
    product(sku=None, options={"Colour": "Red", "Size": "L"})
    large, small = (item.sku for item in queries.order("#1").items)
    assert list(queries.products([large, small])) == [large]


def test_a_product_keeps_what_is_left_out_and_the_age_of_its_count():
    counted_at = hours_ago(30)
    product(stock=4, description="Wool", as_of=counted_at)
    assert product(stock=9, as_of=hours_ago(40)) == Counts(older=1)
    assert product(price="9.00") == Counts(updated=1)
    stored = queries.products(["CAP"])["CAP"]
    assert (stored.stock, stored.description, stored.price, stored.as_of) == (4, "Wool", 9, counted_at)
