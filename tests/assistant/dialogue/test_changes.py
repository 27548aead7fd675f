from decimal import Decimal

import pytest
from django.core import mail

from assistant.tickets.models import Ticket
from orders import queries
from orders.models import Product, Request
from tests.support.shop import ADDRESS, MIA, ago, order
from workflows.models import Live


def made():
    """Each request as "order kind status items amount"."""
    lines = []
    for row in Request.objects.order_by("created_at"):
        request = row.data
        items = [f"{line.quantity}x{line.sku}" + (f">{line.new_sku}" if line.new_sku else "") for line in request.items]
        lines.append(
            " ".join(
                [row.order.number, request.kind, request.status, *items, str(request.amount and float(request.amount))]
            )
        )
    return [line.removesuffix(" 0").removesuffix(" 0.00") for line in lines]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("cancel 1001 | yes, cancel it", ["#1001 cancel approved 25.0"]),
        ("cancel 1001 and 1002 | yes | no", ["#1001 cancel approved 25.0"]),
        ("cancel my order | 2 | sorry, I meant the other one | yes", ["#1001 cancel approved 25.0"]),
        ("I got 1003 already but please cancel 1001 | yes", ["#1001 cancel approved 25.0"]),
        ("cancel 1001 | yes and cancel 1002 too | no | yes", ["#1001 cancel approved 25.0"]),
        ("I want to return 1001 | yes | yes", ["#1001 cancel approved 25.0"]),
        ("return both scarves from 1004 | ugly | yes", ["#1004 return approved 2xSCARF-1 50.0"]),
        ("return both scarves from 1004 | ugly | just one | yes", ["#1004 return approved 1xSCARF-1 25.0"]),
        ("return 1004 | the sweter and 2 scarfs | itchy | yes", ["#1004 return approved 1xSWEATER-2 2xSCARF-1 130.0"]),
        (
            "return everything in 1004 except the scarves because I changed my mind | yes",
            ["#1004 return approved 1xSWEATER-2 1xCANDLE-1 92.5"],
        ),
        ("return the sweater from 1004 | it arrived torn | yes", ["#1004 return pending 1xSWEATER-2 80.0"]),
        ("I want a refund for 1005, the kettle leaks | yes", ["#1005 return pending 1xKETTLE-1 240.0"]),
        (
            "Could I return the sweater and the candle from order #1004? | ugly | yes",
            ["#1004 return approved 1xSWEATER-2 1xCANDLE-1 92.5"],
        ),
        (
            "return 1004 | everything but the scarves | ugly | yes",
            ["#1004 return approved 1xSWEATER-2 1xCANDLE-1 92.5"],
        ),
        ("exchange the sweater in 1004, L instead of M | yes", ["#1004 exchange approved 1xSWEATER-2>SWEATER-3"]),
        ("cancel 1001 | will I get a full refund? | go for it", ["#1001 cancel approved 25.0"]),
        ("茶壶收到就是破的 | 没错，就是这个", ["SO2003 problem pending 1xCHAHU-1"]),
        ("return 1003 | too big | yes", ["#1003 return pending 1xKETTLE-1 240.0"]),
        (
            "the sweater is too small, can I exchange it for a size up | yes",
            ["#1004 exchange approved 1xSWEATER-2>SWEATER-3"],
        ),
        (
            "exchange the sweater in 1004 | XL | large | no, small | yes",
            ["#1004 exchange approved 1xSWEATER-2>SWEATER-1"],
        ),
        (
            "return the sweater from 1004 | exchange it instead | L | yes",
            ["#1004 exchange approved 1xSWEATER-2>SWEATER-3"],
        ),
        ("exchange the scarf from 1004 for yellow | both | yes", ["#1004 exchange approved 2xSCARF-1>SCARF-2"]),
        (
            "change the sweater in 1002 to L and the scarf to green | yes",
            ["#1002 change_order done 1xSWEATER-2>SWEATER-3 1xSCARF-2>SCARF-1"],
        ),
        (
            "1003 says delivered but I never got it | yes | 1003 says delivered but I never got it | yes",
            ["#1003 problem pending"],
        ),
        ("one scarf is missing from 1004 | yes", ["#1004 problem pending 1xSCARF-1"]),
        (
            "return the candle from 1004 | smell | yes | cancel my return | yes",
            ["#1004 return withdrawn 1xCANDLE-1 12.5"],
        ),
        ("cancel 1002 | will the scarf be refunded too? | yes", ["#1002 cancel approved 105.0"]),
        (
            "return the sweater and a scarf from 1004, too big | don't return the scarf | yes",
            ["#1004 return approved 1xSWEATER-2 80.0"],
        ),
        ("return 1003 | too big | don't return the kettle | yes", []),
        ("return the candle from 1004 | ok | yes", []),
        ("SO2003的茶壶我要退货 | 不喜欢 | 茶壶不退了，退羊毛衫 | 确认", ["SO2003 return pending 1xMAOYI-1 299.0"]),
        ("exchange the sweater in 1004 for L | not L, S | yes", ["#1004 exchange approved 1xSWEATER-2>SWEATER-1"]),
        ("exchange the sweater in 1004, anything but L | yes", []),
        ("cancel 1001 | what is your warranty policy? | yes", []),
        ("cancel 1001 | what is your warranty policy? | yes | yes", ["#1001 cancel approved 25.0"]),
        ("cancel 1001 | what is your warranty policy? | yes, cancel it", ["#1001 cancel approved 25.0"]),
        ("cancel 1001 | hmm | hmm | yes", ["#1001 cancel approved 25.0"]),
        ("取消订单 | 嗯嗯好的", ["SO2001 cancel approved 168.0"]),
        ("我要退货 | SO2003 | 茶壶退一个 | 不想要了 | 可以", ["SO2003 return approved 1xCHAHU-1 168.0"]),
        ("SO2003的茶壶两个都退 | 不喜欢 | 确认", ["SO2003 return pending 2xCHAHU-1 336.0"]),
        ("SO2003的羊毛衫小了，想换大一码 | 好", ["SO2003 exchange approved 1xMAOYI-1>MAOYI-2"]),
        ("SO2001换成青色的 | 对的", ["SO2001 change_order done 1xCHAHU-1>CHAHU-2"]),
    ],
)
def test_a_confirmed_change_is_exactly_what_was_asked(talk, script, expected):
    talk(script)
    assert made() == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("change the phone number on 1001 to +1 415 555 0188", {"phone": "+1 415 555 0188"}),
        ("please change the recipient on order 1001 to Jo Smith", {"name": "Jo Smith"}),
        ("I need to change the name on my order | 1001 | Sam Lee", {"name": "Sam Lee"}),
        (
            "I moved, can you send 1001 to 77 Oak Ave, Denver CO 80203 please",
            {"address": "77 Oak Ave, Denver CO 80203"},
        ),
        (
            "change address on #1001 to 1002 Pine Street, Boise, ID 83702 | sorry 1020 Pine Street, Boise, ID 83702",
            {"address": "1020 Pine Street, Boise, ID 83702"},
        ),
        (
            "change address for 1001 | 12315 Cancel Road, Lawyer, VA 22181",
            {"address": "12315 Cancel Road, Lawyer, VA 22181"},
        ),
        ("change address for 1001 | 1 Phone Street, Waco, TX 76701", {"address": "1 Phone Street, Waco, TX 76701"}),
        ("change the name on 1001 | I don't know | hello | Sam Lee", {"name": "Sam Lee"}),
        (
            "change the address on 1001 to 5 Oak Street, Denver CO 80203 and cancel 1002",
            {"address": "5 Oak Street, Denver CO 80203"},
        ),
        ("SO2001地址改成北京市朝阳区建国路88号，顺便查下SO2002到哪了", {"address": "北京市朝阳区建国路88号"}),
        ("send 1001 to 5 Oak Street, Denver CO 80203, I moved last week", {"address": "5 Oak Street, Denver CO 80203"}),
        ("SO2001地址改成北京市朝阳区建国路88号，因为搬家了", {"address": "北京市朝阳区建国路88号"}),
        ("SO2001收件人改成王五，电话改成13700001234", {"name": "王五", "phone": "13700001234"}),
        (
            "SO2001改地址 | 李四 13700001234 北京市朝阳区建国路88号301",
            {"name": "李四", "phone": "13700001234", "address": "北京市朝阳区建国路88号301"},
        ),
    ],
)
def test_recipient_phone_and_address_change_separately(talk, script, expected):
    number = "#1001" if script.isascii() else "SO2001"
    before = queries.order(number).ship_to.model_dump()
    chat = talk(script)
    assert all(f"{before[part]} → {value}" in chat.text for part, value in expected.items())
    chat.say("yes")
    assert queries.order(number).ship_to.model_dump() == before | expected


@pytest.mark.parametrize(
    "fragment",
    [
        "it's flat 5, not 3",
        "apartment 4B",
        "same street but number 14",
        "12 Elm Street",
        "Austin TX 73301",
        "Denver, CO 80202",
        "5 Rue de Rivoli",
        "5号楼302",
        "朝阳区",
    ],
)
def test_a_fragment_never_becomes_the_address(mia, fragment):
    assert mia.say("change the address for 1001", fragment).state == "address"
    mia.say("yes")
    assert queries.order("#1001").ship_to.address == ADDRESS


@pytest.mark.parametrize(
    "text",
    [
        "cancel just the scarf from 1002",
        "cancel the sweater from my order",
        "I want a price adjustment on 1002",
        "change the payment method on 1002 to paypal",
    ],
)
def test_what_no_flow_can_do_becomes_a_ticket(mia, text):
    assert mia.say(text).state == "human"
    assert list(Ticket.objects.values_list("order", "asked")) == [("#1002", text)]
    assert made() == []


def test_items_of_one_name_are_told_apart_by_any_option(api, stock_shop):
    radios = [
        {"sku": f"R-{value}", "name": "Radio", "options": {"waterproof": value}, "price": "10"}
        for value in ("yes", "no")
    ]
    stock_shop(order("#9", "delivered", items=radios, total="20"))
    api.chat("mia").say("return the radio (no)", "too loud", "yes")
    assert made() == ["#9 return approved 1xR-no 10.0"]


def test_quoting_the_wrong_address_asks_for_the_right_one(mia):
    assert mia.say(f"wrong address on 1001: {ADDRESS}").state == "address"


def test_a_reason_is_kept_in_the_shoppers_words(mia):
    mia.say("return the sweater from 1004", "I had to CANCEL my ski trip", "yes")
    assert queries.order("#1004").requests[0].reason == "I had to CANCEL my ski trip"


@pytest.mark.parametrize(
    ("details", "amount"),
    [
        ({"discount": "21.00", "total": "84.00"}, "64.00"),
        ({"discount": "21.00", "shipping": "5.00", "tax": "8.40", "total": "97.40"}, "64.00"),
        ({"total": "90.00"}, None),
        ({"refunds": [{"amount": "60.00", "at": ago(1)}]}, None),
    ],
)
def test_a_line_is_refunded_at_what_was_paid_or_staff_settle_it(api, stock_shop, details, amount):
    stock_shop(order("#9", "delivered", ["SWEATER-1", "SCARF-1"], **details))
    api.chat("mia").say("return the sweater, it's too big", "yes")
    [request] = queries.order("#9").requests
    assert (request.amount, request.status) == ((Decimal(amount), "approved") if amount else (None, "pending"))


def test_what_the_shop_refunded_is_not_returned_again(api, stock_shop):
    stock_shop(order("#9", "delivered", ["SWEATER-1", "SCARF-1"], refunds=[{"amount": "25.00", "skus": ["SCARF-1"]}]))
    assert "already covered" in api.chat("mia").say("return the scarf from #9").text


def test_cancelling_an_unpaid_order_promises_no_money(api, stock_shop):
    stock_shop(order("#9", "unpaid"))
    chat = api.chat("mia")
    assert "$" not in chat.say("cancel my order").text + chat.say("yes").text
    assert queries.order("#9").status == "cancelled"


def test_stock_is_checked_again_at_the_yes(mia):
    mia.say("exchange the sweater in 1004 for L")
    Product.objects.filter(sku="SWEATER-3").update(stock=0)
    assert "sold out" in mia.say("yes").text
    assert made() == []


def test_an_exchange_reserves_stock_until_it_is_withdrawn(mia):
    mia.say("exchange the sweater in 1004 for L", "yes")
    assert Product.objects.get(sku="SWEATER-3").stock == 8
    mia.say("withdraw my request", "yes")
    assert Product.objects.get(sku="SWEATER-3").stock == 9


def test_a_return_takes_a_tracking_number_and_shows_in_every_status(mia):
    mia.say("return the candle from 1004", "smell", "yes", "I sent it back, tracking 1Z999AA10123456784", "yes")
    [request] = queries.order("#1004").requests
    assert request.tracking_number == "1Z999AA10123456784"
    assert request.reference in mia.say("where is 1004").text


def test_refunded_is_said_only_of_a_refund_on_record(mia, shop):
    mia.say("return the candle from 1004", "smell", "yes")
    assert "I see no refund on record" in mia.say("where is my refund").text
    skus = ["SWEATER-2", "SCARF-1", "SCARF-1", "CANDLE-1"]
    shop(order("#1004", "delivered", skus, refunds=[{"amount": "12.50", "at": ago(0), "skus": ["CANDLE-1"]}]))
    assert "The shop refunded $12.50" in mia.say("where is my refund").text


def test_a_copy_is_never_changed_and_an_old_one_refuses_nothing(api, stock_shop):
    stock_shop(order("#8"), order("#9", "shipped", as_of=ago(2)), source="copy")
    assert "hasn't changed yet" in api.chat("mia").say("cancel #8", "yes").text
    assert (queries.order("#8").status, made()) == ("paid", ["#8 cancel pending 25.0"])
    assert "too old for me to decide" in api.chat("mia").say("cancel #9").text


def test_the_orders_own_email_is_told_of_a_change(mia, settings, run_jobs):
    settings.MAIL_CONFIGURED = True
    mia.say("change the address for 1001", "1 New Street, Salem, OR 97301", "yes")
    run_jobs()
    [message] = mail.outbox
    assert message.to == [MIA["email"]]
    assert "1 New Street, Salem, OR 97301" in message.body


@pytest.mark.parametrize(
    ("brake", "state", "expected"),
    [
        ({"mode": "staff_approve"}, "idle", ["#1001 cancel pending 25.0"]),
        ({"mode": "answers_only"}, "human", []),
        ({"flows_off": ["cancel_order"]}, "human", []),
        ({"mode": "off"}, "human", []),
    ],
)
def test_the_brake_holds(mia, brake, state, expected):
    Live.objects.update(**brake)
    assert mia.say("cancel 1001", "yes").state == state
    assert made() == expected
