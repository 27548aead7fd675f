"""What is slow to build is built once in a run, by the first of its processes that needs it."""

import atexit
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

# Workers inherit the variable from the process that starts them, which outlives them.
if "TEST_RUN_FOLDER" not in os.environ:
    os.environ["TEST_RUN_FOLDER"] = tempfile.mkdtemp(prefix="shopclerk-run-")
    atexit.register(shutil.rmtree, os.environ["TEST_RUN_FOLDER"], ignore_errors=True)

FOLDER = Path(os.environ["TEST_RUN_FOLDER"])


def once(name, build):
    """The bytes that `build` returns. Other processes that ask for the same name wait for them."""
    result = FOLDER / name
    with (FOLDER / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not result.exists():
            result.write_bytes(build())
    return result.read_bytes()
