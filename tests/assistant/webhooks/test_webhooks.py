import base64
import json
from datetime import timedelta

import pytest
from django.contrib.admin.utils import quote
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from assistant.webhooks import deliveries
from assistant.webhooks.models import Delivery, Webhook
from common.jobs.models import Job
from common.secret_keys import webhook_secrets
from tests.support import shop
from tests.support.outside import Reply

SECRETS = ["whsec_" + base64.b64encode(letter * 32).decode() for letter in (b"a", b"b")]


@pytest.fixture
def receiver(settings, stand_in, stock_shop):
    settings.WEBHOOK_SECRETS, server = SECRETS, stand_in()
    Webhook.objects.create(url=f"{server.url}/hook", topics=["request", "ticket"])
    stock_shop(shop.order("#1042"))
    return server


@pytest.fixture
def hand_off(receiver, api, run_jobs):
    def act():
        api.chat("mia").say("我要转人工")
        run_jobs()
        return Delivery.objects.get()

    return act


def test_requests_and_hand_offs_arrive_signed_with_each_secret(receiver, api, run_jobs):
    chat = api.chat("mia").say("cancel order #1042", "yes", "我要转人工")
    run_jobs()
    for secret in SECRETS:
        request, ticket = (Verifier(secret).verify(call.body, call.headers) for call in receiver.calls)
    assert (request["type"], request["data"]["order"]["status"]) == ("request.confirmed", "cancelled")
    assert (request["data"]["request"]["amount"], request["data"]["conversation_id"]) == ("25.00", chat.id)
    assert (ticket["type"], ticket["data"]["ticket"]["asked"]) == ("ticket.opened", "我要转人工")
    assert set(Delivery.objects.values_list("status", flat=True)) == {"delivered"}


def test_a_receiver_gets_only_its_topics(receiver, api, run_jobs):
    Webhook.objects.update(topics=["ticket"])
    api.chat("mia").say("cancel order #1042", "yes")
    assert not Delivery.objects.exists()


def test_a_failure_is_tried_again_from_the_database_and_then_by_hand(receiver, hand_off, run_jobs, admin_client):
    receiver.answer = lambda call: Reply(status=500)
    delivery = hand_off()
    assert delivery.status == "waiting" and delivery.next_try_at > delivery.created_at
    deliveries.deliver_webhook(delivery.id, tried=0)  # the broker delivers the first job again
    assert len(receiver.calls) == 1
    while Job.objects.update(due_at=timezone.now()):
        run_jobs()
    assert (Delivery.objects.get().status, len(receiver.calls)) == ("failed", len(deliveries.PAUSES) + 1)
    assert "HTTP 500" in admin_client.get(f"/admin/connect/delivery/{quote(delivery.id)}/change/").text

    receiver.answer = lambda call: Reply(status=204)
    admin_client.post("/admin/connect/delivery/", {"action": "send_again", "_selected_action": delivery.id})
    run_jobs()
    assert Delivery.objects.get().status == "delivered"
    assert {(call.headers["webhook-id"], call.body) for call in receiver.calls} == {
        (delivery.id, delivery.body.encode())
    }


def test_a_receiver_that_is_gone_is_switched_off(receiver, hand_off):
    receiver.answer = lambda call: Reply(status=410)
    assert hand_off().status == "failed" and not Webhook.objects.get().enabled


@pytest.mark.parametrize("setting", ["PRIVATE_NETWORKS", "WEBHOOK_SECRETS"])
def test_nothing_goes_unsigned_or_to_a_private_address(receiver, hand_off, settings, setting):
    setattr(settings, setting, [])
    assert "SHOPCLERK_" in hand_off().tries[0]["result"] and receiver.calls == []


def test_old_deliveries_are_forgotten(hand_off):
    hand_off()
    deliveries.forget_old_deliveries()
    assert Delivery.objects.update(created_at=timezone.now() - timedelta(days=31)) == 1
    deliveries.forget_old_deliveries()
    assert not Delivery.objects.exists()


def test_an_operator_adds_a_webhook_and_tests_it(settings, stand_in, admin_client, run_jobs):
    server = stand_in()
    form = {"url": server.url, "topics": ["ticket"], "enabled": "on"}
    assert "every webhook is signed" in admin_client.post("/admin/connect/webhook/add/", form).text
    settings.WEBHOOK_SECRETS = SECRETS
    assert admin_client.post("/admin/connect/webhook/add/", form).status_code == 302
    chosen = {"_selected_action": Webhook.objects.get().pk}
    admin_client.post("/admin/connect/webhook/", chosen | {"action": "send_a_test"})
    run_jobs()
    assert json.loads(server.calls[0].body)["type"] == "test"
    assert "Delivered" in admin_client.get("/admin/connect/delivery/").text
    admin_client.post("/admin/connect/webhook/", chosen | {"action": "delete_selected", "post": "yes"})
    assert not Delivery.objects.exists()


def test_a_weak_secret_is_refused_without_being_quoted():
    assert webhook_secrets(", ".join(SECRETS)) == SECRETS
    with pytest.raises(ImproperlyConfigured) as caught:
        webhook_secrets("whsec_c2hvcnQ=")
    assert "c2hvcnQ" not in str(caught.value)
