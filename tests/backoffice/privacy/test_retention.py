import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from assistant.channels.widget.models import Photo
from assistant.conversations.models import Conversation, StoredTurn
from backoffice.insights import report, rollup
from backoffice.insights.models import Total
from backoffice.privacy import retention
from backoffice.privacy.models import Retention
from common import jobs
from orders.models import LogEntry, Request
from orders.sources.files import uploads
from tests.support import history
from tests.support.clock import later
from tests.support.past import let_pass
from tests.support.shop import order

PAGE = "/admin/privacy/retention/"


def kept():
    retention.apply_retention()
    return set(Conversation.objects.values_list("id", flat=True))


def test_old_conversations_go_unless_staff_owe_something(api, stock_shop):
    stock_shop(order("#1001", "shipped"), order("#1002", "packing"))
    Retention.objects.create(id=1, days=30)
    old, revived = api.chat("mia").say("where is #1001?"), api.chat("mia").say("hello")
    ticket, request = api.chat("mia").say("I want to talk to a person"), api.chat("mia").say("cancel #1002", "yes")
    Photo.objects.create(conversation_id=old.id, after=1, width=1, height=1, data=b"photo")
    let_pass(days=29)
    assert len(kept()) == 4
    revived.say("hello again")
    let_pass(days=2)
    assert kept() == {revived.id, ticket.id, request.id}
    assert not Photo.objects.exists() and not StoredTurn.objects.filter(conversation=old.id).exists()

    api.call(f"conversations/{ticket.id}/resolve", {})
    api.call(f"requests/{Request.objects.get().id}/decline", {})
    let_pass(days=31)
    assert kept() == set()
    assert LogEntry.objects.count() == 2


@pytest.mark.parametrize("counted_before", [True, False])
def test_the_figures_outlive_the_conversations(db, counted_before):
    conversations = history.fill(400, days=20, waiting=0, counted=True)
    if counted_before:
        rollup.roll_up()
    with later(days=400):
        assert kept() == set()
        rollup.roll_up()
    figures = report.summed(Total.objects.all())
    assert figures["conversations"] == report.labelled(figures, "outcome").total() == conversations > retention.BATCH
    assert figures["outcome:helped"] == figures["outcome:open"] == 0


def test_the_worker_counts_and_then_deletes(api, run_jobs):
    api.chat("mia").say("hello")
    let_pass(days=366)
    jobs.schedule_periodic()
    with later(seconds=11):
        run_jobs()
    assert not Conversation.objects.exists()
    assert Total.objects.get(figure="conversations").value == 1


def test_an_upload_that_nobody_imports_goes_after_a_day(run_jobs):
    upload = uploads.receive("orders", [SimpleUploadedFile("orders.csv", b"number,status\nN1,paid\n")], "ana")
    jobs.schedule_periodic()
    for hours, is_kept in ((23, True), (25, False)):
        with later(hours=hours):
            run_jobs()
        assert uploads.has_files(upload) == is_kept


def test_a_period_that_deletes_is_confirmed_first(api, admin_client):
    api.chat("mia").say("hello")
    let_pass(days=10)
    assert "greater than or equal to 2" in admin_client.post(PAGE, {"days": 0}).text
    assert admin_client.post(PAGE, {"days": 30}).status_code == 302
    assert "This deletes 1 conversation" in admin_client.post(PAGE, {"days": 3}).text
    assert "This deletes 1 conversation" in admin_client.post(PAGE, {"days": 4, "confirmed": 3}).text
    assert Retention.current().days == 30
    admin_client.post(PAGE, {"days": 3, "confirmed": 3})
    assert kept() == set()
