"""These run among the studio's tests, in a copy of the product that has the toy flow."""

import json

import pytest

from assistant.channels.widget import photos
from assistant.conversations.models import Conversation
from assistant.pipeline import release
from backoffice.review import replay, sentences
from common.cache import recent
from tests.support.shop import order
from workflows import draft


@pytest.fixture
def mia(api, ana, publish, stock_shop):
    stock_shop(order("#1001"), order("#1002", skus=["KETTLE-1"]))
    ana.open("intent", "gift_wrap").submit(patterns="gift wrap")
    publish()
    recent.forget_all()
    return api.chat("mia")


def test_it_asks_reads_back_and_waits_for_a_yes(mia):
    assert mia.say("gift wrap please").state == "order"
    assert mia.answer["intent"] == "gift_wrap"
    conversation = Conversation.objects.get()
    assert photos.are_wanted(conversation, conversation.state)
    assert "You want order #1001 gift wrapped." in mia.say("1001").text
    assert "You want order #1002 gift wrapped." in mia.say("sorry, I meant #1002").text
    assert "Our team will wrap order #1002." in mia.say("yes").text


def test_a_rule_decides_it_and_the_review_counts_it(mia, ana, publish):
    assert mia.say("gift wrap #1002").state == "confirming"
    large = [{"fact": "order.total", "op": "above", "value": 100}]
    ana.open("new_rule", "gift_wrap").submit(when=json.dumps(large), then="refuse")
    live = release.snapshot_of(draft.live_content())
    impact = replay.replay(live, release.snapshot_of(draft.content()), lambda done, total: None)
    assert [sentences.shift_sentence(shift) for shift in impact.shifts] == [
        "1 wish for wrapping that the live rules approve would now be refused."
    ]
    publish()
    recent.forget_all()
    assert "too large to wrap" in mia.say("no", "gift wrap #1002").text


def test_the_brake_stops_it(mia, ana):
    page = ana.open("brake")
    assert "Gift wrapping" in page
    page.submit(mode="answers_only")
    assert mia.say("gift wrap #1001").state == "human"


def test_operators_see_it_drawn_and_can_edit_its_replies(ana):
    assert "?flow=gift_wrap" in ana.open("diagram")
    [graph] = ana.open("diagram", flow="gift_wrap").response.context["graphs"]
    assert [(edge["from"], edge["to"]) for edge in graph.edges] == [
        ("start", "order"),
        ("order", "decision:gift_wrap"),
        ("decision:gift_wrap", "propose"),
        ("propose", "done"),
        ("propose", "no"),
    ]
    assert "Staff will wrap it" in ana.open("replies")
    assert "Our team will wrap order" in ana.open("reply", "outcome.gift_wrap")
