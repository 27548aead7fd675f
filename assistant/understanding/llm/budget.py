"""The daily token budget. It is kept in the database, so it holds across processes and restarts."""

from datetime import date

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from assistant.understanding.models import TokenDay
from common.cache.recent import Recent
from common.database.transactions import give_back_connection, writing


class Spent(Exception):
    """Today's budget has no room for the call."""


@Recent
def spent_today() -> int:
    return TokenDay.objects.filter(day=timezone.localdate()).values_list("tokens", flat=True).first() or 0


def has_room(tokens: int) -> bool:
    """A quick look, up to a second old, that saves queuing a call which `reserve` would refuse."""
    return bool(spent_today() + tokens <= settings.DAILY_TOKENS)


def reserve(tokens: int) -> date:
    """Set aside the most that a call can cost, so that calls made together cannot overrun the budget."""
    day = timezone.localdate()
    with writing():
        TokenDay.objects.bulk_create([TokenDay(day=day)], ignore_conflicts=True)
        with_room = TokenDay.objects.filter(day=day, tokens__lte=settings.DAILY_TOKENS - tokens)
        granted = with_room.update(tokens=F("tokens") + tokens)
    give_back_connection()  # the wait for the model comes next
    if not granted:
        raise Spent
    return day


def settle(day: date, reserved: int, used: int) -> None:
    with writing():
        TokenDay.objects.filter(day=day).update(tokens=F("tokens") + (used - reserved))
