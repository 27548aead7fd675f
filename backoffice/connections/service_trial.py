"""The admin's test of the order service: every read for real, and what each change would send. Nothing is stored."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Unavailable
from orders.access import Shopper
from orders.sources.service import operations
from orders.sources.service.backends import RemoteOrder
from orders.sources.service.client import Trial, without_credentials
from orders.sources.service.models import OrderService
from orders.sources.service.operations import CHANGES, OPERATIONS
from orders.types import Kind, Line, Request, ShipTo

type Finding = tuple[Literal["good", "warn", "bad", ""], str, Any]  # with the data to show


@dataclass(frozen=True)
class Result:
    title: object
    tone: str
    says: str
    data: str


def try_out(row: OrderService, number: str) -> Iterator[Result]:
    service = Trial(row)
    found = list[RemoteOrder]()
    yield _result("order", lambda: _order(service, number, found))
    for order in found:
        if service.offers("orders"):
            yield _result("orders", lambda: _orders(service, order))  # noqa: B023  called at once
        if service.offers("products"):
            yield _result("products", lambda: _products(service, order))  # noqa: B023
        for kind in filter(service.offers, CHANGES):
            yield _result(kind, lambda: _change(row, order, kind))  # noqa: B023


def _result(operation: str, find: Callable[[], Finding]) -> Result:
    try:
        tone, says, data = find()
    except Unavailable as fault:
        tone = "bad"
        says = str(fault)
        data = None
    shown = json.dumps(data, indent=2, ensure_ascii=False) if data else ""
    return Result(OPERATIONS[operation].title, tone, without_credentials(says), without_credentials(shown))


def _order(service: Trial, number: str, found: list[RemoteOrder]) -> Finding:
    if (order := service.order(number)) is None:
        return "warn", _("The service answered that it has no such order."), None
    found.append(order)
    data = order.model_dump(mode="json", exclude_defaults=True, exclude={"as_of"})
    if not _buyer(order).is_known:
        return "warn", _("The order has no customer id, email or phone, so no shopper could see it."), data
    return "good", _("The order was read."), data


def _orders(service: Trial, order: RemoteOrder) -> Finding:
    numbers = [each.number for each in service.orders(_buyer(order), 25)] if _buyer(order).is_known else []
    if order.number in numbers:
        return "good", _("The customer's list has the order."), numbers
    return "warn", _("The order is not among the customer's latest."), numbers


def _products(service: Trial, order: RemoteOrder) -> Finding:
    skus = [item.sku for item in order.items[:50]]
    stock = {product.sku: product.stock for product in service.products(skus)}
    if missing := [sku for sku in skus if sku not in stock]:
        return "warn", _("These items are not known as products: %(skus)s") % {"skus": ", ".join(missing)}, stock
    return "good", _("The stock of the order's items was read."), stock


def _change(row: OrderService, order: RemoteOrder, kind: Kind) -> Finding:
    lines = [Line(sku=item.sku, new_sku=None if kind == "return" else "OTHER-SKU") for item in order.items[:1]]
    request = Request(
        id="the-request-id",
        kind=kind,
        status="approved",
        created_at=timezone.now(),
        items=lines,
        new_address=ShipTo(address="The new address"),
        currency=order.currency,
    )
    sent = operations.of_change(order, request)
    if row.protocol == "mcp":
        mapped = row.operations[kind]
        sent = {"tool": mapped["tool"], "arguments": operations.arguments_for(mapped, sent)}
    return "", _("A test changes nothing. This is what would be sent."), sent


def _buyer(order: RemoteOrder) -> Shopper:
    return Shopper(order.customer.id or "", order.customer.email or "", order.customer.phone or "")
