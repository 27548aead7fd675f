"""Reading orders from the example services, over HTTP and over MCP."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from assistant.conversations.models import StoredTurn
from assistant.tickets.models import Ticket
from common.cache import recent
from common.outside import network
from orders import queries
from orders.sources.service import refreshing
from orders.sources.service.models import OrderService
from tests.support import shop
from tests.support.order_service import TOKEN, Buyer
from tests.support.outside import Reply

CANNOT_REACH = "can't reach the shop's order system"


@pytest.fixture
def a_minute_later(monkeypatch):
    return lambda: monkeypatch.setattr(refreshing, "FRESH_FOR", timedelta(0))


def test_a_status_is_read_once_a_minute_and_says_as_of_when(service, buyer, api, talk, a_minute_later):
    question = f"where is order {buyer.paid.lstrip('#')}?"
    held = api.chat(buyer.id).say(question)
    assert (held.state, held.text, service.calls) == ("working", "One moment, I'm checking.", [])
    assert "hasn't shipped yet" in (text := talk(buyer.id).say(question).text) and "as of" in text
    first, asked = queries.order(buyer.paid), len(service.calls)
    assert first.source == "remote"

    assert "hasn't shipped yet" in api.chat(buyer.id).say(question).text
    assert len(service.calls) == asked

    a_minute_later()
    talk(buyer.id).say(question)
    assert queries.order(buyer.paid).as_of > first.as_of
    assert queries.order(buyer.paid).version == first.version
    service.rewrite("paid", "packing")
    assert "being packed" in talk(buyer.id).say(question).text


def test_a_customer_chooses_among_the_orders_that_the_service_lists(service, buyer, talk):
    chat = talk(buyer.id).say("where is my order?")
    assert [label.split()[0] for label in chat.labels[:2]] == [buyer.paid, buyer.delivered]
    assert "was delivered" in chat.press(buyer.delivered).text


def test_a_guest_proves_an_order_and_nobody_sees_anothers(service, buyer, talk):
    assert "Wool Sweater" in talk().say(f"where is {buyer.paid}?", buyer.email).text
    wrong = talk().say(f"where is {buyer.paid}?", "someone@example.com").text
    assert wrong.replace(buyer.paid, "#9999") == talk().say("where is #9999?", "someone@example.com").text
    assert "Wool Sweater" not in talk("someone-else").say(f"where is {buyer.paid}?").text


def test_other_peoples_orders_in_a_list_are_neither_shown_nor_kept(service, buyer, talk):
    service.rewrite(buyer.id, "someone-else")
    assert buyer.paid not in str(talk(buyer.id).say("where is my order?").answer)
    assert queries.order(buyer.paid) is None


def test_stock_is_read_from_the_service(service, stock_shop, talk):
    assert queries.products(["KETTLE-1"])["KETTLE-1"].stock == 3
    before = timezone.now()
    assert "Copper Kettle" in talk().say("is the copper kettle in stock?").text
    assert queries.products(["KETTLE-1"])["KETTLE-1"].as_of > before


@pytest.mark.parametrize("fault", ["down", "slow", "error", "page", "another order", "unknown status"])
def test_a_service_that_fails_gets_an_apology_and_a_person(service, buyer, talk, fault, monkeypatch, caplog):
    monkeypatch.setattr(network, "TIMEOUT", 0.2 if fault == "slow" else 5)
    {
        "down": service.stop,
        "slow": lambda: setattr(service, "answer", service.hang),
        "error": lambda: setattr(service, "answer", lambda call: Reply(call.headers, 503)),
        "page": lambda: setattr(service, "answer", lambda call: Reply(b"<html>", 200, {"Content-Type": "text/html"})),
        "another order": lambda: service.rewrite(buyer.paid, Buyer(0).delivered),
        "unknown status": lambda: service.rewrite("paid", "teleported"),
    }[fault]()
    chat = talk(buyer.id).say(f"where is {buyer.paid}?")
    assert CANNOT_REACH in chat.text
    assert queries.orders_numbered([buyer.paid, Buyer(0).delivered]) == []
    assert chat.press("person").state == "human" and Ticket.objects.count() == 1
    assert "order service failed" in caplog.text
    assert TOKEN not in caplog.text + str(list(StoredTurn.objects.values()))


def test_a_passing_fault_is_tried_again(service, buyer, talk):
    faults = [Reply(status=503), Reply(status=429)]
    service.answer = lambda call: faults.pop() if faults else service.forward(call)
    assert "Wool Sweater" in talk(buyer.id).say(f"where is {buyer.paid}?").text


def test_the_breaker_answers_at_once_and_spares_the_service(service, buyer, api, talk):
    service.answer = lambda call: Reply(status=401)
    for _ in range(network.FAILURES_TO_OPEN):
        talk(buyer.id).say(f"where is {buyer.paid}?")
    asked = len(service.calls)
    assert CANNOT_REACH in api.chat(buyer.id).say(f"where is {buyer.paid}?").text
    assert len(service.calls) == asked


@pytest.mark.parametrize("protocol", ["http"])
class TestWhateverTheProtocol:
    def test_an_order_that_the_service_has_dropped_is_not_shown(self, service, buyer, talk, a_minute_later):
        talk(buyer.id).say(f"where is {buyer.paid}?")
        a_minute_later()
        service.answer = lambda call: Reply({"order": None, "orders": []})
        assert "Wool Sweater" not in talk(buyer.id).say(f"where is {buyer.paid}?").text

    def test_one_bad_order_does_not_shut_out_the_others(self, service, buyer, talk):
        service.rewrite("paid", "teleported")
        for _ in range(network.FAILURES_TO_OPEN):
            assert CANNOT_REACH in talk(buyer.id).say(f"where is {buyer.paid}?").text
        assert "was delivered" in talk(buyer.id).say(f"where is {buyer.delivered}?").text

    def test_an_own_order_is_never_replaced(self, service, buyer, stock_shop, talk):
        stock_shop(shop.order(buyer.paid, "on_hold", customer={"id": buyer.id}))
        talk(buyer.id).say("where is my order?")
        assert "on hold" in talk(buyer.id).say(f"where is {buyer.paid}?").text
        assert queries.order(buyer.paid).source == "own"

    def test_a_copy_that_the_service_does_not_know_is_still_shown(self, service, stock_shop, talk):
        stock_shop(shop.order("#12"), source="copy")
        assert "Linen Scarf" in talk("mia").say("where is order #12?").text

    def test_the_token_goes_only_to_the_host_that_the_environment_names(self, service, buyer, talk):
        talk(buyer.id).say(f"where is {buyer.paid}?")
        assert service.calls[-1].headers["authorization"] == f"Bearer {TOKEN}"
        OrderService.objects.update(url=service.url.replace("127.0.0.1", "localhost"))
        recent.forget_all()
        assert CANNOT_REACH in talk(buyer.id).say(f"where is {buyer.delivered}?").text
        assert "authorization" not in service.calls[-1].headers


def test_without_a_service_or_a_key_a_turn_reads_none_of_their_tables(api, stock_shop, monkeypatch):
    monkeypatch.setattr(recent, "SECONDS", 3600)
    stock_shop(shop.order("#1042", "shipped"))
    api.chat("mia").say("where is #1042?")
    with CaptureQueriesContext(connection) as queries:
        assert "has shipped" in api.chat("mia").say("where is #1042?").text
    assert [query for query in queries if "connect_" in query["sql"]] == []
