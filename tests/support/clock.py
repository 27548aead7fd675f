from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

from django.utils import timezone


@contextmanager
def later(**duration):
    """Moves the clock of this process forward."""
    now, jump = timezone.now, timedelta(**duration)
    with mock.patch.object(timezone, "now", lambda: now() + jump):
        yield
