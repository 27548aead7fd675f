#!/usr/bin/env python
"""Shopclerk's command line. Installed from a wheel, this is the `shopclerk` command."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path


def main() -> None:
    gc.set_threshold(50_000)  # loading makes little garbage, and looking for it takes a fifth of the start
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["demo"]:
        os.environ["SHOPCLERK_DEMO"] = "1"  # the settings are read before any command runs
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(sys.argv)
        sys.stdout.flush()  # it may be a file on a full disk
    except Exception as error:
        sentence = _sentence_for(error)
        if not sentence or "--traceback" in sys.argv:
            raise
        with suppress(OSError):
            sys.stdout.close()  # or Python would try to flush it again, and complain
        sys.exit(sentence)
    gc.freeze()  # else exiting walks all that was loaded, which is a sixth of a short command


def _sentence_for(error: Exception) -> str:
    """For a fault of the machine, where a traceback would not help."""
    from django.db import OperationalError

    from common import disk

    if disk.is_full(error):
        return "The disk is full or takes no writes, so the command did not finish. Make room, and run it again."
    if isinstance(error, OperationalError):
        return f"The command did not finish, because the database failed: {' '.join(str(error).split())}"
    return ""


if __name__ == "__main__":
    main()
