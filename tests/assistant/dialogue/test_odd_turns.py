"""Turns that cross each other, and data that is thin or odd."""

import pytest
from django.utils import timezone

from assistant.channels.rest.kind import KIND
from assistant.conversations import updates
from assistant.dialogue.turn import person_button, phrase
from assistant.pipeline import intake
from assistant.pipeline.messages import Caller, Message
from assistant.pipeline.shop import StoredShop
from orders import queries
from orders.access import Shopper
from orders.models import Request
from tests.support.shop import order
from workflows.models import Live


def test_an_ok_typed_while_the_proposal_was_being_made_confirms_nothing(mia, monkeypatch):
    read, meanwhile = StoredShop.history, []
    monkeypatch.setattr(StoredShop, "history", lambda *given: meanwhile.append(timezone.now()) or read(*given))
    caller = Caller(KIND, "api", Shopper("mia"))
    proposed = intake.handle(caller, Message("cancel 1001"))
    early = Message("ok", conversation_id=proposed.conversation_id, received_at=meanwhile[0])
    assert intake.handle(caller, early).state == "confirming"
    assert not Request.objects.exists()


def test_a_yes_after_a_notice_that_asks_something_is_asked_again(mia):
    mia.say("cancel 1001")
    updates.tell(mia.id, [phrase("person.offer")], [person_button()])
    assert mia.say("yes").state == "confirming"
    mia.say("yes")
    assert queries.order("#1001").status == "cancelled"


@pytest.mark.parametrize("answer", ["对了", "行了行了"])
def test_by_the_way_and_enough_are_no_yes(leo, answer):
    assert leo.say("取消SO2001", answer).state == "confirming"


def test_a_yes_to_staff_does_not_bring_the_assistant_back(mia):
    mia.say("I want to talk to a person")
    updates.tell(mia.id, [phrase("person.offer")], [person_button()])
    assert mia.say("yes").state == "human"


@pytest.mark.parametrize(
    ("script", "state"),
    [
        ("我要退货 | 不然我就打12315", "human"),
        ("where is my order | I will complain to 12315", "human"),
        ("order 12315 is a fraud", "human"),
        ("change the address on 1001 to 12315 Lawyer Road, Vienna, VA 22181", "confirming"),
    ],
)
def test_an_urgent_phrase_counts_unless_it_is_an_address_or_a_number(talk, script, state):
    assert talk(script).state == state


def test_an_order_that_lists_no_items_goes_to_staff(api, stock_shop):
    stock_shop(order("#9", "delivered", items=[]))
    assert api.chat("mia").say("I want to return #9").state == "human"


def test_an_item_that_left_the_order_is_asked_for_again(mia, shop):
    mia.say("exchange the sweater in 1004")
    shop(order("#1004", "delivered", ["SCARF-1", "CANDLE-1"]))
    assert mia.say("L").state == "items"


def test_an_endless_tracking_number_is_not_stored(mia):
    mia.say("return the candle from 1004", "smell", "yes", f"I sent it back, tracking {'1Z' * 300}", "yes")
    assert queries.order("#1004").requests[0].tracking_number is None


def test_the_brake_stops_a_withdrawal_too(mia):
    Live.objects.update(mode="answers_only")
    assert mia.say("withdraw my return on 1004").state == "human"
