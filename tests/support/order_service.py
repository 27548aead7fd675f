import http.client
import json
import os
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_network

import pytest

from common.cache import recent
from common.outside import network
from orders.sources.service import sending
from orders.sources.service.models import OrderService
from orders.sources.service.operations import OPERATIONS
from tests.support import ROOT, shop
from tests.support.chat import Chat
from tests.support.outside import Relay, StandIn
from tests.support.server import eventually, free_port

EXAMPLES = ROOT / "examples" / "order_service"
TOKEN = "token-of-the-tests"
_CHANGE = {"order_number": "number", "idempotency_key": "id"}
_ITEMS = {"tool": "change_items", "arguments": _CHANGE | {"kind": "kind", "items": "items"}}
MAPPING = {
    "order": {"tool": "get_order", "arguments": {"order_number": "number"}},
    "orders": {"tool": "list_orders", "arguments": {name: name for name in OPERATIONS["orders"].values}},
    "products": {"tool": "get_products", "arguments": {"skus": "skus"}},
    "cancel": {"tool": "cancel_order", "arguments": _CHANGE},
    "change_address": {"tool": "set_delivery_address", "arguments": _CHANGE | {"ship_to": "ship_to"}},
    **dict.fromkeys(("change_order", "return", "exchange"), _ITEMS),
}
CUSTOMERS = 90  # each test takes a new one, since the example services outlive it


class Buyer:
    """Has one order that is paid and one that is delivered."""

    def __init__(self, index):
        self.id, self.email = f"buyer-{index}", f"buyer{index}@example.com"
        self.paid, self.delivered = f"#{7000 + index}", f"#{8000 + index}"

    def orders(self):
        customer = {"id": self.id, "name": "Mia Example", "email": self.email}
        return [
            shop.order(self.paid, "paid", ["SWEATER-1"], customer=customer),
            shop.order(self.delivered, "delivered", ["SCARF-1"], customer=customer),
        ]


@pytest.fixture(autouse=True)
def loopback_and_short_pauses(settings, monkeypatch):
    settings.PRIVATE_NETWORKS = [ip_network("127.0.0.1/32")]
    settings.ORDER_SERVICE_TOKEN, settings.ORDER_SERVICE_HOST = TOKEN, "127.0.0.1"
    monkeypatch.setattr(network, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(sending, "LOOKS", (0, 0))


@pytest.fixture
def stand_in():
    started = []

    def start(*arguments, kind=StandIn, **options):
        started.append(kind(*arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()


def _answers(port):
    with suppress(OSError):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.connect()
        connection.close()
        return True
    return False


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """The ports of the two example services, each in a process of its own."""
    data = tmp_path_factory.mktemp("order-service") / "shop.json"
    orders = [order for index in range(CUSTOMERS) for order in Buyer(index).orders()]
    data.write_text(json.dumps({"orders": orders, "products": shop.PRODUCTS}))
    ports, processes = {"http": free_port(), "mcp": free_port()}, []
    try:
        for protocol, port in ports.items():
            command = [sys.executable, EXAMPLES / f"over_{protocol}.py", "--port", str(port), "--data", data]
            environment = os.environ | {"ORDER_SERVICE_TOKEN": TOKEN}
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            processes.append(subprocess.Popen(command, env=environment, **quiet))
        eventually(lambda: all(map(_answers, ports.values())), 90)
        yield ports
    finally:
        for process in processes:
            process.kill()
            process.wait()


_buyers = iter(range(CUSTOMERS))


@pytest.fixture
def buyer():
    return Buyer(next(_buyers))


@pytest.fixture(params=["http", "mcp"])
def protocol(request):
    return request.param


@pytest.fixture
def relay(protocol, examples, stand_in):
    server = stand_in(examples[protocol], kind=Relay)
    operations = MAPPING if protocol == "mcp" else {name: {} for name in OPERATIONS}
    url = server.url + ("/mcp" if protocol == "mcp" else "")
    server.settings = {"pk": 1, "protocol": protocol, "url": url, "operations": operations, "enabled": True}
    return server


@pytest.fixture
def service(db, relay):
    """The example service, in use, behind a relay."""
    OrderService.objects.create(**relay.settings)
    recent.forget_all()
    return relay


@pytest.fixture
def talk(api, run_jobs):
    """Starts a chat whose every message is followed by the worker's part, as a caller who waits would see it."""

    def post(path, body):
        answer = api.call(path, body)
        if answer["state"] != "working":
            return answer
        run_jobs()
        return api.call(f"conversations/{answer['conversation_id']}?after={answer['replies'][-1]['id']}")

    return lambda customer=None: Chat(post, customer)
