"""Orders and products as shops send them: the native shapes, where a SKU or a time zone may be left out.

A time without a zone is read in Django's current one, which is the shop's unless an import overrides it.
"""

import hashlib
import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Any

from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field, model_validator

from common.text import clean
from orders.types import Customer, Item, Name, OrderData, Product, Refund, Shipment, ShipTo, Short

GENERATED = "auto-"
_SEPARATORS = re.compile(r"\s[-–—]\s|[\s,/]")


def generated_sku(name: str, options: Iterable[str] = ()) -> str:
    """The same for the item "Tee - Navy / M" and for the product "Tee" with the options Navy and M."""
    words = _words(name)
    chosen = _words(" ".join(options))
    if words[len(words) - len(chosen) :] != chosen:
        words += chosen
    return GENERATED + hashlib.sha256(" ".join(words).encode()).hexdigest()[:12]


def _words(text: str) -> list[str]:
    return _SEPARATORS.sub(" ", clean(text).casefold()).split()


def _in_a_zone(value: object) -> object:
    if value is None or value == "":
        return None
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("write the time like 2026-12-29T09:30:00Z") from None
    if not 1970 <= moment.year < 3000:
        raise ValueError(f"the year {moment.year} cannot be meant")
    return moment if moment.tzinfo else moment.replace(tzinfo=timezone.get_current_timezone())


def _day_or_moment(value: object) -> object:
    is_day = type(value) is date or (isinstance(value, str) and len(value) == len("2026-12-29"))
    return value if is_day else _in_a_zone(value)


def _as_text(value: object) -> object:
    """A whole number loses nothing as text. A float may have lost digits already, and is refused."""
    return str(value) if type(value) is int else value


Moment = Annotated[AwareDatetime | None, BeforeValidator(_in_a_zone)]
Code = Annotated[Name, BeforeValidator(_as_text)]
OptionalCode = Annotated[Short | None, BeforeValidator(_as_text)]


def with_sku(given: Any) -> Any:
    if not isinstance(given, dict) or (given.get("sku") is not None and str(given["sku"]).strip()):
        return given
    options = given.get("options")
    values = map(str, options.values()) if isinstance(options, dict) else ()
    return given | {"sku": generated_sku(str(given.get("name")), values)}


class _MayLackSku(BaseModel):
    _with_sku = model_validator(mode="before")(with_sku)


class IncomingItem(_MayLackSku, Item):
    sku: Code = Field(default="", description="Made from the name and the options when left out.")


class IncomingCustomer(Customer):
    id: OptionalCode = None
    phone: OptionalCode = None


class IncomingShipTo(ShipTo):
    phone: OptionalCode = None


class IncomingShipment(Shipment):
    tracking_number: OptionalCode = None
    shipped_at: Moment = None
    delivered_at: Moment = None


class IncomingRefund(Refund):
    at: Moment = None


class IncomingOrder(OrderData):
    """An order as the shop describes it. Fields that are left out keep their stored values."""

    number: Code
    placed_at: Moment = None
    delivered_at: Moment = None
    customer: IncomingCustomer = Field(default_factory=IncomingCustomer)
    ship_to: IncomingShipTo = Field(default_factory=IncomingShipTo)
    items: list[IncomingItem] = Field(default_factory=list, max_length=2000)  # type: ignore[assignment]
    shipments: list[IncomingShipment] = Field(default_factory=list, max_length=500)  # type: ignore[assignment]
    refunds: list[IncomingRefund] = Field(default_factory=list, max_length=500)  # type: ignore[assignment]
    as_of: Moment = None
    ships_by: Annotated[date | AwareDatetime | None, BeforeValidator(_day_or_moment)] = None

    @model_validator(mode="before")
    @classmethod
    def _null_parts_are_left_out(cls, given: Any) -> Any:
        parts = ("customer", "ship_to", "items", "shipments", "refunds", "tags")
        if isinstance(given, dict) and None in given.values():
            return {name: value for name, value in given.items() if value is not None or name not in parts}
        return given


class IncomingProduct(_MayLackSku, Product):
    """One variant. Fields that are left out keep their stored values."""

    sku: Code = Field(default="", description="Made from the name and the options when left out.")
    product: OptionalCode = None
    as_of: Moment = None


class StockLevel(BaseModel):
    sku: Code
    stock: Annotated[int, Field(gt=-(10**9), lt=10**9)] | None = Field(description="Null is unknown.")
    as_of: Moment = None
