import pytest

from orders.sources.storing import store_products
from orders.types import Product
from tests.support.shop import BY_SKU, ago, order, tracking


@pytest.mark.parametrize(
    ("script", "number"),
    [
        ("where is #1003?", "#1003"),
        ("1003", "#1003"),
        ("where is my kettle?", "#1003"),
        ("track order1003", "#1003"),
        ("where's my stuff | the kettle that shipped", "#1003"),
        ("where is my order | the third one", "#1003"),
        ("where is 1003, not 1004", "#1003"),
        (f"where is {tracking('#1003')}", "#1003"),
        ("has the coper kettle from 4 days ago shipped", "#1003"),
        ("订单so2002到哪了", "SO2002"),
        ("訂單ＳＯ２００２到哪裡了", "SO2002"),
        ("查一下订单 SO\u200b2002", "SO2002"),
        ("查订单 SO 2002", "SO2002"),
    ],
)
def test_an_order_is_found_however_it_is_named(talk, script, number):
    chat = talk(script)
    assert chat.state == "idle"
    assert tracking(number) in chat.text


@pytest.mark.parametrize(
    "number", ["000123", "2501121234567890123", "250112-123456789", "WEB/27/0042", "#QWERTY", "#7"]
)
def test_an_order_number_may_have_any_shape(api, stock_shop, number):
    stock_shop(order(number, "shipped"), order("#123"), order("#70"))
    assert tracking(number) in api.chat("mia").say(f"where is order {number}").text


def test_every_fact_has_a_receipt(mia):
    [reply] = mia.say("where is 1003").answer["replies"]
    receipts = {fact["name"]: (fact["value"], fact["source"]) for fact in reply["facts"]}
    assert receipts["shipment.tracking_number"] == (tracking("#1003"), "order:#1003")
    assert all(fact["value"] in reply["text"] for fact in reply["facts"])


def test_two_orders_in_one_question_get_two_answers(mia):
    assert len(mia.say("has order #1003 shipped and what about #1001").answer["replies"]) == 2


def test_a_split_order_is_told_parcel_by_parcel(api, stock_shop):
    parcels = [{"carrier": "DHL", "tracking_number": "AB12345", "skus": ["SCARF-1"]}]
    stock_shop(order("#9", "partly_shipped", ["SCARF-1", "KETTLE-1"], shipments=parcels))
    text = api.chat("mia").say("where is my order").text
    assert "Linen Scarf (green): sent with DHL, tracking number AB12345" in text
    assert "Still to come: Copper Kettle" in text


@pytest.mark.parametrize(
    ("details", "source", "expected"),
    [
        ({}, "own", "I'm sorry"),
        ({"ships_by": ago(-5)}, "own", "It is due to ship by"),
        ({"as_of": ago(2)}, "copy", "It may have moved on"),
    ],
)
def test_an_apology_for_delay_needs_a_fresh_record_and_no_promise(api, stock_shop, details, source, expected):
    stock_shop(order("#9", placed=6, **details), source=source)
    text = api.chat("mia").say("where is my order").text
    assert expected in text
    assert ("sorry" in text) == (expected == "I'm sorry")


def test_money_and_days_are_written_for_the_shopper(api, stock_shop, settings):
    stock_shop(order("#9", "unpaid", ["MAOYI-1"]), order("#8", "delivered", delivered_at="2026-03-04T12:00:00Z"))
    assert "¥299.00" in api.chat("mia").say("订单#9到哪了").text
    assert "CN¥299.00" in api.chat("mia").say("where is #9").text
    assert "2026年3月4日" in api.chat("mia").say("订单#8到哪了").text
    assert "Mar 4, 2026" in api.chat("mia").say("where is #8").text


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("is the wool sweater in stock", "in stock in S, M, L. Sold out: XL."),
        (
            "is the wool sweater in stock | what about XL",
            "Wool Sweater (XL) is out of stock, and I have no restock date",
        ),
        ("is the wool sweater in stock | how much is it", "Wool Sweater costs $80.00."),
        ("is the wool sweater in stock | are bicycles in stock", "Which product"),
        ("is the beeswax candel in stock", "Beeswax Candle is out of stock"),
        ("is it in stock | bicycle", "I can't find that in our catalogue"),
        ("what did I pay for 1002", "$105.00"),
        ("羊毛衫有L码吗", "羊毛衫 (L)有货"),
        ("茶壶有青色的吗", "紫砂茶壶 (青色)有货"),
        ("what's your return policy", "within 30 days"),
        ("do you ship to canada", "I don't have the shop's answer"),
    ],
)
def test_products_and_questions(talk, script, expected):
    assert expected in talk(script).text


def test_old_stock_figures_are_not_asserted(mia):
    store_products(
        [Product(**BY_SKU["KETTLE-1"] | {"sku": "OLD", "product": "old", "name": "Iron Pan", "as_of": ago(3)})]
    )
    assert "too old to rely on" in mia.say("is the iron pan in stock").text
    assert mia.labels == ["Talk to a person"]


def test_two_misses_offer_a_person_and_a_yes_takes_the_offer(mia):
    assert mia.say("asdf qwer").state == "intent"
    assert "Talk to a person" in mia.say("zxcv poiu").labels
    assert mia.say("yes").state == "human"
