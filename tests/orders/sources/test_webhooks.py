from datetime import UTC, datetime
from itertools import permutations

import pytest
from django.core.management import call_command

from orders import models, money, queries
from tests.orders.shop import SAMPLES, run, store
from tests.support.stored import found

pytestmark = pytest.mark.django_db
LAMP = {"id": 1, "sku": "0042", "name": "Lamp", "quantity": 2, "price": "20.00"}
SHOPIFY = {
    "id": 9005,
    "name": "#505",
    "created_at": "2026-11-02T09:30:00+01:00",
    "updated_at": "2026-11-02T09:30:05+01:00",
    "financial_status": "paid",
    "fulfillment_status": None,
    "currency": "EUR",
    "total_price": "41.00",
    "total_discounts": "4.00",
    "total_shipping_price_set": {"shop_money": {"amount": "5.00", "currency_code": "EUR"}},
    "email": "tom@example.org",
    "note": "Staff only",
    "customer": {"id": 7001, "first_name": "Tom", "last_name": "Berg"},
    "shipping_address": {"name": "Tom Berg", "address1": "Kai 1", "city": "Kiel", "zip": "24103", "country_code": "DE"},
    "line_items": [LAMP | {"discount_allocations": [{"amount": "4.00"}]}],
    "fulfillments": [],
    "refunds": [],
}
PARCEL = {"status": "success", "tracking_company": "DHL", "tracking_numbers": ["D1"], "line_items": [LAMP]}
WOO = {
    "id": 71,
    "number": "W/71",
    "status": "processing",
    "currency": "GBP",
    "date_created_gmt": "2026-10-14T06:02:09",
    "date_modified_gmt": "2026-10-14T06:03:00",
    "total": "44.00",
    "customer_id": 0,
    "payment_url": "https://example.org/pay",
    "billing": {"first_name": "Priya", "last_name": "Shah", "email": "priya@example.org", "phone": ""},
    "shipping": {"first_name": "Priya", "address_1": "5 Mill Row", "city": "Leeds"},
    "line_items": [
        {
            "name": "Socks &ndash; Large",
            "sku": "",
            "quantity": 4,
            "subtotal": "48.00",
            "total": "44.00",
            "meta_data": [{"key": "pa_size", "value": "large"}, {"key": "_reduced_stock", "value": "4"}],
        }
    ],
    "refunds": [],
}


@pytest.mark.parametrize(
    ("platform", "payload", "kept"), [("shopify", SHOPIFY, "shopify:9005"), ("woocommerce", WOO, "woocommerce:71")]
)
def test_the_platforms_id_is_kept_whatever_comes_before_and_after(deliver, platform, payload, kept):
    number = payload.get("number") or payload["name"]
    store(number=number, as_of="2026-12-01T00:00:00Z")
    assert not deliver(platform, payload).json()["stored"]
    store(number=number, status="shipped")
    assert models.Order.objects.get().platform_id == kept


def test_a_shopify_order(deliver):
    assert deliver("shopify", SHOPIFY).json()["stored"]
    order = queries.order("#505")
    assert (order.status, order.source, order.note) == ("paid", "copy", None)
    assert (order.customer.id, order.customer.name, order.ship_to.address) == (
        "7001",
        "Tom Berg",
        "Kai 1, Kiel, 24103, DE",
    )
    assert money.paid_per_sku(order) == {"0042": 36}


@pytest.mark.parametrize(
    ("platform", "payload", "number"), [("shopify", SHOPIFY, "#505"), ("woocommerce", WOO, "W/71")]
)
def test_a_delivery_leaves_an_own_order_own_and_brings_no_note(deliver, platform, payload, number):
    store("own", number=number, status="unpaid", as_of="2020-01-01T00:00:00Z")
    assert deliver(platform, payload | {"note": "Fraud?", "customer_note": "Fraud?"}).json()["stored"]
    assert queries.order(number).source == "own"
    assert "Fraud" not in queries.order(number).model_dump_json()


def test_a_webhook_does_not_bring_an_erased_customer_back(deliver):
    deliver("shopify", SHOPIFY)
    call_command("erase_customer", "--id", "7001", "--yes")
    deliver("shopify", SHOPIFY | {"updated_at": "2026-11-03T09:00:00+01:00", "financial_status": "refunded"})
    deliver("shopify", SHOPIFY | {"name": "#404"})
    assert (queries.order("#505").status, queries.order("#404").status) == ("refunded", "paid")
    assert found(["tom berg", "tom@example", "kai 1"]) == set()


def test_shopify_parcels_refunds_and_edits(deliver):
    parcels = [PARCEL | {"shipment_status": "delivered"}, PARCEL | {"status": "cancelled", "tracking_numbers": ["D0"]}]
    paid_back = [{"kind": "refund", "status": status, "amount": "18.00"} for status in ("failure", "success")]
    refunds = [
        {"transactions": paid_back, "refund_line_items": [{"line_item_id": 1, "quantity": 1}]},
        {"transactions": [], "refund_line_items": [{"line_item_id": 2, "quantity": 2}]},
    ]
    lines = [LAMP, LAMP | {"id": 2, "sku": "TAKEN-OUT"}]
    later = {"fulfillment_status": "fulfilled", "fulfillments": parcels, "refunds": refunds, "line_items": lines}
    deliver("shopify", SHOPIFY | later)
    order = queries.order("#505")
    assert (order.status, order.delivered_at) == ("delivered", None)
    assert [(parcel.carrier, parcel.tracking_number) for parcel in order.shipments] == [("DHL", "D1")]
    assert [(refund.amount, refund.skus) for refund in order.refunds] == [(18, ["0042"])]
    assert [(item.sku, item.quantity) for item in order.items] == [("0042", 2)]


@pytest.mark.parametrize("arrival", list(permutations(range(3))))
def test_deliveries_twice_and_in_any_order_end_alike(deliver, arrival):
    shipped = {"updated_at": "2026-11-03T08:00:00Z", "fulfillment_status": "fulfilled", "fulfillments": [PARCEL]}
    in_one_second = [SHOPIFY | {"financial_status": "pending"}, SHOPIFY]
    for at in arrival * 2:
        assert deliver("shopify", [*in_one_second, SHOPIFY | shipped][at]).status_code == 200
    assert (queries.order("#505").status, len(queries.order("#505").shipments)) == ("shipped", 1)


def test_of_two_deliveries_from_one_second_the_further_one_stands(deliver):
    deliver("shopify", SHOPIFY)
    assert not deliver("shopify", SHOPIFY | {"financial_status": "pending"}).json()["stored"]
    assert queries.order("#505").status == "paid"


def test_a_woocommerce_order(deliver):
    deliver("woocommerce", WOO | {"status": "pending"})
    assert queries.order("W/71").pay_url == "https://example.org/pay"
    tracking = [
        {"key": "_wc_shipment_tracking_items", "value": [{"tracking_provider": "dpd", "tracking_number": "P1"}]}
    ]
    deliver("woocommerce", WOO | {"status": "completed", "meta_data": tracking, "refunds": [{"total": "-11.00"}]})
    order = queries.order("W/71")
    [item] = order.items
    assert (order.status, order.customer.id, order.pay_url) == ("shipped", None, None)
    assert order.placed_at == datetime(2026, 10, 14, 6, 2, 9, tzinfo=UTC)
    assert (item.name, item.options, item.price, item.paid) == ("Socks – Large", {"size": "large"}, 12, 44)
    assert (order.shipments[0].tracking_number, order.refunds[0].amount) == ("P1", 11)


def test_a_shops_own_status_is_understood_once_an_import_has_named_it(deliver):
    packed = WOO | {"number": "W/90", "status": "boxed"}
    assert "“boxed” is not a known status" in deliver("woocommerce", packed).json()["reason"]
    run("import_orders", SAMPLES / "webtoffee_orders.csv", "--status", "boxed=packing")
    deliver("woocommerce", packed)
    assert queries.order("W/90").status == "packing"


@pytest.mark.parametrize(("platform", "payload"), [("shopify", SHOPIFY), ("woocommerce", WOO)])
def test_nothing_is_stored_without_the_right_signature(deliver, settings, platform, payload):
    assert deliver(platform, payload, secret="another").status_code == 401
    assert deliver(platform, {"id": 1}).status_code == 400
    settings.SHOPIFY_WEBHOOK_SECRET = settings.WOOCOMMERCE_WEBHOOK_SECRET = ""
    assert deliver(platform, payload, secret="").status_code == 403
    assert queries.order("#505") is queries.order("W/71") is None


def test_genuine_deliveries_of_no_use_are_acknowledged(deliver, client):
    answers = [
        client.post("/api/v1/webhooks/woocommerce", "webhook_id=4", content_type="application/x-www-form-urlencoded"),
        deliver("woocommerce", {"id": 71}, topic="order.deleted"),
        deliver("woocommerce", WOO | {"status": "checkout-draft"}),
        deliver("shopify", SHOPIFY | {"id": 820982911946154508, "name": "#9999"}),
        deliver("shopify", {"id": 3}, topic="products/update"),
    ]
    assert {(answer.status_code, answer.json()["stored"]) for answer in answers} == {(200, False)}
