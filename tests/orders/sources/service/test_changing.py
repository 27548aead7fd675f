"""Changing orders in the example services: once, and with the truth told once."""

import itertools
import json

import pytest
from django.utils import timezone

from common import jobs
from common.cache import recent
from common.errors import Refused
from common.jobs.models import Job
from common.outside import network
from orders import actions, models, queries
from orders.sources.service import sending
from orders.sources.service.models import OrderService
from tests.support.order_service import TOKEN
from tests.support.outside import Reply, is_change
from tests.support.server import Server, eventually

STAFF = actions.Audit(actor="staff")


def request_on(number):
    [request] = queries.order(number).requests
    return request


def told(api, chat):
    return [reply["text"] for reply in api.call(f"conversations/{chat.id}")["replies"]]


@pytest.fixture
def proposed(service, buyer, talk):
    chat = talk(buyer.id).say(f"cancel order {buyer.paid}")
    assert chat.state == "confirming" and "team" not in chat.text
    return chat


@pytest.fixture
def queued(proposed, api):
    """The yes is recorded, and the job that sends it has not run."""
    api.call("messages", {"customer_id": proposed.customer, "conversation_id": proposed.id, "text": "yes"})
    [(turn, _)] = jobs.take_due()
    jobs.run(turn)
    return proposed


def test_a_cancellation_is_held_then_sent_once_and_told_once(service, buyer, queued, api, talk, run_jobs):
    assert api.call(f"conversations/{queued.id}")["state"] == "working"
    assert "I'm sending" in told(api, queued)[-1] and queries.order(buyer.paid).status == "paid"
    run_jobs()
    request = request_on(buyer.paid)
    sending.send_change(request.id, "paid")  # the broker delivers it again
    talk(buyer.id).say(f"cancel order {buyer.paid}")  # reads the order afresh

    assert [call.headers["idempotency-key"] for call in service.changes] == [request.id]
    assert told(api, queued)[-1] == f"Done. Order {buyer.paid} is cancelled.\nThe shop will refund $80.00."
    assert api.call(f"conversations/{queued.id}")["state"] == "idle"
    assert (queries.order(buyer.paid).status, request_on(buyer.paid).status) == ("cancelled", "approved")
    assert list(models.LogEntry.objects.order_by("pk").values_list("action", flat=True)) == ["confirmed", "made"]


def test_a_change_counts_as_made_though_a_second_worker_gave_up_on_it(service, buyer, queued, api):
    request = request_on(buyer.paid)
    assert actions.mark_sent(request.id)
    actions.finish_sending(request.id, "unsent", STAFF)
    actions.finish_sending(request.id, "made", STAFF)
    assert (request_on(buyer.paid).status, request_on(buyer.paid).sending) == ("approved", "made")
    assert "is cancelled" in told(api, queued)[-1]


def test_the_other_changes_reach_the_service(service, buyer, talk):
    address = "9 Quarry Street, Salem, OR 97301"
    assert "are updated" in talk(buyer.id).say(f"change the address of {buyer.paid} to {address}", "yes").text
    assert "is changed" in talk(buyer.id).say(f"change the sweater in {buyer.paid} to size L", "yes").text
    assert "is approved" in talk(buyer.id).say(f"I want to return {buyer.delivered}", "I don't like it", "yes").text
    order = queries.order(buyer.paid)
    assert (order.ship_to.name, order.ship_to.address) == ("Mia Example", address)
    assert [item.sku for item in order.items] == ["SWEATER-3"]
    assert len(service.changes) == 3
    with pytest.raises(Refused, match="Only staff"):
        actions.withdraw(request_on(buyer.delivered).id, STAFF)


def test_a_change_that_was_made_before_the_connection_dropped_is_found_out(service, buyer, proposed):
    service.on_change(lambda call: service.forward(call) and None)
    assert f"Done. Order {buyer.paid} is cancelled." in proposed.say("yes").text
    assert len(service.changes) == 1


def test_a_return_is_found_out_by_its_id(service, buyer, talk):
    service.on_change(lambda call: service.forward(call) and None)
    assert "is approved" in talk(buyer.id).say(f"I want to return {buyer.delivered}", "I don't like it", "yes").text


@pytest.mark.parametrize("reply", [None, Reply(status=500), Reply({"outcome": "done"})], ids=["drop", "500", "lie"])
def test_an_unknown_outcome_goes_to_staff_who_may_send_it_again(service, buyer, proposed, api, run_jobs, reply):
    service.on_change(lambda call: reply)
    assert "can't tell yet" in proposed.say("yes").text and proposed.state == "idle"
    request = request_on(buyer.paid)
    assert (request.status, request.sending, len(service.changes)) == ("pending", "unknown", 1)
    assert "withdraw your" not in proposed.say("withdraw my cancellation request").text

    service.mend()
    api.call(f"requests/{request.id}/approve", {"note": ""})
    run_jobs()
    assert [call.headers["idempotency-key"] for call in service.changes] == [request.id] * 2
    assert told(api, proposed)[-1].startswith("Done.")


def test_a_slow_service_that_makes_the_change_late_is_noticed(service, buyer, queued, api, run_jobs, monkeypatch):
    change = type(sending.configured().backend).change
    monkeypatch.setattr(type(sending.configured().backend), "change", lambda *given: change(*given[:-1], 1.5))
    service.on_change(service.hang)
    run_jobs()
    assert "can't tell yet" in told(api, queued)[-1]
    service.forward(service.changes[0])
    Job.objects.update(due_at=timezone.now())
    run_jobs()
    assert "can't tell yet" in told(api, queued)[-2]  # and then one notice, however often it looks
    assert told(api, queued)[-1].startswith("Done.") and request_on(buyer.paid).sending == "made"
    assert len(service.changes) == 1


def test_a_service_that_is_down_at_the_yes_changes_nothing(service, buyer, proposed):
    service.stop()
    assert "couldn't check or change anything" in proposed.say("yes").text
    assert queries.order(buyer.paid).requests == []


def test_a_service_that_goes_down_after_the_yes_leaves_it_to_staff(service, buyer, queued, api, run_jobs):
    service.stop()
    run_jobs()
    assert "hasn't been changed" in told(api, queued)[-1]
    assert (request_on(buyer.paid).status, request_on(buyer.paid).sending) == ("pending", "unsent")
    assert actions.withdraw(request_on(buyer.paid).id, STAFF).status == "withdrawn"


def test_an_order_that_ships_before_the_yes_is_not_cancelled(service, buyer, proposed):
    service.rewrite("paid", "shipped")
    assert "already shipped" in proposed.say("yes").text
    assert service.changes == []


def test_a_service_that_dies_after_the_change_is_not_said_to_have_missed_it(service, buyer, proposed):
    def make_and_die(call):
        service.forward(call)
        service.stop()
        return Reply(b"id: 1\nretry: 1\ndata:\n\n", headers={"Content-Type": "text/event-stream"})  # invites a resume

    service.on_change(make_and_die)
    assert "can't tell yet" in proposed.say("yes").text


@pytest.mark.parametrize("protocol", ["http"])
class TestWhateverTheProtocol:
    def test_a_change_confirmed_through_the_tools_is_sent_once(self, service, buyer, api, run_jobs):
        proposal = api.call("tools/propose_cancel", {"order_number": buyer.paid, "customer_id": buyer.id})
        confirmation = {"proposal_id": proposal["proposal_id"]}
        assert api.call("tools/confirm_change", confirmation)["request"]["sending"] == "queued"
        run_jobs()
        assert api.call("tools/confirm_change", confirmation)["text"].startswith("Done.")
        assert len(service.changes) == 1

    def test_a_refusal_is_told_and_its_reason_is_logged(self, service, buyer, proposed):
        service.on_change(lambda call: Reply({"outcome": "refused", "reason": f"No. {call.headers['authorization']}"}))
        assert "couldn't accept" in proposed.say("yes").text and "Talk to a person" in proposed.labels
        assert request_on(buyer.paid).status == "declined"
        assert models.LogEntry.objects.get(action="refused").note == "No. Bearer …"

    def test_an_order_that_ships_after_the_yes_is_not_sent_the_change(self, service, queued, api, run_jobs):
        service.rewrite("paid", "shipped")
        run_jobs()
        assert "is shipped" in told(api, queued)[-1] and "I'm sending" in told(api, queued)[-2]
        assert service.changes == []

    def test_nobody_can_take_back_a_request_that_is_on_its_way(self, service, buyer, queued, run_jobs):
        for step in (actions.withdraw, actions.decline, actions.mark_done):
            with pytest.raises(Refused, match="on its way"):
                step(request_on(buyer.paid).id, STAFF)
        run_jobs()
        assert request_on(buyer.paid).sending == "made"

    def test_after_a_crash_the_job_only_finds_out(self, service, buyer, queued, api, run_jobs):
        assert actions.mark_sent(request_on(buyer.paid).id)
        run_jobs()
        assert "can't tell yet" in told(api, queued)[-1] and service.changes == []

    def test_the_services_word_stands_when_the_order_cannot_be_read_again(self, service, buyer, proposed):
        service.answer = lambda call: None if service.changes and not is_change(call) else service.forward(call)
        assert "Done." in proposed.say("yes").text
        assert queries.order(buyer.paid).status == "cancelled"

    def test_a_change_that_the_service_does_not_offer_goes_to_staff(self, service, buyer, talk):
        OrderService.objects.update(operations={"order": {}})
        recent.forget_all()
        assert "hasn't changed yet" in talk(buyer.id).say(f"cancel order {buyer.paid}", "yes").text
        assert (request_on(buyer.paid).status, service.changes) == ("pending", [])

    def test_a_change_that_needs_staff_is_sent_once_they_approve(self, service, buyer, talk, api, run_jobs):
        service.rewrite("paid", "packing")
        chat = talk(buyer.id).say(f"cancel order {buyer.paid}", "yes")
        assert "until they decide" in chat.text and service.changes == []
        for _ in range(2):
            api.call(f"requests/{request_on(buyer.paid).id}/approve", {"note": ""})
            run_jobs()
        assert told(api, chat)[-1].startswith("Done.") and len(service.changes) == 1

    def test_an_order_that_differs_at_every_reading_does_not_loop(self, service, buyer, talk):
        count = itertools.count()

        def answer(call):
            reply = service.forward(call)
            reply.body = reply.body.replace(b'"status"', b'"note": "%d", "status"' % next(count))
            return reply

        service.answer = answer
        assert "Done." in talk(buyer.id).say("cancel my order", "yes").text

    def test_stock_is_checked_again_at_the_yes(self, service, buyer, talk):
        chat = talk(buyer.id).say(f"change the sweater in {buyer.paid} to size M")
        assert chat.state == "confirming"
        service.rewrite('"stock": 9', '"stock": 0')
        assert "Done." not in chat.say("yes").text
        assert queries.order(buyer.paid).requests == []

    def test_the_breaker_means_unsent_and_not_unknown(self, service, buyer, queued, run_jobs, monkeypatch):
        monkeypatch.setattr(network, "FAILURES_TO_OPEN", 0)
        run_jobs()
        assert request_on(buyer.paid).sending == "unsent"

    def test_the_server_waits_for_the_outcome_and_survives_a_kill(self, relay, buyer):
        environment = {"PRIVATE_NETWORKS": "127.0.0.1", "ORDER_SERVICE_TOKEN": TOKEN, "ORDER_SERVICE_HOST": "127.0.0.1"}
        with Server(**{f"SHOPCLERK_{name}": value for name, value in environment.items()}) as server:
            server.python(f"import json; OrderService.objects.create(**json.loads({json.dumps(relay.settings)!r}))")
            chat = server.start().chat(buyer.id)
            chat.say(f"change the address of {buyer.paid} to 9 Quarry Street, Salem, OR 97301", "yes")
            assert chat.state == "idle" and chat.text.endswith("are updated.")

            relay.on_change(lambda call: relay.forward(call) and server.kill())
            chat.say(f"cancel order {buyer.paid}").send(text="yes", wait=False)
            eventually(lambda: server.process is None)
            server.start()
            eventually(lambda: told(server, chat)[-1].startswith("Done. Order"), 60)
            assert len(relay.changes) == 2
