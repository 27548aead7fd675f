"""What a carrier says of a parcel."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel

from common.text import storable

type ParcelState = Literal[
    "announced", "in_transit", "out_for_delivery", "ready_for_pickup", "delivered", "returning", "problem", "unknown"
]
_Line = Annotated[str, AfterValidator(lambda text: " ".join(storable(text).split())[:300])]


class ParcelEvent(BaseModel):
    state: ParcelState
    text: _Line  # in the carrier's own words
    place: _Line | None = None
    at: datetime | None = None  # by the clock where it happened; it often has no zone
    source: str
    read_at: datetime


@dataclass(frozen=True, slots=True)
class Tracking:
    url: str | None = None  # the carrier's own page
    event: ParcelEvent | None = None  # the latest. None says nothing about the parcel.
