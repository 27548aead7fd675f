import re

import pytest

from assistant.tickets.models import Ticket
from backoffice.inbox import shapes
from backoffice.inbox.api import urlpatterns
from tests.support.shop import order

PATHS = [re.sub("<.*?>", "unknown", str(each.pattern)) for each in urlpatterns]


@pytest.mark.parametrize("key", [{"scopes": ["chat", "orders:read", "orders:write"]}, {"customer_id": "mia"}])
def test_only_a_staff_key_for_all_customers_gets_in(make_api, key):
    api = make_api(**key)
    assert {answer.status_code for path in PATHS for answer in (api.get(path), api.post(path, {}))} == {403}


def test_what_does_not_exist_is_not_found(api):
    for path in (path for path in PATHS if "unknown" in path):
        for name in ("unknown", "%00"):
            address = path.replace("unknown", name)
            assert {api.get(address).status_code, api.post(address, {"text": "x"}).status_code} == {404, 405}


@pytest.mark.parametrize("asked", ["tickets?cursor=x", "tickets?status=x", "requests?limit=0", "requests?order=%00"])
def test_a_bad_query_is_named(api, asked):
    assert api.get(asked).json()["error"]["message"].startswith(re.split("[?=]", asked)[1])


@pytest.mark.parametrize(
    ("name", "shape"),
    [("conversations", shapes.ConversationPage), ("tickets", shapes.TicketPage), ("requests", shapes.StaffRequestPage)],
)
def test_pages_hold_every_row_once(api, stock_shop, name, shape):
    for number in range(1001, 1006):
        stock_shop(order(f"#{number}", "packing"))
        api.chat("mia").say(f"cancel #{number}", "yes", "I want to talk to a person")
    Ticket.objects.update(created_at=Ticket.objects.first().created_at)
    ids, cursor = [], ""
    while cursor is not None:
        page = api.call(f"{name}?limit=2&cursor={cursor}")
        shape.model_validate(page)
        ids, cursor = ids + [row["id"] for row in page[name]], page["next"]
    assert ids == [row["id"] for row in api.call(name)[name]]
    assert len(set(ids)) == 5


def test_a_helpdesk_reads_both_sides_with_the_notes(api):
    chat = api.chat("mia").say("I want to talk to a person")
    api.chat("leo").say("hello")
    api.call(f"conversations/{chat.id}/notes", {"text": "A regular"})
    api.call(f"conversations/{chat.id}/replies", {"text": "Hello", "author": "Kim"})
    read = shapes.TranscriptShape.model_validate(api.call(f"conversations/{chat.id}/transcript"))
    assert [(line.speaker, line.author) for line in read.lines] == [
        ("shopper", ""),
        ("assistant", ""),
        ("staff", "Kim"),
    ]
    assert [note.event for note in read.notes] == ["note", "taken"]
    assert (read.ticket.status, read.ticket.waits_since) == ("taken", None)
    assert [row["id"] for row in api.call("conversations?customer_id=mia")["conversations"]] == [chat.id]
    assert api.call("tickets?status=waiting")["tickets"] == []
