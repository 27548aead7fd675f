"""Stored turns a second under wrk's load, with the memory of all of `serve`. It needs wrk on PATH."""

import shutil
import subprocess
import sys

import psutil

from benchmarks._timing import numbered_order
from tests.support.server import Server

SCRIPT = """
local sent = 0
function request()
  sent = sent + 1
  local n = sent %% 1000
  local body = '{"customer_id":"c' .. n .. '","message_id":"' .. os.time() .. '-' .. sent
    .. '","text":"where is order #' .. (1000000 + n) .. '?"}'
  return wrk.format("POST", nil, {["Authorization"] = "Bearer %s"}, body)
end
"""

if __name__ == "__main__":
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk. Install it, and run it again.")
    with Server() as server:
        server.load(own=map(numbered_order, range(1000))).start(workers=2)
        script = server.folder / "turns.lua"
        script.write_text(SCRIPT % server.key)
        wrk = ["wrk", "-t1", "-c16", "--latency", "-s", script, f"{server.url}/api/v1/messages"]
        subprocess.run([*wrk, "-d3s"], check=True, capture_output=True)
        subprocess.run([*wrk, "-d10s"], check=True)
        top = psutil.Process(server.process.pid)
        memory = [process.memory_full_info() for process in (top, *top.children(recursive=True))]
        resident, own = (sum(getattr(each, kind) for each in memory) / 2**20 for kind in ("rss", "pss"))
        print(f"Memory of {len(memory)} processes: {resident:.0f} MB resident, {own:.0f} MB counting shared pages once")
