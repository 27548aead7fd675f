"""The product's settings, with the clock moved to the day on which a fixture was made."""

import os
from datetime import timedelta

from django.utils import timezone

from config.settings import *  # noqa: F403

_real_now = timezone.now
_shift = timedelta(seconds=float(os.environ["CLOCK_SHIFT"]))
timezone.now = lambda: _real_now() + _shift
