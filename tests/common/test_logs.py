import io
import json
import logging

import pytest
from django.test import Client

from assistant.pipeline import runner
from backoffice.shop import admin
from tests.support.server import Server
from tests.support.shop import order


@pytest.fixture
def logged():
    """What the product's own handler writes."""
    console = logging.getHandlerByName("console")
    before = console.setStream(stream := io.StringIO())
    yield stream.getvalue
    console.setStream(before)


def fail_with(error):
    def fail(*arguments, **more):
        raise error

    return fail


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (KeyError("Mia Example"), None),
        (ValueError("Mia Example of 4 Harbour Road"), None),
        (OSError("550 <mia@example.com> or +1 415 555 0123 refused\nMia Example"), "550 <[email]> or [number] refused"),
    ],
)
def test_an_error_is_logged_without_the_person(api, logged, monkeypatch, error, told):
    error.__cause__ = LookupError("Mia Example")
    monkeypatch.setattr(runner, "take_turn", fail_with(error))
    chat = api.chat("mia").say("I am Mia Example")
    line = json.loads(logged())
    assert line["message"] == f"A turn failed in conversation {chat.id}"
    assert [(each["type"], each["message"]) for each in line["errors"]] == [
        (type(error).__name__, told),
        ("LookupError", None),
    ]
    assert line["errors"][0]["stack"][-1].endswith("in fail")
    assert "Mia" not in logged()


def test_a_failed_page_is_logged_by_its_route_and_id(admin_client, stock_shop, logged, monkeypatch):
    stock_shop(order("#1"))
    monkeypatch.setattr(admin.CustomerAdmin, "cards", fail_with(ValueError()))
    admin_client.raise_request_exception = False
    response = admin_client.get("/admin/orders/customer/id:mia/change/")
    line = json.loads(logged())
    assert line["request_id"] == response["X-Request-ID"] != admin_client.get("/healthz")["X-Request-ID"]
    assert line["message"] == "Internal Server Error: GET /admin/orders/customer/<path:object_id>/change/"


def test_a_failed_login_is_logged_without_name_or_address(db, logged):
    Client().post("/admin/login/", {"username": "ana", "password": "wrong"})
    assert "login failure" in logged()
    assert "ana" not in logged() and "127.0.0.1" not in logged()


def test_the_served_api_logs_the_id_that_it_answers_with():
    with Server() as server:
        server.python(
            "from django.db import connection; connection.cursor().execute('ALTER TABLE orders_order RENAME TO gone')"
        )
        response = server.start().request("GET", "orders/1001")
        lines = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
    assert response.status_code >= 500
    assert response.headers["X-Request-ID"] in [line["request_id"] for line in lines]
