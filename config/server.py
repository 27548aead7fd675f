"""The process that starts and watches the web workers: `python -P server.py HOST PORT WORKERS`.

`serve` turns itself into this, because a watcher that had loaded Django would hold a hundred megabytes for nothing.
"""

import os
import pkgutil
import sys
from pathlib import Path

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from common.server import open_files

    host, port, workers = sys.argv[1:]
    os.environ["SHOPCLERK_SERVING_PORT"] = port  # for common.server.sockets, in the workers
    Granian(
        "config.asgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.ASGI,
        workers=int(workers),
        websockets=False,
        # Granian has no deadline for a silent client while it waits to learn the protocol, nor for an idle HTTP/2 one.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=30_000, max_buffer_size=64 * 1024),
        backlog=4096,
        # More connections wait in the backlog, so that files are left for the database and for static files.
        backpressure=open_files.part(7 / 8, at_most=22_000),
        respawn_failed_workers=True,
        workers_kill_timeout=8,
        log_level=LogLevels.warning,
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},  # into the workers' JSON log
    ).serve(target_loader=pkgutil.resolve_name)  # Granian's own would import from the current folder first
