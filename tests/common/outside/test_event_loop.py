import asyncio
import subprocess
import sys
import threading

import pytest
from django.utils import translation

from common.outside import event_loop


async def active_language():
    return translation.get_language()


def test_work_is_stopped_at_its_deadline_and_the_loop_goes_on():
    stopped = threading.Event()

    async def endless():
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    with pytest.raises(TimeoutError):
        event_loop.run(endless(), 0.01)
    assert stopped.wait(30)
    assert event_loop.run(asyncio.sleep(0, "next"), 30) == "next"


def test_work_has_the_language_of_each_caller():
    for language in ("zh-hans", "en"):
        with translation.override(language):
            assert event_loop.run(active_language(), 30) == language


def test_a_process_that_used_the_loop_ends_cleanly():
    program = """
import asyncio
from django.conf import settings
from common.outside import event_loop
settings.configure(USE_I18N=False)
event_loop.run(asyncio.to_thread(int), 30)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
