"""Parcel tracking, against stand-ins that answer in the vendors' documented shapes."""

import hashlib
import json
from urllib.parse import parse_qs

import pytest
from django.core.cache import cache
from django.utils import timezone

from assistant.channels.widget.kind import KIND
from assistant.pipeline import intake
from assistant.pipeline.messages import Caller, Message
from orders.access import Shopper
from orders.carriers import tracker
from orders.carriers.directory import carrier_named
from orders.carriers.models import Parcel
from tests.support import shop
from tests.support.outside import Reply

UPS, SF = "1Z77AB", "SF1400000000077"
ASK = "where is #1042?"


def trackings(*found):
    return Reply({"meta": {"code": 200}, "data": {"trackings": list(found)}})


def moving(number=UPS):
    checkpoints = [
        {"checkpoint_time": "2027-01-02T09:00:00-08:00", "location": "Reno, NV", "message": "Picked up"},
        {"checkpoint_time": "2027-01-03T06:15:00", "location": "Boise, ID", "message": "Left the depot"},
    ]
    return trackings({"tracking_number": number, "tag": "InTransit", "checkpoints": checkpoints})


def events(state, *texts, number=SF):
    data = [{"ftime": "2027-01-03 08:20:00", "context": text} for text in texts]
    return Reply({"message": "ok", "nu": number, "status": "200", "state": state, "data": data})


@pytest.fixture
def ship(stock_shop):
    def store(carrier, number):
        parcel = {"carrier": carrier, "tracking_number": number}
        stock_shop(shop.order("#1042", "shipped", customer=shop.LEO, shipments=[parcel]))

    return store


@pytest.fixture
def aftership(settings, stand_in, ship):
    server = stand_in(lambda call: moving())
    settings.AFTERSHIP_URL, settings.AFTERSHIP_KEY = server.url, "aftership-key"
    ship("UPS", UPS)
    return server


@pytest.fixture
def kuaidi100(settings, stand_in, ship):
    server = stand_in(lambda call: events("0", "已到达南京转运中心", "已揽件"))
    settings.KUAIDI100_URL, settings.KUAIDI100_CUSTOMER, settings.KUAIDI100_KEY = server.url, "SHOP", "kuaidi-key"
    ship("顺丰速运", SF)
    return server


def card_parcel():
    turn = intake.handle(Caller(KIND, "widget", Shopper("leo")), Message(ASK))
    return turn.replies[-1]["cards"][0]["parcels"][0]


def test_without_a_key_the_reply_and_the_card_link_to_the_carrier(ship, api):
    ship("UPS Ground", "1Z 7&7")
    link = "https://www.ups.com/track?tracknum=1Z%207%267"
    assert link in api.chat("leo").say(ASK).text
    assert (card_parcel()["url"], card_parcel()["event"]) == (link, None)


@pytest.mark.parametrize(
    ("name", "code"),
    [("順豐速運", "shunfeng"), ("S.F. Express", "shunfeng"), ("邮政EMS", "ems"), ("圆通速递", "yuantong")],
)
def test_a_carrier_is_known_as_shops_write_it(name, code):
    assert carrier_named(name).kuaidi100 == code


@pytest.mark.parametrize("name", ["", "Upstate Couriers", "Store pickup", "中通快运"])
def test_another_carrier_is_not_mistaken_for_one(name):
    assert carrier_named(name) is None


def test_the_latest_event_is_in_the_reply_with_its_receipt_and_on_the_card(aftership, talk):
    chat = talk("leo").say(ASK)
    line = "Latest from the carrier (Jan 3, 2027 06:15): Left the depot, Boise, ID"
    assert line in chat.text and card_parcel()["event"] == line
    [receipt] = [fact for fact in chat.answer["replies"][0]["facts"] if fact["name"] == "event.text"]
    assert (receipt["value"], receipt["source"]) == ("Left the depot", "carrier:AfterShip")
    [call] = aftership.calls
    assert (call.path, call.headers["as-api-key"]) == (f"/trackings?tracking_numbers={UPS}&slug=ups", "aftership-key")


@pytest.mark.parametrize("created", [Reply({}, 201), Reply({"meta": {"code": 4003}}, 400)])
def test_a_new_parcel_is_registered_and_has_no_event_yet(aftership, talk, created):
    aftership.answer = lambda call: created if call.method == "POST" else trackings()
    assert "ups.com" in talk("leo").say(ASK).text
    assert json.loads(aftership.calls[1].body) == {"tracking_number": UPS, "slug": "ups"}
    assert Parcel.objects.get().fault == ""


@pytest.mark.parametrize(
    "reply", [None, Reply(status=500), Reply(status=429), Reply(b"<html>"), moving("OTHER"), "hang"]
)
def test_a_carrier_that_fails_never_spoils_the_status(aftership, talk, api, reply, monkeypatch, caplog):
    monkeypatch.setattr(tracker, "SECONDS", 0.6)
    aftership.answer = aftership.hang if reply == "hang" else lambda call: reply
    text = talk("leo").say(ASK).text
    assert "has shipped" in text and "ups.com" in text and "depot" not in text
    assert api.chat("leo").say(ASK).text == text  # at once, without another wait
    assert "aftership-key" not in caplog.text


def test_the_last_event_outlasts_a_fault(aftership, talk):
    talk("leo").say(ASK)
    Parcel.objects.update(ask_after=timezone.now())
    aftership.answer = lambda call: Reply(status=401)
    assert "Left the depot" in talk("leo").say(ASK).text and len(aftership.calls) == 2


def test_kuaidi100_gets_a_signed_query_with_the_phone(kuaidi100, talk):
    assert "最新物流（2027年1月3日 08:20）：已到达南京转运中心" in talk("leo").say("订单 #1042 到哪了").text
    form = {name: value for name, [value] in parse_qs(kuaidi100.calls[0].body.decode()).items()}
    assert form["sign"] == hashlib.md5(f"{form['param']}kuaidi-keySHOP".encode()).hexdigest().upper()
    assert json.loads(form["param"]).items() >= {"com": "shunfeng", "num": SF, "phone": "13900001111"}.items()


@pytest.mark.parametrize(
    "reply",
    [
        events("3", "查无结果"),
        events("3"),
        events("3", "已签收", number="SF1"),
        *(Reply({"result": False, "returnCode": code, "message": "…"}) for code in ("500", "408", "503")),
        Reply(status=502),
    ],
)
def test_no_result_is_never_delivered_and_is_not_asked_twice_in_half_an_hour(kuaidi100, talk, reply):
    kuaidi100.answer = lambda call: reply
    text = talk("leo").say(ASK).text
    assert "has shipped" in text and "Latest" not in text and "delivered" not in text
    cache.clear()  # another process shares only the database
    talk("leo").say(ASK)
    assert len(kuaidi100.calls) == 1
    assert (Parcel.objects.get().ask_after - timezone.now()).total_seconds() > 29 * 60
