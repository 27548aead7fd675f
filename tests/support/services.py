"""A real PostgreSQL and a real Redis of the tests' own, on loopback, in temporary folders.

`python -m tests.support.services COMMAND…` runs a command with DATABASE_URL, REDIS_URL and ACCEPTANCE_RESET set.
"""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

PORTS = range(20_000, 32_000)  # below those that the system hands out by itself
_claims = []


def free_port():
    """No other test process gets it, even while nothing listens on it: its UDP twin is held until this one ends."""
    for port in random.SystemRandom().sample(PORTS, len(PORTS)):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
            continue
        _claims.append(claim)
        return port
    raise OSError("No port is free.")


def eventually(check, seconds=20):
    """The first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


class _Service:
    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="shopclerk-service-")), free_port()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(_Service):
    """`durable` waits for the disk on every commit, as production does."""

    def __init__(self, durable=False):
        super().__init__()
        self.url = f"postgres://shopclerk@127.0.0.1:{self.port}/shopclerk"
        self._options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c max_connections=300"
        self._options += "" if durable else " -c fsync=off"
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-D", "data", "-U", "shopclerk", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def __enter__(self):
        self.start()
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "shopclerk", "shopclerk")
        return self

    def _run(self, program, *words, check=True):
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        path = shutil.which(program, path=os.pathsep.join([*debian, os.environ["PATH"]]))
        subprocess.run([path, *words], cwd=self.folder, user=self._user, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", self._options)

    def kill(self):
        """As in a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate", check=False)


class Redis(_Service):
    def __init__(self):
        super().__init__()
        self.url, self._process = f"redis://127.0.0.1:{self.port}/0", None

    def start(self):
        words = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        words += ["--databases", "256"]  # one for each of pytest's workers
        self._process = subprocess.Popen(words, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: self._send("PING"))

    def flush(self):
        self._send("FLUSHALL")

    def _send(self, command):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 2) as line:
            line.sendall(f"{command}\r\n".encode())
            return line.recv(1) == b"+"
        return False

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped
    with Postgres() as postgres, Redis() as redis:
        empty = "drop schema public cascade; create schema public"
        reset = f"psql -q {postgres.url} -c '{empty}' 2>/dev/null && redis-cli -p {redis.port} flushall"
        stack = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "ACCEPTANCE_RESET": reset}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | stack).returncode)
