"""Finding the copies that the order service knows, while a request on them waits for staff.

An approval on a copy is never sent. A shopper's question would make the order live, but staff may decide first.
"""

from contextlib import suppress

from common import jobs
from common.errors import Unavailable
from orders import models
from orders.sources.service import refreshing
from orders.sources.service.client import configured
from orders.types import COPY


@jobs.periodic(3600)
def ask_about_waiting_copies() -> None:
    """It only reads. What staff approved on a copy they may have done by hand, so it is never sent afterwards."""
    service = configured()
    if service is None:
        return
    waiting = models.Request.objects.filter(status="pending", order__source=COPY)
    for number in waiting.values_list("order__number", flat=True).distinct():
        with suppress(Unavailable):  # the client has logged it, and its breaker spares a service that is down
            if order := service.order(number):
                refreshing.store([order])
