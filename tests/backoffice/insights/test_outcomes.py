import pytest

from assistant.pipeline import runner
from backoffice.insights import rollup
from backoffice.insights.models import Summary
from tests.support.past import let_pass

pytestmark = pytest.mark.usefixtures("shop")


def outcome(chat):
    rollup.roll_up()
    return Summary.objects.get(conversation=chat.id).outcome


@pytest.mark.parametrize(
    ("said", "at_once", "after_a_day"),
    [
        (["where is #1001?", "thanks"], "helped", "resolved"),
        (["订单 #1001 到哪了"], "helped", "resolved"),
        (["cancel #1002", "yes"], "helped", "resolved"),
        (["is the wool sweater in stock?"], "helped", "resolved"),
        (["cancel #1004", "yes"], "request", "request"),
        (["cancel #1002"], "open", "gave_up"),
        (["where is #1001?", "I want to return #1003"], "open", "gave_up"),
        (["cancel #1002", "no"], "no_request", "no_request"),
        (["hello"], "no_request", "no_request"),
        (["cancel #1001"], "not_helped", "not_helped"),
        (["where is #1005?"], "not_helped", "not_helped"),  # late, so staff are offered
        (["how much is shipping?"], "not_helped", "not_helped"),  # the shop has given no answer
        (["how much is shipping?", "where is #1001?"], "not_helped", "not_helped"),
        (["where is #1001?", "I want to talk to a person"], "staff", "staff"),
    ],
)
def test_how_a_conversation_ends(api, said, at_once, after_a_day):
    chat = api.chat("mia").say(*said)
    assert outcome(chat) == at_once
    let_pass(hours=25)
    assert outcome(chat) == after_a_day


def test_an_error_is_not_help(api, monkeypatch):
    chat = api.chat("mia").say("where is #1001?")
    monkeypatch.setattr(runner, "take_turn", lambda turn: 1 / 0)
    chat.say("and #1002?")
    let_pass(hours=25)
    assert outcome(chat) == "not_helped"


def test_nothing_is_resolved_before_a_day_has_passed(api):
    chat = api.chat("mia").say("where is #1001?")
    let_pass(hours=23)
    assert outcome(chat) == "helped"


@pytest.mark.parametrize(
    ("who", "hours", "said", "expected"),
    [
        ("mia", 5, "where is #1001?", "came_back"),
        ("mia", 5, "I want to talk to a person", "came_back"),
        (None, 5, "where is #1001? my email is mia@example.com", "came_back"),
        ("mia", 26, "where is #1001?", "resolved"),
        ("mia", 5, "where is #1002?", "resolved"),
        ("mia", 5, "is the wool sweater in stock?", "resolved"),
        ("leo", 5, "where is #2001?", "resolved"),
    ],
)
def test_coming_back_in_another_conversation(api, who, hours, said, expected):
    first = api.chat("mia").say("where is #1001?")
    let_pass(hours=hours)
    api.chat(who).say(said)
    let_pass(hours=25)
    assert outcome(first) == expected


def test_coming_back_in_the_same_conversation(api):
    chat = api.chat("mia").say("where is #1001?", "thanks")
    let_pass(hours=5)
    chat.say("where is #1001?")
    let_pass(hours=25)
    assert outcome(chat) == "came_back"


def test_guests_are_not_taken_for_one_shopper(api):
    first = api.chat().say("is the wool sweater in stock?")
    api.chat().say("is the linen scarf in stock?")
    let_pass(hours=25)
    assert outcome(first) == "resolved"
