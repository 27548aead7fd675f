"""Hourly limits on guessing and on sending codes."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from assistant.pipeline.models import Allowance
from common import jobs
from common.database.transactions import Stale, writing

WINDOW = timedelta(hours=1)


def _keyed(limits: Mapping[str, int]) -> dict[str, int]:
    return {salted_hmac("allowance", name, algorithm="sha256").hexdigest(): limit for name, limit in limits.items()}


def within(limits: Mapping[str, int]) -> bool:
    keyed = _keyed(limits)
    running = Allowance.objects.filter(key__in=keyed, ends_at__gt=timezone.now())
    return all(used < keyed[key] for key, used in running.values_list("key", "used"))


def spend(limits: Mapping[str, int], count: int) -> None:
    """Inside a transaction. Raises `Stale` if parallel turns used up a limit first."""
    keyed = _keyed(limits)
    now = timezone.now()
    Allowance.objects.bulk_create(
        [Allowance(key=key, ends_at=now + WINDOW) for key in sorted(keyed)], ignore_conflicts=True
    )
    Allowance.objects.filter(key__in=keyed, ends_at__lte=now).update(used=0, ends_at=now + WINDOW)
    for key, limit in sorted(keyed.items()):
        if not Allowance.objects.filter(key=key, used__lt=limit).update(used=F("used") + count):
            raise Stale


@jobs.periodic(seconds=3600)
def forget_old_allowances() -> None:
    with writing():
        Allowance.objects.filter(ends_at__lt=timezone.now() - WINDOW).delete()
