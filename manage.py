#!/usr/bin/env python
"""Shopclerk's command line. Installed from a wheel, this is the `shopclerk` command."""

import gc
import os
import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["demo"]:
        os.environ["SHOPCLERK_DEMO"] = "1"  # the settings are read before any command runs
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
    gc.freeze()  # else exiting walks all that was loaded, which is a sixth of a short command


if __name__ == "__main__":
    main()
