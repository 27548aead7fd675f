"""Setting up the order service as an operator does."""

import pytest
from django.core.exceptions import ValidationError

from common.outside.validators import validate_address
from orders import queries
from orders.sources.service.models import OrderService
from tests.support.order_service import MAPPING, TOKEN
from tests.support.staff import sign_in

PAGE = "/admin/connections/order-service/"
TOOLS = {operation: mapped["tool"] for operation, mapped in MAPPING.items()}


@pytest.fixture
def submit(admin_client):
    return lambda step, **fields: admin_client.post(PAGE, {"step": step} | fields, follow=True).text


@pytest.fixture
def connected(submit, relay, protocol):
    assert "not in use yet" in submit("connect", protocol=protocol, url=relay.settings["url"])
    return relay


def test_an_operator_connects_maps_tests_and_switches_on(connected, submit, protocol, buyer, talk):
    chosen = TOOLS if protocol == "mcp" else dict.fromkeys(TOOLS, "on")
    submit("operations", **chosen)
    assert OrderService.objects.get().operations == connected.settings["operations"]

    page = submit("test", number=buyer.paid)
    for finding in ("The order was read.", "list has the order", "items was read", "what would be sent"):
        assert finding in page
    assert TOKEN not in page and connected.changes == [] and queries.order(buyer.paid) is None
    assert "no such order" in submit("test", number="#1")

    assert "is in use" in submit("operations", enabled="on", **chosen)
    assert "Wool Sweater" in talk(buyer.id).say(f"where is {buyer.paid}?").text
    submit("connect", protocol="http", url=f"{connected.url}/other")
    assert not OrderService.objects.get().enabled


def test_the_test_names_what_is_wrong_with_an_answer(service, submit, buyer):
    service.rewrite("paid", "teleported")
    assert "status: Input should be" in submit("test", number=buyer.paid)


@pytest.mark.parametrize("protocol", ["mcp"])
@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"order": "cancel_order"}, "says that it changes data"),
        ({"order": "get_products"}, "needs this argument"),
        ({"order": "list_orders"}, "One argument must get: number"),
        ({"order": "no_such_tool"}, "Select a valid choice"),
        ({"enabled": "on"}, "must be able to read an order"),
    ],
)
def test_a_mapping_that_cannot_work_is_refused(connected, submit, fields, complaint):
    assert complaint in submit("operations", **fields)
    assert OrderService.objects.get().operations == {}


def test_a_private_address_or_a_host_without_the_token_is_refused(submit, stand_in, settings):
    server = stand_in()
    assert "Set that to localhost" in submit("connect", protocol="mcp", url=f"http://localhost:{server.port}")
    settings.PRIVATE_NETWORKS = []
    assert "private network" in submit("connect", protocol="mcp", url=server.url)
    assert server.calls == [] and not OrderService.objects.exists()


@pytest.mark.parametrize(
    "url",
    ["shop.test", "ftp://shop.test", "https://me:pw@shop.test", "https://shop.test:99999", "https://[", "https://a b"],
)
def test_a_malformed_address_is_refused(url):
    with pytest.raises(ValidationError):
        validate_address(url)


def test_a_container_may_go_by_its_bare_name():
    assert validate_address("http://orders:8101/api") is None


def test_the_carriers_page_tries_a_parcel(admin_client):
    page = admin_client.post("/admin/connections/carriers/", {"carrier": "FedEx", "number": "77"}).text
    assert "No tracking service is set" in page and "fedextrack/?trknbr=77" in page


@pytest.mark.parametrize("page", [PAGE, "/admin/connections/carriers/", "/admin/connect/delivery/"])
def test_other_staff_are_kept_out(client, db, page):
    sign_in(client, "agent")
    assert client.get(page).status_code == 403
