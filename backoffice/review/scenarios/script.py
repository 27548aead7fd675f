"""What a scenario holds: a shopper's messages, the behaviour expected of each, and the shop as it then was."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from assistant.dialogue.state import ChoiceKind
from orders.access import Shopper
from orders.types import Order, Product, Shipment
from workflows.content import Language

MOST_STEPS = 50


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Behaviour(_Strict):
    """What a turn did, without its wording."""

    intent: str = ""
    order: str = ""
    outcomes: list[str] = []  # "return.staff"
    changes: list[str] = []  # the requests that it made or withdrew: "return.pending"
    state: str = ""  # or what is asked for
    replies: list[str] = []  # the templates' keys
    broken: list[str] = []  # those of them that could not be written


class Press(_Strict):
    """A button by what it means, so that its label may change."""

    kind: ChoiceKind
    value: str = ""
    order: str = ""


class Step(_Strict):
    at: AwareDatetime
    text: Annotated[str, Field(max_length=20_000)] = ""  # for a button, its label
    language: Language | None = None
    press: Press | None = None
    code: Literal["", "right", "wrong"] = ""  # the one-time code that the message gave
    model_read: str = ""  # the intent, where a model was needed: a scenario never calls one
    expect: Behaviour = Behaviour()


class Script(_Strict):
    channel: str
    zone: ZoneInfo
    shopper: Shopper = Shopper()
    steps: Annotated[list[Step], Field(min_length=1, max_length=MOST_STEPS)]
    staff_present: bool = True
    can_mail: bool = False
    orders: list[Order] = []  # the newest first
    histories: dict[str, tuple[int, int]] = {}  # by order number: its buyer's orders and returns
    parcels: dict[str, Literal["event", "link"]] = {}  # what a carrier gave, by `parcel_name`
    products: list[Product] = []


def parcel_name(order: Order, shipment: Shipment) -> str:
    return f"{order.number} parcel {order.shipments.index(shipment) + 1}"
