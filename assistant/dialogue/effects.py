"""What a turn wants written. The dialogue only lists these; `assistant.pipeline.record` makes them so, all or none."""

from dataclasses import dataclass

from orders.types import Order, Request


@dataclass(frozen=True)
class Confirm:
    order: Order  # as the rules saw it
    request: Request
    shown: str
    rule: str


@dataclass(frozen=True)
class Withdraw:
    order: Order
    request_id: str
    shown: str


@dataclass(frozen=True)
class AddTracking:
    order: Order
    request_id: str
    tracking_number: str
    shown: str


@dataclass(frozen=True)
class OpenTicket:
    """Also adds to the conversation's ticket, if `id` is that of one."""

    id: str
    reason: str
    asked: str = ""
    order: str = ""
    contact: str = ""
    urgent: bool = False


@dataclass(frozen=True)
class LeaveContact:
    contact: str


@dataclass(frozen=True)
class LeaveQueue:
    """The shopper went back to the assistant. The ticket stays open."""

    ticket_id: str


@dataclass(frozen=True)
class SendMail:
    to: str
    subject: str
    body: str
    if_it_fails: str = ""  # the reply that then tells the shopper


@dataclass(frozen=True)
class Spend:
    """Count against hourly limits, by key. With `count` 0 it only checks that none has run out meanwhile."""

    limits: dict[str, int]
    count: int = 1


type Effect = Confirm | Withdraw | AddTracking | OpenTicket | LeaveContact | LeaveQueue | SendMail | Spend
