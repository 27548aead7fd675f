from urllib.parse import quote

import pytest

from orders import queries
from tests.orders.shop import confirm, order, store, store_caps


def put(api, path, body):
    return api.client.put(f"/api/v1/{path}", body, content_type="application/json")


def code(response):
    return response.status_code, response.json()["error"]["code"]


@pytest.fixture
def api(make_api):
    return make_api(["orders:read", "orders:write"])


@pytest.mark.parametrize("number", ["#1042", "SO/2026/7", "000123", "订单 7%", "2950000000000000731"])
def test_an_order_is_pushed_and_read_under_any_number(api, number):
    path = f"orders/{quote(number, safe='')}"
    sent = {name: value for name, value in order(note="Gift").items() if name != "number"}
    assert put(api, path, sent).json()["created"] == 1
    read = api.call(path)
    assert (read["number"], read["total"], read["source"], read["requests"]) == (number, "30.00", "copy", [])
    status = {"number": number, "status": "paid", "note": "Gift", "updated_at": read["as_of"]}
    assert api.call(f"{path}/status") == {"queryable": True, "order": status}


@pytest.mark.parametrize("name", ["nothing", "a%00b"])
def test_what_is_unknown(api, name):
    assert api.call(f"orders/{name}/status") == {"queryable": False, "order": None}
    assert api.call(f"products/{name}/stock") == {"queryable": False, "product": None}
    assert api.call(f"customers/{name}/orders") == {"orders": [], "next_offset": None}
    assert code(api.get(f"orders/{name}")) == code(api.get(f"products/{name}")) == (404, "not_found")


def test_an_order_lists_its_requests(api):
    store(status="delivered")
    confirm("return", items=[{"sku": "SCARF"}])
    [request] = api.call("orders/%231")["requests"]
    assert (request["kind"], request["status"], request["amount"]) == ("return", "pending", "15.00")
    assert request["items"] == [{"sku": "SCARF", "quantity": 1, "new_sku": None}]


def test_a_customers_orders_come_in_pages_newest_first(api):
    orders = [order(number=f"N{day}", placed_at=f"2026-03-0{day}T10:00:00Z") for day in (1, 3, 2)]
    assert api.call("orders", {"orders": orders, "own": True})["created"] == 3
    first, last = api.call("customers/c-1/orders?limit=2"), api.call("customers/c-1/orders?limit=2&offset=2")
    assert [(one["number"], one["source"]) for one in first["orders"]] == [("N3", "own"), ("N2", "own")]
    assert (first["next_offset"], len(last["orders"]), last["next_offset"]) == (2, 1, None)
    assert code(api.get("customers/c-1/orders?limit=0")) == (400, "invalid_request")


def test_a_push_speaks_of_the_present_unless_it_is_dated(api):
    store(status="shipped")
    assert put(api, "orders/%231?own=true", {"status": "packing"}).json()["updated"] == 1
    assert put(api, "orders/%231", {"status": "delivered", "as_of": "2020-01-01T00:00:00Z"}).json()["older"] == 1
    stored = queries.order("#1")
    assert (stored.status, stored.source, len(stored.items)) == ("packing", "own", 2)


def test_a_batch_with_a_fault_stores_nothing(api):
    refused = api.post("orders", {"orders": [order(), order(number="#2", total="-1")]})
    assert refused.json()["error"]["message"].startswith("orders.1.total: ")
    assert code(api.post("orders", {"orders": [order()] * 1001})) == (400, "invalid_request")
    assert code(put(api, "orders/%232", order())) == code(put(api, "orders/%231", [])) == (400, "invalid_request")
    assert queries.order("#1") is None


def test_products_and_stock_are_pushed_singly_and_in_batches(api):
    assert api.call("products", {"products": [{"sku": "A/1", "name": "Awl", "price": "4.50"}]})["created"] == 1
    put(api, "products/B", {"name": "Brush", "stock": 1})
    put(api, "products/A%2F1/stock", {"stock": 6})
    assert api.call("stock", {"stock": [{"sku": "B", "stock": None}]})["updated"] == 1
    assert code(api.post("stock", {"stock": [{"sku": "A/1", "stock": 0}, {"sku": "C", "stock": 1}]})) == (
        404,
        "not_found",
    )
    awl = api.call("products/A%2F1")
    assert (awl["name"], awl["price"], awl["stock"]) == ("Awl", "4.50", 6)
    assert api.call("products/B/stock")["product"]["stock"] is None


def test_a_bound_key_sees_its_own_customer_and_pushes_nothing(make_api):
    store_caps()
    store()
    store(number="#2", customer={"id": "c-2"})
    api = make_api(["orders:read", "orders:write"], customer_id="c-2")
    assert api.call("orders/%232")["number"] == "#2"
    assert api.get("orders/%231").json() == api.get("orders/%239").json()
    assert not api.call("orders/%231/status")["queryable"]
    assert [len(api.call(f"customers/{id}/orders")["orders"]) for id in ("c-1", "c-2")] == [0, 1]
    pushes = [put(api, "orders/%232", {"status": "shipped"}), api.post("stock", {"stock": []})]
    assert [code(push) for push in pushes] == [(403, "wrong_customer")] * 2


def test_reading_and_writing_have_their_own_scopes(make_api):
    assert code(make_api(["orders:read"]).post("orders", {"orders": []})) == (403, "missing_scope")
    assert code(make_api(["orders:write", "chat"]).get("orders/1")) == (403, "missing_scope")
