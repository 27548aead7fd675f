"""Import 100,000 orders in each format, while a shopper chats with the running server.

`python -m benchmarks.imports ORDERS [FORMAT…]` tries another size, or only the formats whose names start so.
"""

import subprocess
import sys
import time
from contextlib import suppress
from statistics import median

import psutil

from benchmarks import _exports
from tests.support.server import MANAGE, Server

_SHOPPERS_ORDER = {"number": "#1", "status": "paid", "customer": {"id": "shopper"}}


def measure(form: str, count: int) -> tuple[float, float, list[float]]:
    """The import's seconds and its peak megabytes, and the milliseconds of each turn meanwhile."""
    with Server() as server:
        files = _exports.write(form, server.folder, count)
        chat = server.load(own=[_SHOPPERS_ORDER]).start().chat("shopper")
        chat.say("where is my order?")
        started, peak, turns = time.perf_counter(), 0, []
        importer = psutil.Popen([*MANAGE, "import_orders", *files], env=server.env, stdout=subprocess.PIPE, text=True)
        while importer.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, importer.memory_info().rss)
            asked = time.perf_counter()
            chat.say("where is my order?")
            turns.append((time.perf_counter() - asked) * 1000)
            time.sleep(0.1)
        seconds, printed = time.perf_counter() - started, importer.stdout.read()
        assert f"{count} new" in printed, printed
        return seconds, peak / 2**20, turns


def main() -> None:
    count, names = int(sys.argv[1]) if sys.argv[1:] else 100_000, tuple(sys.argv[2:]) or ""
    print(f"{'format':28} {'orders':>8} {'seconds':>8} {'peak MB':>8} {'median turn':>12} {'slowest turn':>13}")
    for form in _exports.FORMS:
        for size in (count // 10, count) if form.startswith(names) else ():
            seconds, peak, turns = measure(form, size)
            figures = f"{size:8} {seconds:8.1f} {peak:8.0f} {median(turns):9.0f} ms {max(turns):10.0f} ms"
            print(f"{form:28} {figures}", flush=True)


if __name__ == "__main__":
    main()
