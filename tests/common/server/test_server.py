"""What only the real server shows: its bridge, parallel requests, and being killed."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
import pytest

from tests.support.server import Server, eventually
from tests.support.shop import PRODUCTS, order


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running.load(products=PRODUCTS, own=[order(f"#{number}") for number in range(1001, 1005)]).start(
            workers=2
        )


def requests_on(server, number):
    return server.call(f"orders/%23{number}")["requests"]


def test_a_large_body_is_refused_and_pages_are_served(server):
    response = server.request("POST", "messages", json={"text": "a" * 70_000})
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")
    assert "/api/v1/messages" in server.http.get("/api/schema").json()["paths"]
    assert "cdn" not in server.http.get("/api/docs").text
    assert server.http.get("/static/admin-pages/base.css").is_success


def test_parallel_yeses_in_parallel_conversations_act_once(server):
    chats = [server.chat("mia").say("cancel #1001") for _ in range(4)]
    bodies = [{"text": "yes", "customer_id": "mia", "conversation_id": chat.id} for chat in chats * 4]
    with ThreadPoolExecutor(len(bodies)) as pool:
        answers = list(pool.map(lambda body: server.call("messages", body), bodies))
    assert sum("Done." in str(answer["replies"]) for answer in answers) == 1
    assert len(requests_on(server, 1001)) == 1


def test_killed_between_the_yes_and_the_reply_it_makes_one_change_and_the_shopper_hears(server):
    chat = server.chat("mia").say("cancel #1002")
    yes = {"text": "yes", "customer_id": "mia", "conversation_id": chat.id, "message_id": "the yes"}
    reply_is_lost = threading.Event()

    def send_and_never_read():
        headers = {"Authorization": f"Bearer {server.key}"}
        with suppress(httpx2.TransportError), server.http.stream("POST", "/api/v1/messages", json=yes, headers=headers):
            reply_is_lost.wait(30)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(send_and_never_read)
        eventually(lambda: requests_on(server, 1002))
        server.kill()
        reply_is_lost.set()
    server.start()

    assert "is cancelled" in server.call(f"conversations/{chat.id}")["replies"][-1]["text"]
    assert "is cancelled" in server.call("messages", yes)["replies"][0]["text"]
    assert len(requests_on(server, 1002)) == 1


def test_a_proposal_survives_a_restart(server):
    chat = server.chat("mia").say("cancel #1003")
    server.kill()
    server.start()
    assert "is cancelled" in chat.say("yes").text


@pytest.mark.parametrize("path", ["nothing", "nothing/messages", "messages/", "%0A", "%FF"])
def test_an_unknown_address_gets_the_apis_own_error(server, path):
    response = server.request("POST", path, json={})
    assert (response.status_code, response.json()["error"]["code"]) == (404, "not_found")
