"""What an import does to the requests on an order."""

import pytest
from django.utils import timezone

from orders import actions, queries
from orders.signals import request_changed
from tests.orders.shop import OLD_ADDRESS, confirm, store, store_caps, store_only

pytestmark = pytest.mark.django_db

NEW_ADDRESS = "21 Abbey Road, York"
MOVE = {"new_address": {"address": NEW_ADDRESS}}
SWAP = {"items": [{"sku": "CAP-S", "new_sku": "CAP-L"}]}
SWAPPED = [{"sku": "CAP-L", "name": "Cap", "price": "15.00"}, {"sku": "SCARF", "name": "Scarf", "price": "15.00"}]
CHANGES = [("cancel", {}), ("change_address", MOVE), ("change_order", SWAP)]


@pytest.fixture(autouse=True)
def told():
    store_caps()
    heard = []

    def listen(action, **_):
        heard.append(action)

    request_changed.connect(listen)
    yield heard
    request_changed.disconnect(listen)


def statuses():
    return [request.status for request in queries.order("#1").requests]


@pytest.mark.parametrize("dated", [False, True])
@pytest.mark.parametrize(("kind", "details"), CHANGES)
def test_the_same_file_again_does_not_undo_a_change(kind, details, dated, told):
    store("own")
    confirm(kind, **details)
    changed = queries.order("#1").model_dump(exclude={"as_of", "version"})
    store("own", as_of=timezone.now() if dated else None)
    assert queries.order("#1").model_dump(exclude={"as_of", "version"}) == changed
    assert told == ["confirmed"]


def test_only_a_later_account_replaces_a_confirmed_address():
    store("own")
    confirm("change_address", **MOVE)
    store("own", ship_to={"address": "3 Third Street"})
    assert queries.order("#1").ship_to.address == NEW_ADDRESS
    store("own", ship_to={"address": "3 Third Street"}, as_of=timezone.now())
    assert queries.order("#1").ship_to.address == "3 Third Street"


@pytest.mark.parametrize("source", ["copy", "own"])
@pytest.mark.parametrize(
    ("kind", "details", "shown"),
    [
        ("cancel", {}, {"status": "cancelled"}),
        ("change_address", MOVE, {"status": "shipped", "ship_to": {"address": "21 ABBEY ROAD YORK, GB"}}),
        ("change_order", SWAP, {"items": SWAPPED}),
    ],
)
def test_a_request_that_the_data_shows_carried_out_is_closed(source, kind, details, shown, told):
    store(source)
    confirm(kind, pending=True, **details)
    store(source)
    assert statuses() == ["pending"]
    store(source, **shown)
    carried_out = queries.order("#1").model_dump(exclude={"as_of", "version"})
    store(source)
    assert statuses() == ["done"]
    assert queries.order("#1").model_dump(exclude={"as_of", "version"}) == carried_out
    assert told == ["confirmed", "done"]


@pytest.mark.parametrize(("kind", "details"), CHANGES)
def test_a_request_that_shipping_overtook_is_reported_once(kind, details, told):
    store()
    confirm(kind, **details)
    for status in ("shipped", "shipped", "delivered"):
        store_only(status=status)
    assert (queries.order("#1").status, statuses()) == ("delivered", ["pending"])
    assert told == ["confirmed", "overtaken"]


def test_an_own_order_that_shipped_although_it_was_cancelled_is_reported(told):
    store("own")
    confirm("cancel")
    store("own", status="shipped")
    store("own", status="shipped")
    assert told == ["confirmed", "overtaken"]
    assert queries.order("#1").status == "shipped"


def test_a_change_that_staff_made_is_not_overtaken_by_data_that_is_silent_on_it(told):
    store()
    actions.mark_done(confirm("change_address", **MOVE), actions.Audit(actor="staff"))
    store_only(status="shipped")
    assert told == ["confirmed", "done"]


def test_an_address_that_is_neither_the_old_nor_the_new_is_left_to_staff(told):
    store()
    confirm("change_address", **MOVE)
    store(status="shipped", ship_to={"address": f"1{NEW_ADDRESS}"})
    assert told == ["confirmed"]
    assert queries.order("#1").ship_to.address != OLD_ADDRESS


def test_a_cancelled_own_order_is_done_when_its_refund_shows():
    store("own")
    confirm("cancel")
    store("own", status="cancelled")
    assert statuses() == ["approved"]
    store("own", status="cancelled", refunds=[{"amount": "30.00"}])
    assert statuses() == ["done"]


def test_each_refund_closes_one_return_and_an_earlier_one_closes_none():
    items = [{"sku": "CAP-S", "name": "Cap", "price": "15.00", "quantity": 3}]
    delivered = {"status": "delivered", "total": "45.00", "items": items}
    store(**delivered, refunds=[{"amount": "15.00"}])
    for _ in range(2):
        confirm("return", items=[{"sku": "CAP-S"}])
    for total, expected in [("15.00", "pending pending"), ("30.00", "done pending"), ("30.00", "done pending")]:
        store(**delivered, refunds=[{"amount": total}])
        assert statuses() == expected.split()
    store(**delivered, refunds=[{"amount": "45.00"}])
    assert statuses() == ["done", "done"]


@pytest.mark.parametrize(("status", "word"), [("shipped", "shipped"), ("cancelled", "cancel")])
def test_the_shopper_hears_once_what_became_of_a_request(status, word, api, run_jobs):
    store(number="#4417")
    asked = api.call("messages", {"text": "cancel order #4417", "customer_id": "c-1"})
    conversation = asked["conversation_id"]
    agreed = api.call("messages", {"text": "yes", "customer_id": "c-1", "conversation_id": conversation})
    for _ in range(2):
        store(number="#4417", status=status)
        run_jobs()
    [notice] = api.call(f"conversations/{conversation}?after={agreed['replies'][-1]['id']}")["replies"]
    assert word in notice["text"].lower()
    assert "#4417" in notice["text"]
