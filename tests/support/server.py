"""The real product in processes of its own, on an empty database, on loopback."""

import atexit
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

import httpx2

from tests.support.chat import Chat

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
SCOPES = ("chat", "orders:read", "orders:write", "changes:propose", "changes:confirm", "staff", "metrics")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=20):
    """The first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def _environment(folder):
    hidden = ("SHOPCLERK_", "OPENAI_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    rates = {f"SHOPCLERK_{name}_RATE": "10000000/m" for name in ("CHAT", "KEY", "CLIENT")}
    return inherited | rates | {"SHOPCLERK_DATA_DIR": str(folder)}


@cache
def _migrated_folder():
    """Migrating trains the classifier, so it is done once and copied."""
    folder = tempfile.mkdtemp(prefix="shopclerk-empty-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    subprocess.run([*MANAGE, "migrate"], env=_environment(folder), check=True, capture_output=True)
    return folder


class Server:
    """Use it in a `with` block, load what the test needs, then `start`."""

    def __init__(self, **settings):
        self.folder = Path(tempfile.mkdtemp(prefix="shopclerk-"))
        shutil.copytree(_migrated_folder(), self.folder, dirs_exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = _environment(self.folder) | settings
        self.log = self.folder / "server.log"
        self.process = None
        self.http = httpx2.Client(base_url=self.url, timeout=30, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        self.http.close()
        if error[0] and self.log.exists():
            print(self.log.read_text()[-4000:])
        shutil.rmtree(self.folder, ignore_errors=True)

    def manage(self, *words):
        done = subprocess.run([*MANAGE, *map(str, words)], env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def python(self, code):
        """Run code inside the product, and return what it prints."""
        return self.manage("shell", "--verbosity=0", "--command", code)

    def load(self, *, products=(), own=(), copies=()):
        file = self.folder / "rows.jsonl"
        for rows, words in (
            (products, ["import_products"]),
            (own, ["import_orders", "--own"]),
            (copies, ["import_orders"]),
        ):
            with file.open("w", encoding="utf-8") as lines:
                lines.writelines(json.dumps(row) + "\n" for row in rows)
            if file.stat().st_size:
                self.manage(*words, file)
        return self

    def start(self, command="serve", workers=1):
        with self.log.open("a") as log:
            words = [*MANAGE, command, "--port", str(self.port), "--workers", str(workers)]
            self.process = subprocess.Popen(words, env=self.env, stdout=log, stderr=log, start_new_session=True)
        eventually(self._is_up, 120)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx2.TransportError):
            return self.http.get("/healthz").is_success
        return False

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    @cached_property
    def key(self):
        return self.manage("create_api_key", "tests", *(f"--scope={scope}" for scope in SCOPES))

    def request(self, method, path, **arguments):
        return self.http.request(
            method, f"/api/v1/{path}", headers={"Authorization": f"Bearer {self.key}"}, **arguments
        )

    def call(self, path, body=None):
        response = self.request("GET" if body is None else "POST", path, json=body)
        assert response.is_success, response.text
        return response.json()

    def chat(self, customer=None):
        return Chat(self.call, customer)
