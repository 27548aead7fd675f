"""Whether staff are there to take a chat."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from assistant.tickets.models import Desk
from common.cache.recent import Recent


@Recent
def desk() -> Desk:
    return Desk.objects.first() or Desk()


def are_set() -> bool:
    return bool(desk().shifts)


def staff_present() -> bool:
    """With no opening hours set, nobody is promised."""
    return is_open(desk(), timezone.now())


def is_open(desk: Desk, moment: datetime) -> bool:
    """A shift belongs to the day on which it starts, so a holiday takes all of it, and none of the night before."""
    now = moment.astimezone(ZoneInfo(desk.zone)).replace(tzinfo=None)  # shifts follow the clock on the wall
    for day in (now.date(), now.date() - timedelta(days=1)):
        if any(first <= day.isoformat() <= last for first, last, _ in desk.holidays):
            continue
        for weekday, opens, closes in desk.shifts:
            start, end = (datetime.combine(day, time.fromisoformat(hour)) for hour in (opens, closes))
            if weekday == day.weekday() and start <= now < (end if end > start else end + timedelta(days=1)):
                return True
    return False
