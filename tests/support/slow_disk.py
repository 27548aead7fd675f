"""Counts, slows, holds and breaks the real syncs of another process. It needs Linux and a C compiler."""

import subprocess
from contextlib import contextmanager
from pathlib import Path


class SlowDisk:
    """Give the process `env`."""

    def __init__(self, folder, milliseconds=5):
        self._folder = folder
        library = folder / "slow_disk.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        self.env = {"LD_PRELOAD": str(library), "SLOW_DISK": str(folder), "SLOW_DISK_MS": str(milliseconds)}
        self.forget()

    @property
    def syncs(self):
        """The path of each, in order."""
        return (self._folder / "syncs").read_text().splitlines()

    def forget(self):
        (self._folder / "syncs").write_text("")

    @contextmanager
    def being(self, state):
        """Either "held" or "broken"."""
        (self._folder / state).touch()
        try:
            yield
        finally:
            (self._folder / state).unlink()
