"""What the two tracking services have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from common.errors import Unavailable
from orders.carriers.types import ParcelEvent


@dataclass(frozen=True)
class Query:
    number: str
    carrier: str  # the vendor's code for it; AfterShip can do without
    phone: str


@dataclass(frozen=True)
class Vendor:
    name: str
    latest: Callable[[Query, float], ParcelEvent | None]  # None is "no result"
    every: timedelta  # the least time between two questions about a parcel
    sooner: timedelta  # the same, after no result or a fault
    tries: int


class NotTrackable(Exception):
    """The fault is this one parcel's, and must not open the breaker for all."""


def parsed[M: BaseModel](shape: type[M], body: bytes) -> M:
    try:
        return shape.model_validate_json(body)
    except ValidationError:
        raise Unavailable(_("The answer is not in the documented shape.")) from None
