"""Which turns used a reply or a rule, from the indexed columns of names."""

from collections import Counter
from datetime import timedelta
from typing import Literal

from django.db.models import Count, QuerySet
from django.utils import timezone

from assistant.conversations.models import StoredTurn

LATELY_DAYS = 30

type Column = Literal["templates", "rules"]


def turns_that_used(*, reply: str = "", rule: str = "") -> QuerySet[StoredTurn]:
    """`reply` is a reply's key, `faq:KEY` or `intent:KEY`. `rule` is `DECISION.ID`."""
    turns = StoredTurn.objects.all() if reply or rule else StoredTurn.objects.none()
    for column, name in (("templates", reply), ("rules", rule)):
        if name:
            combinations = StoredTurn.objects.values_list(column, flat=True).distinct()
            turns = turns.filter(**{f"{column}__in": [names for names in combinations if name in names.split()]})
    return turns


def lately() -> QuerySet[StoredTurn]:
    return StoredTurn.objects.filter(created_at__gte=timezone.now() - timedelta(days=LATELY_DAYS))


def uses_lately(column: Column) -> Counter[str]:
    """For each name, the number of recent turns that used it."""
    uses: Counter[str] = Counter()
    for names, turns in lately().values_list(column).annotate(Count("id")):
        uses.update(dict.fromkeys(names.split(), turns))
    return uses
