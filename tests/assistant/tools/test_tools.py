"""The tools, over REST and through the official MCP client."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx2
import pytest
from django.utils import timezone
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from assistant.tools.changes import forget_old_proposals
from assistant.tools.models import Proposal
from assistant.tools.registry import TOOLS
from orders import queries
from orders.models import LogEntry
from tests.support.clock import later
from tests.support.server import Server
from tests.support.shop import LEO, PRODUCTS, order, tracking

MINE = {"customer_id": "mia", "order_number": "#501"}


def code_of(response):
    return response.status_code, response.json()["error"]["code"]


def test_a_proposal_changes_nothing_until_it_is_confirmed_and_then_once(api, stock_shop):
    stock_shop(order("#501"))
    proposal = api.call("tools/propose_cancel", MINE | {"reason": "ordered twice"})
    assert (proposal["amount"], proposal["needs_staff"]) == ("25.00", False)
    assert queries.order("#501").status == "paid"

    first, second = (api.call("tools/confirm_change", {"proposal_id": proposal["proposal_id"]}) for _ in range(2))

    assert first == second
    assert queries.order("#501").status == "cancelled"
    [entry] = LogEntry.objects.all()
    assert (entry.shown, entry.rule) == (proposal["text"], "cancel.default review.default")
    assert '"status":"paid"' in entry.before
    assert '"status":"cancelled"' in entry.after


def test_an_idempotency_key_returns_the_first_proposal_and_serves_no_other(api, stock_shop):
    stock_shop(order("#501"), order("#502"))
    keyed = MINE | {"idempotency_key": "k"}
    assert api.call("tools/propose_cancel", keyed) == api.call("tools/propose_cancel", keyed)
    assert code_of(api.post("tools/propose_cancel", keyed | {"order_number": "#502"})) == (
        409,
        "idempotency_key_reused",
    )


def test_an_idempotency_key_serves_no_other_change_once_its_proposal_is_forgotten(api, stock_shop):
    stock_shop(order("#501"), order("#502"))
    keyed = MINE | {"idempotency_key": "k"}
    api.call("tools/confirm_change", {"proposal_id": api.call("tools/propose_cancel", keyed)["proposal_id"]})
    with later(days=8):
        forget_old_proposals()
    assert code_of(api.post("tools/propose_cancel", keyed | {"order_number": "#502"}))[1] == "idempotency_key_reused"


def test_a_key_that_may_propose_cannot_confirm(make_api, stock_shop):
    stock_shop(order("#501"))
    agent = make_api(["changes:propose"])
    proposal = agent.call("tools/propose_cancel", MINE)
    assert code_of(agent.post("tools/confirm_change", {"proposal_id": proposal["proposal_id"]})) == (
        403,
        "missing_scope",
    )


def test_a_bound_key_reaches_only_its_customer(make_api, api, stock_shop):
    stock_shop(order("#501"))
    leo, proposal = make_api(customer_id="leo"), api.call("tools/propose_cancel", MINE)
    assert leo.call("tools/order_status", {"order_number": "#501"}) == {"queryable": False, "order": None}
    assert code_of(leo.post("tools/order_status", MINE)) == (403, "wrong_customer")
    assert code_of(leo.post("tools/customer_orders", {"email": "mia@example.com"})) == (403, "wrong_customer")
    assert code_of(leo.post("tools/confirm_change", {"proposal_id": proposal["proposal_id"]})) == (404, "not_found")


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("propose_cancel", {"customer_id": "leo"}, (404, "not_found")),
        ("propose_cancel", {"customer_id": None}, (400, "customer_required")),
        ("propose_cancel", {}, (409, "refused_shipped")),
        ("propose_cancel", {"items": []}, (400, "invalid_request")),
        ("propose_return", {"items": [{"sku": "SWEATER-1", "quantity": 2}]}, (409, "invalid_items")),
        ("propose_exchange", {"items": [{"sku": "SWEATER-1", "new_sku": "SWEATER-4"}]}, (409, "out_of_stock")),
        ("propose_exchange", {"items": [{"sku": "SWEATER-1", "new_sku": "KETTLE-1"}]}, (409, "invalid_variant")),
        ("propose_change_address", {"new_address": {"address": "flat 5"}}, (400, "address_incomplete")),
    ],
)
def test_what_cannot_be_proposed_gets_a_stable_code(api, stock_shop, tool, arguments, expected):
    stock_shop(order("#501", "delivered", ["SWEATER-1"]))
    assert code_of(api.post(f"tools/{tool}", MINE | arguments)) == expected


def test_an_expired_or_outdated_proposal_is_not_carried_out(api, stock_shop):
    stock_shop(order("#501"))
    old, outdated = ({"proposal_id": api.call("tools/propose_cancel", MINE)["proposal_id"]} for _ in range(2))
    Proposal.objects.filter(id=old["proposal_id"]).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert code_of(api.post("tools/confirm_change", old)) == (409, "proposal_expired")
    stock_shop(order("#501", skus=["KETTLE-1"]))
    assert code_of(api.post("tools/confirm_change", outdated)) == (409, "proposal_changed")
    assert queries.order("#501").requests == []


async def _use_every_tool(server):
    called = {}
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {server.key}"}, trust_env=False, timeout=60)
    async with http, Client(streamable_http_client(f"{server.url}/mcp", http_client=http)) as client:

        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result.content
            called[name] = result.structured_content
            return called[name]

        async def change(kind, number, **arguments):
            proposal = await call(f"propose_{kind}", customer_id="mia", order_number=number, **arguments)
            return (await call("confirm_change", proposal_id=proposal["proposal_id"]))["request"]["status"]

        swap = [{"sku": "SCARF-1", "new_sku": "SCARF-2"}]
        statuses = [
            await change("change_address", "#1", new_address={"phone": "+14155550199"}),
            await change("change_order", "#1", items=swap),
            await change("cancel", "#1"),
            await change("return", "#2", items=[{"sku": "SWEATER-1"}]),
            await change("exchange", "#2", items=swap),
            await change("problem", "#2", problem="never_came"),
        ]
        for name in ("order_status", "track_order", "refund_status"):
            await call(name, order_number="2")
        await call("customer_orders", customer_id="mia")
        await call("product_stock", product="wool sweaters")
        refused = await client.call_tool("propose_cancel", {"customer_id": "mia", "order_number": "#3"})
        return {tool.name for tool in (await client.list_tools()).tools}, called, statuses, refused


def test_the_official_mcp_client_lists_and_calls_every_tool():
    orders = [order("#1"), order("#2", "delivered", ["SWEATER-1", "SCARF-1"]), order("#3", customer=LEO)]
    with Server() as server, ThreadPoolExecutor(1) as own_loop:
        server.load(products=PRODUCTS, own=orders).start()
        listed, called, statuses, refused = own_loop.submit(asyncio.run, _use_every_tool(server)).result()
        assert server.http.post("/mcp", json={}).status_code == 401

    assert listed == set(called) == set(TOOLS)
    assert statuses == ["done", "done", "approved", "approved", "approved", "pending"]
    assert called["track_order"]["parcels"][0]["tracking_number"] == tracking("#2")
    assert [variant["stock"] for variant in called["product_stock"]["variants"]] == [9, 9, 9, 0]
    assert refused.is_error
    assert "customer_orders" in refused.content[0].text
