"""A live order stays the order service's however its data arrives, so that an approved change is sent."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from common import jobs
from common.cache import recent
from common.jobs.models import Job
from orders import models, queries
from orders.sources.service.models import OrderService
from tests.orders.shop import import_table


@pytest.fixture
def protocol():
    return "http"


@pytest.fixture
def arrivals(buyer, deliver, api, tmp_path):
    """Each brings news of the buyer's paid order. Shopify has no word for "packing"."""
    number = buyer.paid
    table = f"number,status\n{number},packing\n"
    pushed = {"orders": [{"number": number, "status": "packing"}]}

    def shopify():
        return deliver("shopify", {"name": number, "financial_status": "paid", "updated_at": now()})

    def woocommerce():
        return deliver("woocommerce", {"number": number, "status": "processing", "date_modified_gmt": now()})

    return {
        "shopify": shopify,
        "woocommerce": woocommerce,
        "import": lambda: import_table(tmp_path, table),
        "import, not own": lambda: import_table(tmp_path, table, "--no-own"),
        "old import, not own": lambda: import_table(tmp_path, table, "--no-own", "--as-of", "2020-01-01T00:00:00Z"),
        "push": lambda: api.call("orders", pushed),
        "push, not own": lambda: api.call("orders", pushed | {"own": False}),
    }


@pytest.fixture
def waiting(service, buyer, talk):
    """The id of a cancellation that waits for staff, because the order is being packed."""
    service.rewrite("paid", "packing")
    talk(buyer.id).say(f"cancel order {buyer.paid}", "yes")
    [request] = queries.order(buyer.paid).requests
    assert request.status == "pending"
    return request.id


@pytest.fixture
def approve(waiting, api, run_jobs):
    def approve():
        api.call(f"requests/{waiting}/approve", {"note": ""})
        run_jobs()

    return approve


@pytest.fixture
def an_hour_passes(run_jobs):
    def run():
        jobs.schedule_periodic()
        Job.objects.update(due_at=timezone.now())
        run_jobs()

    return run


def now():
    return timezone.now().isoformat()


def demote_as_the_first_release_did():
    models.Order.objects.update(source="copy")


@pytest.mark.parametrize(
    "arrival",
    ["shopify", "woocommerce", "import", "import, not own", "old import, not own", "push", "push, not own"],
)
def test_an_approved_cancellation_is_sent_whatever_arrived_meanwhile(service, buyer, approve, arrivals, api, arrival):
    before = queries.order(buyer.paid)
    arrivals[arrival]()
    assert (queries.order(buyer.paid).as_of > before.as_of) == (arrival != "old import, not own")
    assert api.call(f"orders/%23{buyer.paid[1:]}")["source"] == "remote"
    approve()
    assert len(service.changes) == 1
    assert queries.order(buyer.paid).status == "cancelled"


def test_an_order_that_shipped_unseen_is_not_sent_the_cancellation(service, buyer, approve, arrivals):
    arrivals["shopify"]()
    service.rewrite("paid", "shipped")
    approve()
    assert service.changes == []


def test_the_service_takes_over_a_copy_whose_clock_is_ahead(service, buyer, api, talk):
    ahead = timezone.now() + timedelta(minutes=2)
    api.call("orders", {"orders": [buyer.orders()[0] | {"as_of": ahead.isoformat()}]})
    assert "Done." in talk(buyer.id).say(f"cancel order {buyer.paid}", "yes").text
    assert len(service.changes) == 1


def test_a_shop_can_take_its_orders_from_the_service(buyer, waiting, arrivals, api):
    OrderService.objects.update(enabled=False)
    recent.forget_all()
    arrivals["push, not own"]()
    assert queries.order(buyer.paid).source == "copy"


def test_a_live_order_becomes_own_when_the_shop_says_so(service, buyer, approve, api):
    api.call("orders", {"orders": [{"number": buyer.paid, "status": "packing"}], "own": True})
    approve()
    assert queries.order(buyer.paid).status == "cancelled"
    assert service.changes == []


def test_a_demoted_order_with_a_waiting_request_is_repaired(service, buyer, approve, an_hour_passes):
    demote_as_the_first_release_did()
    an_hour_passes()
    assert service.changes == []
    approve()
    assert len(service.changes) == 1


def test_a_copy_that_the_service_does_not_know_is_not_repaired(service, stock_shop, buyer, talk, an_hour_passes):
    stock_shop(buyer.orders()[0] | {"number": "#12"}, source="copy")
    talk(buyer.id).say("cancel order #12", "yes")
    an_hour_passes()
    order = queries.order("#12")
    assert order.source == "copy"
    assert order.requests[0].status == "pending"


def test_what_was_approved_on_a_demoted_order_stays_with_staff(
    service, buyer, waiting, approve, an_hour_passes, talk, staff
):
    demote_as_the_first_release_did()
    approve()
    an_hour_passes()
    talk(buyer.id).say(f"where is {buyer.paid}?")
    assert queries.order(buyer.paid).source == "remote"
    assert service.changes == []
    page = staff.get(reverse("inbox:request", args=[waiting])).content.decode()
    assert "stop it in the warehouse" in page
