"""Sending a confirmed change to the order service, once, and learning what became of it.

The request is marked `sent` before the call. From then on it is never sent again unless staff say so: whoever finds it
so marked, after a timeout or a crash, only reads the order to find out.
"""

import time
from contextlib import suppress
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext_noop

from common import jobs
from common.errors import NotSent, Unavailable
from common.text import storable
from orders import actions, models
from orders.signals import request_changed
from orders.sources import reconciling
from orders.sources.service import refreshing
from orders.sources.service.backends import Answer, Backend, RemoteOrder
from orders.sources.service.client import Service, configured, without_credentials
from orders.types import BEFORE_SHIPPING, CLOSED, UNSHIPPED, Order, OrderData, Request, Sending

LOOKS = (0.0, 1.0, 3.0)  # the pauses before each reading, after an answer was lost
LATER_LOOKS = (60, 600)  # seconds after it went to staff

type Outcome = tuple[Sending, str]  # with a note for staff


@receiver(request_changed)
def follow_request(order: Order, request: Request, action: str, **kwargs: Any) -> None:
    if request.sending == "queued" and action in ("confirmed", "approved"):
        jobs.enqueue(send_change, request_id=request.id, status_then=order.status)
    elif action in actions.SENDING_ACTIONS.values():
        for delay in LATER_LOOKS if request.sending == "unknown" else ():
            jobs.enqueue(look_again, delay=delay, request_id=request.id)


def _hand_to_staff(request_id: str, **kwargs: Any) -> None:
    queued = models.Request.objects.get(id=request_id).data.sending == "queued"
    _finish(request_id, ("unsent" if queued else "unknown", gettext_noop("Shopclerk failed while sending it.")))


@jobs.handler(queue="changes", attempts=2, give_up=_hand_to_staff)
def send_change(request_id: str, status_then: str) -> None:
    stored = models.Request.objects.select_related("order").get(id=request_id)
    service = configured()
    request = stored.data
    outcome = None
    if request.sending == "sent":
        outcome = _find_out(service, stored, gettext_noop("Shopclerk stopped while sending it."))
    elif request.sending == "queued":
        is_offered = service is not None and service.offers(request.kind)
        outcome = (
            _send(service, stored, status_then)
            if service and is_offered
            else ("unsent", gettext_noop("It is switched off."))
        )
    if outcome:
        _finish(request_id, outcome)


@jobs.handler(give_up=None)  # staff already have the request
def look_again(request_id: str) -> None:
    """A slow service may make the change after all."""
    stored = models.Request.objects.select_related("order").get(id=request_id)
    service = configured()
    if service and (stored.data.status, stored.data.sending) == ("pending", "unknown"):
        with suppress(Unavailable):
            if _shows(_read(service, stored), stored):
                _finish(request_id, ("made", gettext_noop("A later reading shows it.")))


def _send(service: Service, stored: models.Request, status_then: str) -> Outcome | None:
    request = stored.data
    was_tried = stored.log.filter(action=actions.SENDING_ACTIONS["unknown"]).exists()
    not_sent: Sending = "unknown" if was_tried else "unsent"
    try:
        order = _read(service, stored)
    except Unavailable as fault:
        return not_sent, str(fault)
    if _shows(order, stored):
        return "made", gettext_noop("The order already showed it.")
    # Some systems would cancel an order that has shipped, and staff may have approved hours after the last reading.
    status_matters = request.kind in BEFORE_SHIPPING or order.status in CLOSED
    if status_matters and _has_moved_on(order, stored, status_then):
        return not_sent if order.status in UNSHIPPED else "refused", f"The order is now {order.status}."
    if not actions.mark_sent(request.id):
        return None
    try:
        answer = _call(service, order, request)
    except _NeverLeft as fault:
        return not_sent, str(fault)
    except Unavailable as fault:
        return _find_out(service, stored, str(fault))
    return _checked(service, stored, answer)


def _has_moved_on(order: OrderData, stored: models.Request, status_then: str) -> bool:
    """`status_then` may be a webhook's or a file's word for the same state: Shopify says "paid" while it is packed."""
    if order.status == status_then:
        return False
    return order.status not in UNSHIPPED or order.status != _asked(stored).before.status


class _NeverLeft(Exception):
    pass


def _call(service: Service, order: OrderData, request: Request) -> Answer:
    """Tried again only while it is certain that nothing arrived."""
    may_have_arrived = False

    def attempt(backend: Backend, timeout: float) -> Answer:
        nonlocal may_have_arrived
        try:
            return backend.change(order, request, timeout)
        except NotSent:
            raise
        except Unavailable as fault:
            may_have_arrived = True
            raise Unavailable(str(fault)) from None

    try:
        return service.call(attempt, deadline=None)
    except Unavailable as fault:
        raise fault if may_have_arrived else _NeverLeft(str(fault)) from None


def _checked(service: Service, stored: models.Request, answer: Answer) -> Outcome:
    """The service's word stands, unless its own order says otherwise."""
    try:
        order = _read(service, stored)
    except Unavailable:
        order = None
    if order and _shows(order, stored):
        return "made", ""
    if answer.outcome == "refused":
        return "refused", answer.reason or ""
    if order and _asked(stored).unchanged_in(order) and stored.kind in BEFORE_SHIPPING:
        return _find_out(service, stored, gettext_noop("It answered “done”, but the order reads as before."))
    return "made", ""


def _find_out(service: Service | None, stored: models.Request, fault: str) -> Outcome:
    """An order that does not show the change proves nothing: the service may still be at work on it."""
    for pause in LOOKS if service else ():
        time.sleep(pause)
        with suppress(Unavailable):
            if service and _shows(_read(service, stored), stored):
                return "made", fault + " " + gettext_noop("The order shows the change.")
    return "unknown", fault + " " + gettext_noop("Look in the shop's system before deciding.")


def _read(service: Service, stored: models.Request) -> RemoteOrder:
    order = service.order(stored.order.number)
    if order is None:
        raise Unavailable(gettext_noop("The service does not know the order."))
    refreshing.store([order])
    return order


def _shows(order: RemoteOrder, stored: models.Request) -> bool:
    return stored.id in order.changes or _asked(stored).is_shown_in(order)


def _asked(stored: models.Request) -> reconciling.Asked:
    before = stored.log.order_by("pk").values_list("before", flat=True)[0]
    return reconciling.Asked(stored.data, OrderData.model_validate_json(before), None)


def _finish(request_id: str, outcome: Outcome) -> None:
    result, note = outcome
    note = storable(without_credentials(note))[:500]
    actions.finish_sending(request_id, result, actions.Audit(actor="the order service", note=note))
