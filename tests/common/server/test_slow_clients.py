"""No client stops the others: not by stalling, by sending too much, by not reading, nor by holding connections."""

import io
import json
import random
import re
import resource
import select
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import httpx2
import psutil
import pytest
from PIL import Image

from tests.support.server import MANAGE, Server, eventually
from tests.support.shop import order
from tests.support.widget import create_widget

MB = 1024 * 1024
FORM = {"Cookie": f"csrftoken={'a' * 32}", "Content-Type": "application/x-www-form-urlencoded"}
LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js.map"


class Shop(Server):
    """With a widget, and behind a proxy on loopback, so that a test can name its clients' addresses."""

    def __init__(self, files=None, **settings):
        super().__init__(SHOPCLERK_PROXIES="127.0.0.1", **settings)
        self.files = files
        self.widget, _ = create_widget(self, "https://shop.example")

    def spawn(self, *words):
        def limit_files():
            if self.files:
                resource.setrlimit(resource.RLIMIT_NOFILE, self.files)

        with self.log.open("a") as log:
            command = [*MANAGE, *map(str, words)]
            return subprocess.Popen(
                command, env=self.env, stdout=log, stderr=log, start_new_session=True, preexec_fn=limit_files
            )

    @property
    def web_process(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        return max(children, key=lambda child: child.num_threads())

    def guest(self):
        """The headers of a guest who waits for staff, and the end of that chat's addresses."""
        query = f"?widget={self.widget}"
        visitor = self.http.post(f"/api/v1/widget/session{query}").json()["visitor"]
        headers = {"Authorization": f"Visitor {visitor}"}
        turn = self.http.post(f"/api/v1/widget/messages{query}", json={"text": "talk to a person"}, headers=headers)
        return headers, turn.json()["conversation_id"] + query

    def is_serving(self):
        pages = ("/healthz", "/readyz", "/admin/login/", f"/widget/frame/{self.widget}", "/static/widget/loader.js")
        for page in pages:
            assert httpx2.get(self.url + page, timeout=10, trust_env=False).status_code == 200, page
        return bool(self.call("messages", {"text": "hello"})["replies"])


@pytest.fixture(scope="module")
def shop():
    with Shop(SHOPCLERK_WOOCOMMERCE_WEBHOOK_SECRET="secret") as server:
        yield server.start()


@pytest.fixture(scope="module")
def small_shop():
    with Shop(files=(512, 512)) as server:
        yield server.start()


@pytest.fixture
def connect():
    """Gives a function that opens a connection and sends the start of a request."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    with ExitStack() as opened:

        def begin(server, line=None, headers=(), body=b"", length=None):
            connection = opened.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.settimeout(90)
            connection.connect(("127.0.0.1", server.port))
            if line:
                headers = dict(headers) | ({"Content-Length": length} if length else {})
                lines = [f"{line} HTTP/1.1", "Host: 127.0.0.1", *(f"{name}: {headers[name]}" for name in headers)]
                with suppress(ConnectionError):  # a refusal may come before all is sent
                    connection.sendall("\r\n".join(lines).encode() + b"\r\n\r\n" + body)
            return connection

        yield begin


def status(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status


def has_news(connection):
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return bool(poll.poll(0))


def to_the_end(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def noisy_photo(side=600):
    file = io.BytesIO()
    Image.frombytes("RGB", (side, side), random.randbytes(3 * side**2)).save(file, "PNG")
    return file.getvalue()


def large_push(number):
    return json.dumps({"orders": [order(number)]}).encode().ljust(100_000)


def stall_everywhere(shop, connect):
    guest, chat = shop.guest()
    key = {"Authorization": f"Bearer {shop.key}", "Content-Type": "application/json"}
    return [
        connect(shop, "POST /admin/login/", FORM, b"a=b", 1000),
        connect(shop, "POST /admin/login/", FORM | {"Transfer-Encoding": "chunked"}, b"3\r\na=b\r\n"),
        connect(shop, "POST /mcp", key, b"{", 1000),
        connect(shop, "POST /api/v1/messages", key, b"{", 1000),
        connect(shop, "POST /api/v1/orders", key, b"{", MB),
        connect(shop, f"POST /api/v1/widget/photos/{chat}", guest | {"X-Forwarded-For": "192.0.2.1"}, b"x", MB),
    ]


def test_stalled_bodies_stop_nobody(shop, connect):
    for _ in range(12):
        stall_everywhere(shop, connect)
        connect(shop, "POST /static/missing", FORM, b"a=b", 1000)
    assert shop.is_serving()


def test_every_wait_for_a_client_ends(shop, connect):
    stalled = stall_everywhere(shop, connect)
    silent = connect(shop)
    half_a_header = connect(shop)
    half_a_header.sendall(b"GET / HTTP/1.1\r\nHost:")
    idle = connect(shop, "GET /healthz")
    assert [status(each) for each in stalled] == [408] * len(stalled)
    for connection in (silent, half_a_header, idle):
        to_the_end(connection)


def test_a_body_that_drips_is_given_up(shop, connect):
    connection = connect(shop, "POST /admin/login/", FORM, length=60)
    for _ in range(60):
        connection.sendall(b"a")
        if select.select([connection], [], [], 1)[0]:
            break
    assert status(connection) == 408


def test_a_body_that_is_cut_short_does_nothing(shop, connect):
    pushed = json.dumps({"orders": [order("#7001")]}).encode()
    key = {"Authorization": f"Bearer {shop.key}"}
    connection = connect(shop, "POST /api/v1/orders", key, pushed, len(pushed) + 10)
    assert shop.is_serving()  # by now it has read what was sent
    connection.shutdown(socket.SHUT_WR)
    to_the_end(connection)
    assert shop.is_serving()
    assert shop.request("POST", "orders", content=pushed).json()["created"] == 1


@pytest.mark.parametrize(
    ("path", "headers", "length", "refusal"),
    [
        ("/admin/login/", FORM, 100_000, 413),
        ("/admin/orders/upload/add/", FORM, 700 * MB, 413),
        ("/admin/orders/upload/add/", {"Cookie": f"sessionid={'a' * 32}"}, MB, 413),
        ("/api/v1/messages", {}, 100_000, 413),
        ("/api/v1/orders", {}, MB, 401),
        ("/api/v1/webhooks/shopify", {}, 3 * MB, 413),
        ("/api/v1/webhooks/shopify", {"X-Shopify-Hmac-Sha256": "forged"}, MB, 403),
        ("/api/v1/webhooks/woocommerce", {}, MB, 401),
        ("/api/v1/webhooks/woocommerce", {"Transfer-Encoding": "chunked"}, None, 401),
        ("/api/v1/widget/photos/x?widget={widget}", {}, 10 * MB, 401),
        ("/api/v1/widget/photos/x?widget={widget}", {"Authorization": "Visitor forged"}, 1000, 401),
        ("/mcp", {}, 1000, 401),
    ],
)
def test_a_stranger_is_refused_before_the_body(shop, connect, path, headers, length, refusal):
    assert status(connect(shop, f"POST {path.format(widget=shop.widget)}", headers, length=length)) == refusal


def test_a_body_of_unstated_length_has_the_same_limit(shop):
    assert shop.http.post("/admin/login/", content=iter([b"a" * 50_000] * 2), headers=FORM).status_code == 413


def test_a_client_that_sends_all_before_it_reads_gets_its_refusal(shop, connect):
    connection = connect(shop, "POST /api/v1/widget/photos/x", length=12 * MB)
    connection.sendall(bytes(12 * MB))
    assert status(connection) == 413


def test_each_photo_counts_once_and_one_past_the_rate_is_refused_unread(connect):
    with Shop().start() as shop:
        guest, chat = shop.guest()
        path = f"/api/v1/widget/photos/{chat}"
        photo = noisy_photo()
        for _ in range(60):
            assert shop.http.post(path, content=photo, headers=guest).status_code == 200
        # The hour may turn once meanwhile, and the count begin again.
        eventually(lambda: shop.http.post(path, content=photo, headers=guest).status_code == 429)
        assert status(connect(shop, f"POST {path}", guest, length=MB)) == 429


def test_large_bodies_share_a_budget_in_which_the_greediest_gives_way(shop, connect):
    pushed = large_push("#7002")
    slow = connect(shop, "POST /api/v1/orders", {"Authorization": f"Bearer {shop.key}"}, pushed[:-1], len(pushed))
    before = shop.web_process.memory_info().rss
    greedy = {"X-Forwarded-For": "192.0.2.2", "X-WC-Webhook-Signature": "forged"}
    held = [connect(shop, "POST /api/v1/webhooks/woocommerce", greedy, bytes(2 * MB - 1), 2 * MB) for _ in range(200)]
    assert status(held[0]) == 503
    assert shop.web_process.memory_info().rss - before < 200 * MB
    slow.sendall(pushed[-1:])
    assert status(slow) == 200
    assert shop.is_serving()


def test_woocommerces_unsigned_ping_passes(shop):
    assert shop.http.post("/api/v1/webhooks/woocommerce", content=b"webhook_id=7").status_code == 200


def test_one_guests_finished_photos_keep_out_no_order_and_no_other_guest(shop, connect):
    def upload(address, photo, sent):
        guest, chat = shop.guest()
        headers = guest | {"X-Forwarded-For": address}
        return connect(shop, f"POST /api/v1/widget/photos/{chat}", headers, photo[:sent], len(photo))

    photo = noisy_photo(1600).ljust(8 * MB, b"\0")
    uploads = [upload("192.0.2.4", photo, -1) for _ in range(8)]
    for each in uploads:
        each.sendall(photo[-1:])
    pushed = large_push("#7003")
    push = connect(shop, "POST /api/v1/orders", {"Authorization": f"Bearer {shop.key}"}, pushed, len(pushed))
    neighbour = upload("192.0.2.5", photo, None)
    assert status(push) == 200
    assert status(neighbour) == 200
    statuses = [status(each) for each in uploads]
    assert set(statuses) == {200, 503}
    assert statuses.count(200) <= 4
    assert status(upload("192.0.2.4", photo, None)) == 200


def test_a_flood_of_logins_stops_no_page_and_no_other_login(shop, connect):
    shop.python("User.objects.create_superuser('clerk', password='secret')")

    def log_in(address, name):
        form = f"csrfmiddlewaretoken={'a' * 32}&username={name}&password=secret".encode()
        return connect(shop, "POST /admin/login/", FORM | {"X-Forwarded-For": address}, form, len(form))

    flood = [log_in("192.0.2.6", f"name{number}") for number in range(300)]
    assert status(log_in("192.0.2.7", "clerk")) == 302
    assert shop.is_serving()
    statuses = [status(each) for each in flood]
    assert set(statuses) == {200, 503}
    assert statuses.count(200) < 128  # the queue took so many, and gave up those that were late


def test_staff_send_large_files_and_forms(shop):
    shop.python("User.objects.create_superuser('owner', password='secret')")
    with httpx2.Client(base_url=shop.url, timeout=60, trust_env=False) as staff:

        def post(path, files=None, **fields):
            staff.get(path)
            return staff.post(path, data=fields | {"csrfmiddlewaretoken": staff.cookies["csrftoken"]}, files=files)

        post("/admin/login/", username="owner", password="secret")
        orders = "".join(json.dumps(order(f"#{number}")) + " " * 100_000 + "\n" for number in range(800))
        uploaded = post("/admin/orders/upload/add/", {"chosen": ("orders.jsonl", orders.encode())}, kind="orders")
        assert re.fullmatch(r"/admin/orders/upload/.+/change/", uploaded.headers["Location"])
        release = shop.manage("export_release") + "\n" + "# a remark\n" * 200_000
        assert post("/admin/releases/draft/upload/", {"file": ("release.yaml", release.encode())}).status_code == 302
        assert post("/admin/auth/group/add/", name="Packers", unused="a" * 2_000_000).status_code == 302


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a connection that is not read")
def test_clients_that_do_not_read_stop_nobody_and_are_let_go(shop, connect):
    readers = [connect(shop, f"GET {LARGE_FILE}") for _ in range(12)]
    for reader in readers:
        reader.sendall(f"GET {LARGE_FILE} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode() * 8)
    assert status(readers[0]) == 200
    eventually(lambda: all(map(has_news, readers)))
    assert shop.is_serving()
    whole = shop.http.get(LARGE_FILE)
    assert len(whole.content) == int(whole.headers["Content-Length"]) > MB
    ports = {reader.getsockname()[1] for reader in readers}

    def held():
        sockets = [each for each in shop.web_process.net_connections() if each.raddr and each.raddr.port in ports]
        return sockets + [file for file in shop.web_process.open_files() if file.path.endswith(".map")]

    assert held()
    eventually(lambda: not held(), 120)


def test_the_usual_soft_limit_of_files_is_no_limit_to_widgets(connect):
    with Shop(files=(1024, 4096)).start() as shop:
        guest, chat = shop.guest()
        for _ in range(1100):
            assert status(connect(shop, f"GET /api/v1/widget/events/{chat}", guest)) == 200
        assert shop.is_serving()


def test_under_a_low_hard_limit_streams_and_bodies_leave_files_for_the_rest(connect):
    with Shop(files=(512, 512)).start() as shop:
        guest, chat = shop.guest()
        events = f"GET /api/v1/widget/events/{chat}"
        neighbour = connect(shop, events, guest | {"X-Forwarded-For": "192.0.2.3"})
        assert status(neighbour) == 200
        streams = []
        for _ in range(600):
            streams.append(connect(shop, events, guest))
            connect(shop, "POST /admin/login/", FORM, b"a=b", 1000)
            assert streams[-1].recv(12) == b"HTTP/1.1 200"
        assert shop.is_serving()
        assert b"retry: 5000" in to_the_end(streams[0])

        said = {"text": "still there?", "conversation_id": chat.partition("?")[0]}
        shop.http.post(f"/api/v1/widget/messages?widget={shop.widget}", json=said, headers=guest)
        heard = b""
        while b"still there?" not in heard:
            heard += (part := neighbour.recv(65536))
            assert part


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost:", b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"])
def test_idle_connections_give_way_when_files_run_short(small_shop, connect, sent):
    guest, chat = small_shop.guest()
    photo = noisy_photo()
    upload = connect(small_shop, f"POST /api/v1/widget/photos/{chat}", guest, photo[:-1], len(photo))
    for _ in range(600):
        connect(small_shop).sendall(sent)
    assert status(connect(small_shop, "GET /healthz")) == 200
    eventually(lambda: small_shop.web_process.num_fds() < 500)
    upload.sendall(photo[-1:])
    assert status(upload) == 200  # had the idle ones stayed until their own deadline, this would be past its
