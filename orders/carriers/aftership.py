"""AfterShip's Tracking API. A parcel is registered first, and its events follow some time later."""

import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from common.errors import Unavailable
from common.outside import outbound
from orders.carriers.types import ParcelEvent, ParcelState
from orders.carriers.vendor import NotTrackable, Query, Vendor, parsed
from orders.lookup_keys import number_key

_ALREADY_REGISTERED = 4003
_STATES: dict[str, ParcelState] = {
    "InfoReceived": "announced",
    "InTransit": "in_transit",
    "OutForDelivery": "out_for_delivery",
    "AvailableForPickup": "ready_for_pickup",
    "Delivered": "delivered",
    "AttemptFail": "problem",
    "Exception": "problem",
}


class _Checkpoint(BaseModel):
    checkpoint_time: datetime | None = None
    location: str | None = None
    message: str | None = None
    subtag_message: str | None = None


class _Tracking(BaseModel):
    tracking_number: str
    tag: str | None = None
    return_to_sender: bool | None = None
    checkpoints: list[_Checkpoint] | None = None


class _Data(BaseModel):
    trackings: list[_Tracking]


class _Found(BaseModel):
    data: _Data


class _Meta(BaseModel):
    code: int


class _Error(BaseModel):
    meta: _Meta


def latest(query: Query, timeout: float) -> ParcelEvent | None:
    end = time.monotonic() + timeout
    slug = {"slug": query.carrier} if query.carrier else {}
    found = parsed(_Found, _call("GET", timeout, params={"tracking_numbers": query.number} | slug)).data.trackings
    same = [tracking for tracking in found if number_key(tracking.tracking_number) == number_key(query.number)]
    if not found:
        _call("POST", end - time.monotonic(), json={"tracking_number": query.number} | slug)
    # Two carriers may use one number, and then nothing says which parcel is this one.
    return _event(same[0]) if len(same) == 1 else None


def _call(method: str, timeout: float, **content: Any) -> bytes:
    url = f"{settings.AFTERSHIP_URL}/trackings"
    headers = {"as-api-key": settings.AFTERSHIP_KEY}
    response = outbound.request(method, url, timeout, headers=headers, **content)
    if response.status_code == 429:  # to be tried only after the limit is reset, so not at once
        raise Unavailable(_("AfterShip's rate limit is reached."))
    if response.status_code == 400:
        if (code := parsed(_Error, response.content).meta.code) != _ALREADY_REGISTERED:
            raise NotTrackable(_("AfterShip does not take this number or carrier (code %s).") % code)
        return response.content
    return outbound.body_of(response)


def _event(tracking: _Tracking) -> ParcelEvent | None:
    last = tracking.checkpoints[-1] if tracking.checkpoints else None
    if last is None or not (text := last.message or last.subtag_message):
        return None
    state = "returning" if tracking.return_to_sender else _STATES.get(tracking.tag or "", "unknown")
    at = last.checkpoint_time
    return ParcelEvent(state=state, text=text, place=last.location, at=at, source=VENDOR.name, read_at=timezone.now())


VENDOR = Vendor("AfterShip", latest, every=timedelta(minutes=10), sooner=timedelta(minutes=1), tries=3)
