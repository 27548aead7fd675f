"""Turns a second, processor time and real syncs, on a disk that takes 5 ms to sync. It needs wrk and a C compiler."""

import re
import sqlite3
import subprocess
from contextlib import closing

import psutil

from benchmarks._timing import numbered_order
from benchmarks.load import SCRIPT
from tests.support.server import Server
from tests.support.slow_disk import SlowDisk


def processor_seconds(server):
    workers = psutil.Process(server.process.pid).children(recursive=True)
    return sum(worker.cpu_times().user + worker.cpu_times().system for worker in workers)


def stored_turns(server):
    with closing(sqlite3.connect(server.folder / "shopclerk.sqlite3")) as database:
        return database.execute("SELECT count(*) FROM assistant_storedturn").fetchone()[0]


def load(server, connections, seconds):
    """Turns a second."""
    script = server.folder / "turns.lua"
    script.write_text(SCRIPT % server.key)
    words = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", script, f"{server.url}/api/v1/messages"]
    report = subprocess.run(words, check=True, capture_output=True, text=True).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s+(\S+)", report)[1])


def measure(server, disk, connections, seconds=10):
    load(server, connections, 2)
    disk.forget()
    turns_before = stored_turns(server)
    seconds_before = processor_seconds(server)
    rate = load(server, connections, seconds)
    turns = stored_turns(server) - turns_before
    milliseconds = 1000 * (processor_seconds(server) - seconds_before) / turns
    syncs = len(disk.syncs) / turns
    return f"{rate:4.0f} turns a second, each with {milliseconds:.2f} ms of processor time and {syncs:.2f} syncs"


if __name__ == "__main__":
    with Server("") as server:
        server.load(own=map(numbered_order, range(1000)))
        disk = SlowDisk(server.folder)
        server.env |= disk.env
        server.start(workers=2)
        for connections in (1, 16, 64):
            print(f"{connections:2} connections: {measure(server, disk, connections)}")
