"""Makes the stored data that the upgrade test opens, by running a released commit on an invented shop.

    .venv/bin/python -m tests.upgrade.make_fixture eb7fc13

It needs the commit in this clone, and PostgreSQL. The release's code runs unchanged, on this checkout's libraries.
Only its starter examples are thinned out, since a classifier trained on all of them takes 5 MB.
"""

import json
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.services import Postgres, eventually, free_port
from tests.support.shop import PRODUCTS, order

HERE = Path(__file__).parent
SECRET_KEY = "the secret key of an invented shop, which guards nothing"
EXAMPLES_KEPT = 3  # of each file
RAY = {"id": "ray", "name": "Ray Example", "email": "ray@example.com"}


@contextmanager
def order_service(tree, data):
    """The address of the example order service."""
    port = free_port()
    command = [sys.executable, "-u", tree / "examples/order_service/over_http.py", "--port", str(port), "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(process.stdout.readline)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def unpack(commit, tree):
    archive = subprocess.run(["git", "archive", commit], cwd=HERE.parents[1], check=True, capture_output=True)
    subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
    for file in tree.glob("workflows/starter/examples/*/*.txt"):
        file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:EXAMPLES_KEPT]))


def manage(tree, *words, **variables):
    """What the release's command prints."""
    env = {"PATH": os.environ["PATH"], "SHOPCLERK_DATA_DIR": tree / "data", "SHOPCLERK_SECRET_KEY": SECRET_KEY}
    command = [sys.executable, "manage.py", *words]
    return subprocess.run(command, cwd=tree, env=env | variables, check=True, stdout=subprocess.PIPE).stdout


def fill(tree, fixture):
    remote = fixture / "order_service.json"
    orders = [order(f"#{number}", customer=RAY) for number in (5001, 5002)]
    remote.write_text(json.dumps({"orders": orders, "products": PRODUCTS}, ensure_ascii=False), encoding="utf-8")
    nobody = f"127.0.0.1:{free_port()}"  # the jobs that would call it stay queued
    manage(tree, "migrate")
    with order_service(tree, remote) as address:
        manage(
            tree,
            "shell",
            "--command",
            f"import runpy; runpy.run_path({str(HERE / 'fill_shop.py')!r})['main']({str(fixture)!r}, {address!r})",
            EMAIL_URL=f"smtp://{nobody}",
            OPENAI_BASE_URL=f"http://{nobody}",
            OPENAI_API_KEY="invented",
            SHOPCLERK_MODEL="invented",
            SHOPCLERK_PRIVATE_NETWORKS="127.0.0.1/32",
        )


def postgresql_dump(tree, backup):
    """The release moves the shop to PostgreSQL itself, so both databases hold the same rows."""
    with Postgres() as postgres:
        manage(tree, "restore", backup, DATABASE_URL=postgres.url)
        command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", postgres.url]
        dump = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    for_psql_alone = (b"\\restrict", b"\\unrestrict")
    return b"".join(line for line in dump.splitlines(keepends=True) if not line.startswith(for_psql_alone))


def make(commit, tree):
    fixture = HERE / commit
    shutil.rmtree(fixture, ignore_errors=True)
    fixture.mkdir()
    unpack(commit, tree)
    fill(tree, fixture)
    manage(tree, "backup", fixture / "backup.gz")
    files = {
        "release.yaml": manage(tree, "export_release"),
        "scenarios.yaml": manage(tree, "export_scenarios"),
        "postgresql.sql": postgresql_dump(tree, fixture / "backup.gz"),
        "shopclerk.sqlite3": (tree / "data/shopclerk.sqlite3").read_bytes(),
    }
    assert not (tree / "data/shopclerk.sqlite3-wal").exists()
    for name, content in files.items():
        (fixture / f"{name}.xz").write_bytes(lzma.compress(content))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(sys.argv[1], Path(folder))
