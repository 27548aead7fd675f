"""The front page and the lists behind it, with a million turns stored: `python -m benchmarks.front_page [TURNS]`."""

import re
import statistics
import sys
import time

from tests.support.server import Server

TURNS = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
DAYS = 365
LOADS = 9
TARGET_MS = 300
_LIST = "/admin/insights/conversations/"
_PREPARE = f"""
import time
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client
from backoffice.insights import models, rollup
from tests.support.history import fill

conversations = fill({TURNS}, days={DAYS}, counted=True)
started = time.process_time()
rollup.roll_up()
took = time.process_time() - started
models.Progress.objects.update(counted_id=F("seen_id"))  # as it is a minute later
client = Client()
client.force_login(User.objects.create_superuser("bench"))
print(conversations, took, client.cookies["sessionid"].value)
"""


def milliseconds(server: Server, address: str) -> list[float]:
    times = []
    for _ in range(LOADS + 1):
        started = time.perf_counter()
        server.http.get(address).raise_for_status()
        times.append((time.perf_counter() - started) * 1000)
    return times[1:]  # the first compiles the templates


def main() -> None:
    with Server() as server:
        conversations, seconds, session = server.python(_PREPARE).split()
        print(f"{TURNS:,} turns in {int(conversations):,} conversations, over {DAYS} days")
        print(f"Counting them all: {float(seconds):.0f} s of CPU, {float(seconds) / TURNS * 1e6:.0f} µs a turn")
        server.start().http.headers.update({"Cookie": f"sessionid={session}", "Authorization": f"Bearer {server.key}"})
        front = server.http.get("/admin/").text.replace("&amp;", "&")
        pages = {
            f"Front page, 30 days (target {TARGET_MS} ms)": "/admin/",
            f"Front page, a year (target {TARGET_MS} ms)": "/admin/" + re.findall(r'href="(\?[^"]+)">A year', front)[0],
            "All conversations": _LIST,
            "Behind a number, 30 days": re.findall(rf'href="({_LIST}[^"]+gave_up)"', front)[0],
            "Search for a customer": f"{_LIST}?q=shopper-7",
            "Search for words": f"{_LIST}?q=Iceland",
            "/metrics": "/metrics",
        }
        for name, address in pages.items():
            times = milliseconds(server, address)
            print(f"{name:40} median {statistics.median(times):6.0f} ms, slowest {max(times):6.0f} ms")


if __name__ == "__main__":
    main()
