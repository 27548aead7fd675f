"""The real product in processes of its own, on an empty database, on loopback.

Where the tests run with DATABASE_URL and REDIS_URL, it gets a database on that PostgreSQL, a Redis and a worker.
"""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

import httpx2
import psycopg

from tests.support import ROOT, shared
from tests.support.chat import Chat
from tests.support.services import Redis, eventually, free_port

MANAGE = [sys.executable, str(ROOT / "manage.py")]
SCOPES = ("chat", "orders:read", "orders:write", "changes:propose", "changes:confirm", "staff", "metrics")


def kill(process):
    """With SIGKILL, and with the processes that it started."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _environment(folder):
    hidden = ("SHOPCLERK_", "OPENAI_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    rates = {f"SHOPCLERK_{name}_RATE": "10000000/m" for name in ("CHAT", "KEY", "CLIENT")}
    return inherited | rates | {"SHOPCLERK_DATA_DIR": str(folder)}


def new_database(server_url, template="template0"):
    name = f"shop_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server_url.rpartition('/')[0]}/{name}"


def _migrated(postgres_url):
    """A data folder and the name of a database, to copy. Migrating takes seconds, so it is done once in a run."""

    def migrate():
        folder = tempfile.mkdtemp(dir=shared.FOLDER)
        url = new_database(postgres_url) if postgres_url else ""
        environment = _environment(folder) | {"DATABASE_URL": url}
        subprocess.run([*MANAGE, "migrate"], env=environment, check=True, capture_output=True)
        return json.dumps([folder, url.rpartition("/")[2]]).encode()

    name = hashlib.sha256(postgres_url.encode()).hexdigest()
    return json.loads(shared.once(f"migrated-{name}", migrate))


class Server:
    """Use it in a `with` block, load what the test needs, then `start`. `postgres=""` asks for SQLite."""

    def __init__(self, postgres=None, **settings):
        postgres = os.environ.get("DATABASE_URL", "") if postgres is None else postgres
        folder, template = _migrated(postgres)
        self.folder = Path(tempfile.mkdtemp(prefix="shopclerk-"))
        shutil.copytree(folder, self.folder, dirs_exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env, self._services, self.redis = _environment(self.folder), ExitStack(), None
        if postgres:
            self.redis = self._services.enter_context(Redis())
            self.env |= {"DATABASE_URL": new_database(postgres, template), "REDIS_URL": self.redis.url}
        self.env |= settings
        self.log = self.folder / "server.log"
        self.process = self.worker = None
        self.http = httpx2.Client(base_url=self.url, timeout=30, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        self.http.close()
        self._services.close()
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

    def spawn(self, *words):
        with self.log.open("a") as log:
            command = [*MANAGE, *map(str, words)]
            return subprocess.Popen(command, env=self.env, stdout=log, stderr=log, start_new_session=True)

    def start(self, command="serve", workers=1):
        self.process = self.spawn(command, "--port", self.port, "--workers", workers)
        if self.redis and command == "serve":
            self.worker = self.spawn("worker")
        eventually(self._is_up, 120)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx2.TransportError):
            return self.http.get("/healthz").is_success
        return False

    def kill(self):
        for process in filter(None, (self.process, self.worker)):
            kill(process)
        self.process = self.worker = None

    @cached_property
    def key(self):
        return self.manage("create_api_key", "tests", "--skip-checks", *(f"--scope={scope}" for scope in SCOPES))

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
