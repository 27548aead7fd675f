"""The inbox with a million turns stored, and a staff reply on its way to one of 1,000 connected widgets.

`python -m benchmarks.inbox TURNS WIDGETS` tries other sizes.
"""

import asyncio
import resource
import sys
import time
from statistics import median

import psutil

from tests.support.inbox import headers_of, open_the_desk
from tests.support.server import Server
from tests.support.shop import PRODUCTS, order
from tests.support.widget import create_widget, sign

WAITING, REQUESTS, LOADS, REPLIES = 500, 300, 20, 50
LONG_CHAT = ["where is order #1000?", "is the wool sweater in stock?"] * 20


def processor_seconds(server: Server) -> float:
    """Unlike the time on the clock, this hardly grows when the machine is busy with other things."""
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process(server.process.pid).children(recursive=True))


def report(name: str, times: list[float], processor: float) -> None:
    figures = (median(times), max(times), processor / len(times))
    print(f"{name:48}", *(f"{seconds * 1000:7.0f} ms" for seconds in figures), flush=True)


def load_pages(server: Server, session: str) -> None:
    for number in range(1, REQUESTS + 1):
        server.chat("mia").say(f"cancel order #{1000 + number}", "yes")
    waiting = server.call("requests?status=pending")["requests"]
    chat = server.chat("mia").say(*LONG_CHAT, "I want to talk to a person")
    pages = {
        f"the queue, with {WAITING} waiting": "",
        "resolved tickets": "?view=resolved",
        "a search of resolved tickets": "?view=resolved&q=12345",
        f"a conversation of {len(LONG_CHAT) + 1} turns": f"conversations/{chat.id}/",
        f"requests, with {REQUESTS} open": "requests/",
        "one request": f"requests/{waiting[0]['id']}/",
    }
    for name, path in pages.items():
        load(server, session, path)  # the first load compiles the templates
        used = processor_seconds(server)
        times = [load(server, session, path) for _ in range(LOADS)]
        report(name, times, processor_seconds(server) - used)


def load(server: Server, session: str, path: str) -> float:
    started = time.perf_counter()
    server.http.get(f"/admin/inbox/{path}", headers=headers_of(session)).raise_for_status()
    return time.perf_counter() - started


async def connect(server: Server, key: str, token: str) -> tuple[str, asyncio.StreamReader, asyncio.StreamWriter]:
    """Starts a chat, and listens to it as the widget does."""
    headers = {"Authorization": f"Shopper {token}"}
    said = server.http.post(f"/api/v1/widget/messages?widget={key}", json={"text": "hello"}, headers=headers)
    chat = said.raise_for_status().json()["conversation_id"]
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    request = f"GET /api/v1/widget/events/{chat}?widget={key} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    writer.write(f"{request}Authorization: Shopper {token}\r\n\r\n".encode())
    await asyncio.wait_for(reader.readuntil(b"data: "), 30)
    return chat, reader, writer


async def send_replies(server: Server, session: str, key: str, secret: str, count: int) -> None:
    widgets = [await connect(server, key, sign(secret, f"listener-{number}")) for number in range(count)]
    times, used = [], processor_seconds(server)
    for chat, reader, _ in widgets[:: max(count // REPLIES, 1)]:
        started, reply = time.perf_counter(), {"do": "reply", "text": "A reply from staff"}
        server.http.post(f"/admin/inbox/conversations/{chat}/act/", data=reply, headers=headers_of(session))
        await asyncio.wait_for(reader.readuntil(reply["text"].encode()), 30)
        times.append(time.perf_counter() - started)

    report(f"a staff reply, with {count} widgets connected", times, processor_seconds(server) - used)
    for _, _, writer in widgets:
        writer.close()


def main() -> None:
    turns, widgets = map(int, sys.argv[1:] or (1_000_000, 1000))
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with Server() as server:
        server.python(f"from tests.support.history import fill; fill({turns}, waiting={WAITING})")
        orders = [
            order("#1000", "shipped"),
            *(order(f"#{1000 + number}", "packing") for number in range(1, REQUESTS + 1)),
        ]
        [session], (key, secret) = open_the_desk(server, "Ana"), create_widget(server, "http://localhost")
        # With two processes, a reply often has to reach a stream that the other one holds.
        server.load(products=PRODUCTS, own=orders).start(workers=2)
        print(f"{f'{turns:,} turns stored':48} {'median':>10} {'slowest':>10} {'processor':>10}")
        load_pages(server, session)
        asyncio.run(send_replies(server, session, key, secret, widgets))


if __name__ == "__main__":
    main()
