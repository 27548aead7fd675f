"""Writing a file that is either whole and on disk, or not there at all, however the process ends."""

import os
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from common import disk

_OWNER_ALONE = 0o600


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """It is readable by its owner alone. An earlier file of that name stays until this one takes its place."""
    draft = path.with_name(f".shopclerk-draft-{secrets.token_hex(8)}")
    with _removed_at_the_end(draft):
        unnamed = _open_unnamed(path.parent)
        descriptor = unnamed or os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _OWNER_ALONE)
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            disk.sync(descriptor)
            if unnamed:
                _name(descriptor, draft)
        draft.replace(path)
    disk.sync_folder(path.parent)


def _open_unnamed(folder: Path) -> int | None:
    """A file with no name leaves nothing even after a power cut. macOS and network drives have no such files."""
    if not hasattr(os, "O_TMPFILE") or not Path("/proc/self/fd").is_dir():
        return None
    try:
        return os.open(folder, os.O_WRONLY | os.O_TMPFILE, _OWNER_ALONE)
    except OSError:
        return None


def _name(descriptor: int, path: Path) -> None:
    open_files = os.open("/proc/self/fd", os.O_RDONLY)
    try:
        os.link(str(descriptor), path, src_dir_fd=open_files, follow_symlinks=True)
    finally:
        os.close(open_files)


@contextmanager
def _removed_at_the_end(path: Path) -> Iterator[None]:
    """By another process, since SIGKILL runs nothing in this one. It waits for its input to close."""
    command = ["/bin/sh", "-c", 'trap "" HUP INT TERM; read -r line; rm -f -- "$0"', str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True):
        yield
