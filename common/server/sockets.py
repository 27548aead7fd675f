"""Ends connections that do nothing. Granian limits neither their number, nor how long one may leave an answer unread.

It does not hand out its sockets either, so they are looked for among the process's open files.
"""

import asyncio
import os
import socket
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from common.server import open_files

UNREAD_SECONDS = 30
WATCH_SECONDS = 0.5

type Peer = tuple[str, int]

_requests: Counter[Peer] = Counter()
_seen_idle: set[Peer] = set()


@contextmanager
def in_use(scope: Any) -> Iterator[None]:
    """Around each request, so that its connection is not taken for an idle one."""
    _close_when_unread()
    host, port = scope["client"]
    peer = (host, int(port))
    _seen_idle.discard(peer)
    _requests[peer] += 1
    try:
        yield
    finally:
        _requests[peer] -= 1
        if not _requests[peer]:
            del _requests[peer]


async def watch() -> None:
    """While files are short, close the connections that have had no request since the last look."""
    while True:
        await asyncio.sleep(WATCH_SECONDS)
        idle_before = _seen_idle.copy()
        _seen_idle.clear()
        if _files_are_short():
            _close_idle(idle_before)


def _files_are_short() -> bool:
    """A new file gets the lowest free number."""
    try:
        descriptor = os.open(os.devnull, os.O_RDONLY)
    except OSError:
        return True
    os.close(descriptor)
    return descriptor > open_files.part(3 / 4, at_most=20_000)


def _close_idle(idle_before: set[Peer]) -> None:
    # By number, since listing them would take a file.
    for connection in _servers_own(range(open_files.part(1, at_most=65_536))):
        with suppress(OSError):  # the listening socket, or closed meanwhile
            peer = connection.getpeername()[:2]
            if peer in idle_before:
                connection.shutdown(socket.SHUT_RDWR)
            elif peer not in _requests:
                _seen_idle.add(peer)


@cache
def _close_when_unread() -> None:
    """Linux does this by itself once it is asked to. Later connections inherit it from the listening socket."""
    if not hasattr(socket, "TCP_USER_TIMEOUT"):
        return
    for each in _servers_own(int(file.name) for file in Path("/proc/self/fd").glob("*")):
        with suppress(OSError):
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)


def _servers_own(descriptors: Iterable[int]) -> Iterator[socket.socket]:
    """The sockets on the server's port, each lent until the next is asked for."""
    port = int(os.environ.get("SHOPCLERK_SERVING_PORT", 0))
    for descriptor in descriptors:
        with suppress(OSError):  # it is no socket
            borrowed = socket.socket(fileno=descriptor)
            try:
                if borrowed.family in (socket.AF_INET, socket.AF_INET6) and borrowed.getsockname()[1] == port:
                    yield borrowed
            finally:
                borrowed.detach()
