"""How connections to PostgreSQL are made and pooled, so that an outage ends when the database is back."""

import select
from typing import Any

from django.db import OperationalError, connections


def _refuse_if_closed(connection: Any) -> None:
    """An idle connection has nothing to read unless the server has hung up. Looking costs no round trip."""
    socket = select.poll()
    socket.register(connection.fileno(), select.POLLIN)
    if socket.poll(0):
        # The others are as dead, and the pool would pause longer and longer between finding them.
        connections["default"].pool.drain()  # type: ignore[attr-defined]
        raise OperationalError("The server closed the connection.")


# Parameters in DATABASE_URL take precedence.
OPTIONS = {
    "connect_timeout": 3,
    # A host that vanishes closes nothing. Without these, a thread would wait for it for many minutes.
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 20_000,
    "pool": {
        "min_size": 1,
        "max_size": 20,
        "timeout": 5,
        "check": _refuse_if_closed,
        # The pause between tries doubles until it gives up. Giving up early lets the next caller try at once.
        "reconnect_timeout": 1,
    },
}
