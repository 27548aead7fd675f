"""Tracking for one turn or tool call. A service that is down costs the event, and never the reply."""

import hashlib
import logging
import time
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from common import jobs
from common.database.transactions import writing
from common.errors import Unavailable
from common.outside import network
from orders.carriers.directory import carrier_named
from orders.carriers.models import Parcel
from orders.carriers.types import ParcelEvent, Tracking
from orders.carriers.vendor import NotTrackable, Query, Vendor
from orders.types import CLOSED, OrderData, Shipment

logger = logging.getLogger(__name__)
SECONDS = 4.0  # for all the parcels of one reply
TRACKED_FOR = timedelta(days=90)  # after that, carriers give the number to other parcels


@dataclass(frozen=True)
class Lookup:
    vendor: Vendor
    query: Query

    @classmethod
    def of(cls, carrier_name: str, number: str, phone: str) -> "Lookup | None":
        """Kuaidi100 for the Chinese carriers, and AfterShip for any."""
        carrier = carrier_named(carrier_name)
        if carrier and carrier.kuaidi100 and settings.KUAIDI100_KEY:
            from orders.carriers import kuaidi100

            return cls(kuaidi100.VENDOR, Query(number, carrier.kuaidi100, phone))
        if settings.AFTERSHIP_KEY:
            from orders.carriers import aftership

            return cls(aftership.VENDOR, Query(number, carrier.aftership if carrier else "", phone))
        return None

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.vendor.name}\0{self.query.carrier}\0{self.query.number}".encode()).hexdigest()

    def parcel(self, seconds: float) -> Parcel | None:
        """What is known, after asking the vendor if it is time to and there are `seconds` for it."""
        rows = Parcel.objects.filter(key=self.key)
        known = rows.first()
        if seconds <= 0 or (known and known.ask_after > timezone.now()):
            return known
        try:
            network.require(self.vendor.name)
        except Unavailable:
            return known
        if self._claim():
            changes = self._ask(seconds)
            with writing():
                rows.update(**changes)
        return rows.first()

    def _claim(self) -> bool:
        """Of all the threads and processes that want to ask, one may."""
        now = timezone.now()
        with writing():
            Parcel.objects.bulk_create([Parcel(key=self.key, ask_after=now)], ignore_conflicts=True)
            due = Parcel.objects.filter(key=self.key, ask_after__lte=now)
            return bool(due.update(ask_after=now + self.vendor.sooner))

    def _ask(self, seconds: float) -> dict[str, object]:
        vendor = self.vendor
        try:
            event = network.call(
                vendor.name, lambda timeout: vendor.latest(self.query, timeout), tries=vendor.tries, deadline=seconds
            )
        except NotTrackable as fault:
            return {"fault": str(fault), "ask_after": timezone.now() + timedelta(hours=6)}
        except Unavailable as fault:
            logger.warning("%s failed: %s", vendor.name, fault)
            return {"fault": str(fault)}
        if event is None:
            return {"fault": ""}
        pause = timedelta(days=1) if event.state == "delivered" else vendor.every
        return {"fault": "", "event": event.model_dump(mode="json"), "ask_after": timezone.now() + pause}


class Tracker:
    def __init__(self) -> None:
        self._seconds_left = SECONDS

    def track(self, order: OrderData, shipment: Shipment, *, ask: bool) -> Tracking:
        if not (number := shipment.tracking_number):
            return Tracking()
        carrier = carrier_named(shipment.carrier or "")
        url = carrier.link(number) if carrier else None
        sent_at = shipment.shipped_at or order.placed_at
        if order.status in CLOSED or (sent_at and timezone.now() - sent_at > TRACKED_FOR):
            return Tracking(url)
        lookup = Lookup.of(shipment.carrier or "", number, order.ship_to.phone or order.customer.phone or "")
        started = time.monotonic()
        parcel = lookup.parcel(self._seconds_left if ask and self._seconds_left > 0.5 else 0) if lookup else None
        self._seconds_left -= time.monotonic() - started
        return Tracking(url, event_of(parcel))


def event_of(parcel: Parcel | None) -> ParcelEvent | None:
    return ParcelEvent.model_validate(parcel.event) if parcel and parcel.event else None


@jobs.periodic(3600)
def forget_old_parcels() -> None:
    with writing():
        Parcel.objects.filter(ask_after__lt=timezone.now() - timedelta(days=30)).delete()
