"""The process that starts and watches the web workers: `python -P server.py HOST PORT WORKERS`.

`serve` turns itself into this, because a watcher that had loaded Django would hold a hundred megabytes for nothing.
"""

import pkgutil
import sys
from pathlib import Path

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    host, port, workers = sys.argv[1:]
    Granian(
        "config.asgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.ASGI,
        workers=int(workers),
        websockets=False,
        backlog=4096,
        backpressure=10_000,  # an open widget holds a connection
        respawn_failed_workers=True,
        workers_kill_timeout=8,
        log_level=LogLevels.warning,
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},  # into the workers' JSON log
    ).serve(target_loader=pkgutil.resolve_name)  # Granian's own would import from the current folder first
