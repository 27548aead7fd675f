"""Two servers and two workers on loopback, with their PostgreSQL, Redis, model and remote shop."""

import json
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress

import httpx2
import psycopg
from psycopg.rows import dict_row

from tests.support import ROOT
from tests.support.model_server import completion, serving
from tests.support.outside import Relay, is_change
from tests.support.server import Server, kill
from tests.support.services import eventually, free_port
from tests.support.shop import PRODUCTS

ORDER_SERVICE = ROOT / "examples" / "order_service" / "over_http.py"
CONNECT = """
from orders.sources.service.models import OrderService
from orders.sources.service.operations import OPERATIONS
OrderService.objects.create(pk=1, url={url!r}, enabled=True, operations=dict.fromkeys(OPERATIONS, {{}}))
"""


class Process:
    """One that is started again when it exits by itself, as a container is."""

    def __init__(self, spawn):
        self._spawn, self._lock, self._running = spawn, threading.Lock(), None

    def start(self):
        with self._lock:
            self._running = self._spawn()

    def kill(self):
        with self._lock:
            if self._running:
                kill(self._running)
            self._running = None

    def revive(self):
        with self._lock:
            if self._running and self._running.poll() is not None:
                kill(self._running)
                self._running = self._spawn()


class RemoteShop(Relay):
    """The example order service. It ignores a repeated key, which a real shop may not, so arrivals are counted."""

    def __init__(self, port):
        super().__init__(port)
        self.arrivals = []  # the order's number, for each change

    def forward(self, call):
        reply = super().forward(call)
        if is_change(call):
            self.arrivals.append(json.loads(call.body)["number"])
        return reply


class Stack:
    def __init__(self, closing, postgres, orders):
        self.postgres = postgres
        self.model = closing.enter_context(serving(completion('{"intent": "order_status"}')))
        settings = {"SHOPCLERK_MODEL": "stand-in", "OPENAI_BASE_URL": self.model.url}
        settings |= {"SHOPCLERK_DAILY_TOKENS": "1000000000", "SHOPCLERK_PRIVATE_NETWORKS": "127.0.0.1/32"}
        self.product = closing.enter_context(Server(self.postgres.url, **settings))
        self.redis = self.product.redis
        self.http = closing.enter_context(
            httpx2.Client(timeout=30, trust_env=False, limits=httpx2.Limits(max_keepalive_connections=0))
        )
        self._open_shop(closing, orders["remote"])
        self.product.load(products=PRODUCTS, own=orders["own"], copies=orders["copy"])
        self.product.python(CONNECT.format(url=self.shop.url))
        self.headers = {"Authorization": f"Bearer {self.product.key}"}
        self.statuses = Counter()

        ports = [free_port(), free_port()]
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        self.servers = [self._process("serve", "--port", port, "--workers", 1) for port in ports]
        self.workers = [self._process("worker") for _ in range(2)]
        self._counting = threading.Lock()
        self._run_processes(closing)

    def _open_shop(self, closing, orders):
        data, port = self.product.folder / "remote.json", free_port()
        data.write_text(json.dumps({"orders": orders, "products": PRODUCTS}))
        words = [sys.executable, ORDER_SERVICE, "--port", str(port), "--data", data]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        closing.callback(kill, subprocess.Popen(words, start_new_session=True, **quiet))
        self.shop, self._shop_url = RemoteShop(port), f"http://127.0.0.1:{port}"
        closing.callback(self.shop.stop)
        eventually(lambda: self._answers(f"{self._shop_url}/order"), 60)

    def _process(self, *words):
        return Process(lambda: self.product.spawn(*words))

    def _run_processes(self, closing):
        processes, closed = [*self.servers, *self.workers], threading.Event()
        closing.callback(closed.set)
        for process in processes:
            closing.callback(process.kill)
            process.start()

        def supervise():
            while not closed.wait(0.5):
                for process in processes:
                    process.revive()

        threading.Thread(target=supervise, daemon=True).start()
        for server in (0, 1):
            self.wait_until_ready(server)

    def _answers(self, url):
        with suppress(httpx2.TransportError):
            return self.http.get(url).is_success
        return False

    def wait_until_ready(self, server):
        eventually(lambda: self._answers(f"{self.urls[server]}/readyz"), 120)

    def request(self, server, path, body=None):
        """One try. None if no answer came."""
        method, url = "GET" if body is None else "POST", f"{self.urls[server]}/api/v1/{path}"
        try:
            response = self.http.request(method, url, json=body, headers=self.headers)
        except httpx2.TransportError:
            response = None
        with self._counting:
            self.statuses["none" if response is None else response.status_code] += 1
        return response

    def insist(self, server, path, body=None, *, until):
        """As a careful client: after any failure, the same request goes to the other server."""
        while time.monotonic() < until:
            response = self.request(server, path, body)
            if response is not None and response.is_success:
                return response.json()
            if response is not None and response.status_code < 500 and response.status_code != 429:
                raise Failed(f"{path} was refused: {response.text}")
            server = 1 - server
            time.sleep(0.25)
        raise Failed(f"{path} got no answer before the run's time was up")

    def database(self):
        return psycopg.connect(self.product.env["DATABASE_URL"], row_factory=dict_row)

    def rows(self, sql):
        with self.database() as database:
            return database.execute(sql).fetchall()

    def remote_order(self, number):
        return self.http.get(f"{self._shop_url}/order", params={"number": number}).json()["order"]

    def slow_model(self, seconds):
        self.model.script[0]["delay"] = seconds


class Failed(Exception):
    pass


@contextmanager
def running(postgres, orders):
    """`orders` has rows of the native format under "own", "copy" and "remote"."""
    with ExitStack() as closing:
        yield Stack(closing, postgres, orders)
