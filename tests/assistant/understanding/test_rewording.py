import json

import pytest

from backoffice.review import publishing
from tests.support.model_server import completion, error
from tests.support.shop import order
from workflows import starter
from workflows.content import Text

PLAIN = "Order #5001 is paid. Call 0800 12 with questions."
FRIENDLY = "Good news: [order.number] is paid. Questions? Call 0800 12."


@pytest.fixture
def ask(api, stock_shop, server, settings, run_jobs):
    settings.TIERS = ["pattern", "model"]
    stock_shop(order("#5001"))

    def ask(step, template="Order {{ order.number }} is paid. Call 0800 12 with questions.", reworded=("status.paid",)):
        content = starter.content()
        changes = {
            "policy": content.policy.model_copy(update={"reworded": list(reworded)}),
            "replies": content.replies | {"status.paid": Text(en=template, zh=template)},
        }
        publishing.publish(content.model_copy(update=changes), "tests")
        server.script = [completion(json.dumps({"text": step})) if isinstance(step, str) else step]
        chat = api.chat("mia").send(text="where is #5001", wait=False)
        run_jobs()
        return api.call(f"conversations/{chat.id}")["replies"][-1]

    return ask


def test_the_model_sees_placeholders_and_the_shopper_facts_with_receipts(ask, server):
    reply = ask(FRIENDLY)
    assert reply["text"] == "Good news: #5001 is paid. Questions? Call 0800 12."
    assert [fact["value"] for fact in reply["facts"]] == ["#5001"]
    assert "[order.number]" in server.requests[0]["messages"][-1]["content"]
    assert "5001" not in json.dumps(server.requests)


@pytest.mark.parametrize(
    "step",
    [
        "Your order is paid. Call 0800 12.",
        "[order.number] is paid. Call 0800 13.",
        f"{FRIENDLY} [order.total]",
        f"{FRIENDLY} It ships in two days.",
        f"{FRIENDLY} Expect it Friday.",
        f"{FRIENDLY} See shop.example/help",
        "[order.number] 已付款。电话 0800 12。",
        error(401),
    ],
)
def test_an_unfaithful_wording_is_dropped(ask, server, step):
    assert ask(step)["text"] == PLAIN
    assert len(server.requests) == 1


def test_it_is_off_by_default(ask, server):
    assert (ask(FRIENDLY, reworded=starter.content().policy.reworded)["text"], server.requests) == (PLAIN, [])


def test_a_reply_that_shows_part_of_a_fact_is_not_sent(ask, server):
    assert (ask(FRIENDLY, "Order {{ order.number | truncate: 3, '' }} is paid.")["text"], server.requests) == (
        "Order #50 is paid.",
        [],
    )
