"""Telling other systems of requests and hand-offs, signed as Standard Webhooks describes."""

import json
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_noop

from assistant.signals import ticket_opened
from assistant.tickets.models import Ticket
from assistant.webhooks.models import Delivery, Webhook
from common import jobs
from common.cache.recent import Recent
from common.database.transactions import writing
from common.errors import Unavailable
from common.outside import network
from orders.signals import request_changed
from orders.types import Order, Request, reference

PAUSES = (5, 60, 300, 1800, 7200, 18_000, 36_000, 36_000, 86_400)  # seconds between tries: over two days in all
KEPT = timedelta(days=30)
_GONE = 410


@Recent
def receivers() -> list[tuple[int, list[str]]]:
    return list(Webhook.objects.filter(enabled=True).values_list("id", "topics"))


@receiver(request_changed)
def announce_request(order: Order, request: Request, action: str, conversation_id: str, **kwargs: Any) -> None:
    if _is_wanted("request"):
        data = {
            "request": request.model_dump(mode="json") | {"reference": request.reference},
            "order": order.model_dump(mode="json", include={"number", "status", "source"}),
            "customer_id": order.customer.id,
        }
        _announce("request", action, data, conversation_id)


@receiver(ticket_opened)
def announce_ticket(ticket: Ticket, is_new: bool, **kwargs: Any) -> None:
    if _is_wanted("ticket"):
        about = {name: getattr(ticket, name) for name in ("id", "reason", "urgent", "asked", "order", "contact")}
        data = {"ticket": about | {"reference": reference(ticket.id)}}
        _announce("ticket", "opened" if is_new else "updated", data, ticket.conversation_id)


def _is_wanted(topic: str) -> bool:
    return any(topic in topics for _, topics in receivers())


def _announce(topic: str, action: str, data: dict[str, Any], conversation_id: str) -> None:
    for webhook in Webhook.objects.filter(enabled=True):  # read afresh: one may just have been deleted
        if topic in webhook.topics:
            queue(webhook, f"{topic}.{action}", data | {"conversation_id": conversation_id or None}, conversation_id)


def queue(webhook: Webhook, event: str, data: dict[str, Any], conversation_id: str = "") -> None:
    """Inside the transaction of the event."""
    now = timezone.now()
    body = json.dumps({"type": event, "timestamp": now.isoformat(), "data": data}, ensure_ascii=False)
    delivery = Delivery(webhook=webhook, event=event, body=body, conversation_id=conversation_id, next_try_at=now)
    delivery.save(force_insert=True)
    jobs.enqueue(deliver_webhook, delivery_id=delivery.id, tried=0)


def redeliver(delivery_id: str) -> None:
    with writing():
        delivery = Delivery.objects.select_for_update().get(id=delivery_id)
        delivery.status = "waiting"
        delivery.next_try_at = timezone.now()
        delivery.save()
        jobs.enqueue(deliver_webhook, delivery_id=delivery.id, tried=len(delivery.tries))


def _give_up(delivery_id: str, tried: int) -> None:
    _end_try(delivery_id, tried, 0, gettext_noop("Shopclerk failed while sending it."))


@jobs.handler(queue="webhooks", attempts=3, give_up=_give_up)
def deliver_webhook(delivery_id: str, tried: int) -> None:
    """`tried` is the number of tries before this one, which shows a job that another has overtaken."""
    delivery = Delivery.objects.filter(id=delivery_id, status="waiting").select_related("webhook").first()
    if delivery is None or len(delivery.tries) != tried:
        return
    try:
        status = _post(delivery)
        result = f"HTTP {status}"
    except Unavailable as fault:
        status = 0
        result = str(fault)
    _end_try(delivery_id, tried, status, result)


def _end_try(delivery_id: str, tried: int, status: int, result: str) -> None:
    with writing():
        latest = Delivery.objects.select_for_update().filter(id=delivery_id, status="waiting").first()
        if latest and len(latest.tries) == tried:
            _record(latest, status, result)


def _post(delivery: Delivery) -> int:
    from standardwebhooks import Webhook as Signer

    from common.outside import outbound

    if not delivery.webhook.enabled:
        raise Unavailable(gettext_noop("Not sent: the webhook is switched off."))
    if not settings.WEBHOOK_SECRETS:
        raise Unavailable(gettext_noop("Not sent: SHOPCLERK_OUTGOING_WEBHOOK_SECRET is not set."))
    now = timezone.now()
    signatures = (Signer(secret).sign(delivery.id, now, delivery.body) for secret in settings.WEBHOOK_SECRETS)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }

    def attempt(timeout: float) -> int:
        url = delivery.webhook.url
        body = delivery.body.encode()
        return outbound.request("POST", url, timeout, headers=headers, content=body).status_code

    # The breaker keeps a receiver that hangs from using up the threads of the others.
    return network.call(f"Webhook {delivery.webhook_id}", attempt, tries=1)


def _record(delivery: Delivery, status: int, result: str) -> None:
    now = timezone.now()
    tried = len(delivery.tries)
    delivery.tries.append({"at": now.isoformat(), "result": result})
    delivery.next_try_at = None
    if 200 <= status < 300:
        delivery.status = "delivered"
    elif status == _GONE or tried >= len(PAUSES) or not delivery.webhook.enabled:
        delivery.status = "failed"
    else:
        delivery.next_try_at = now + timedelta(seconds=PAUSES[tried])
        jobs.enqueue(deliver_webhook, delay=PAUSES[tried], delivery_id=delivery.id, tried=tried + 1)
    delivery.save()
    if status == _GONE:  # the standard's way for a receiver to say "stop"
        Webhook.objects.filter(id=delivery.webhook_id).update(enabled=False)


@jobs.periodic(3600)
def forget_old_deliveries() -> None:
    old = Delivery.objects.filter(created_at__lt=timezone.now() - KEPT).exclude(status="waiting")
    while ids := list(old.values_list("id", flat=True)[:500]):
        with writing():
            Delivery.objects.filter(id__in=ids).delete()
