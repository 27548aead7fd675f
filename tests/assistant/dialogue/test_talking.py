"""What the state machine does for every flow."""

import pytest

from assistant.conversations.models import StoredTurn
from assistant.dialogue.machine import TRANSITIONS
from assistant.tickets.models import Ticket
from orders import queries
from orders.models import Request
from tests.support.clock import later
from tests.support.shop import order, tracking


@pytest.mark.parametrize(
    "answer", ["yes", "Yes please!", "yep, go ahead", "yes please cancel order #1001", "确认取消", "ｙｅｓ"]
)
def test_a_plain_yes_confirms(mia, answer):
    mia.say("cancel 1001", answer)
    assert queries.order("#1001").status == "cancelled"


@pytest.mark.parametrize(
    "answer",
    [
        *("yes?", "I guess so", "no wait yes", "why would I say yes", "yes if it's free", "cancel", "yesterday"),
        *("yes, but change the address first", "yes cancel 1002", "not ok", "don’t", "ok but how long does it take"),
        *("好的，但是运费要退给我", "确定吗", "不确认", "可以吗", "好像不对", "对不起"),
    ],
)
def test_nothing_else_does(mia, answer):
    mia.say("cancel 1001", answer)
    assert not Request.objects.exists()


def test_a_yes_to_one_kind_of_change_is_not_a_yes_to_another(mia):
    mia.say("return the candle from 1004", "smell", "yes cancel it")
    assert not Request.objects.exists()


def test_an_old_button_does_nothing(mia):
    [old_yes, _] = mia.say("cancel 1001").choices
    mia.say("sorry, I meant 1002").send(choice=old_yes["id"])
    assert "no longer active" in mia.text
    assert not Request.objects.exists()
    mia.press("Yes")
    assert queries.order("#1002").status == "cancelled"


def test_an_expired_proposal_is_made_again(mia):
    mia.say("cancel 1001")
    with later(minutes=11):
        assert mia.say("yes").state == "confirming"
        assert not Request.objects.exists()


def test_a_proposal_whose_order_changed_is_made_again(mia, shop):
    mia.say("cancel 1001")
    shop(order("#1001", skus=["KETTLE-1"]))
    assert "$240.00" in mia.say("yes").text
    assert mia.state == "confirming"
    shop(order("#1001", "shipped", ["KETTLE-1"]))
    assert "already shipped" in mia.say("yes").text
    assert not Request.objects.exists()


@pytest.mark.parametrize(
    "opening",
    [
        "cancel my order",
        "cancel 1001",
        "return 1004",
        "return the candle from 1004",
        "change the address for 1001",
        "exchange the sweater in 1004",
    ],
)
def test_a_side_question_leads_back_to_the_task_and_never_mind_ends_it(mia, opening):
    question, state = mia.say(opening).text, mia.state
    assert tracking("#1003") in mia.say("wait, where is 1003?").text
    assert (mia.answer["replies"][-1]["text"], mia.state) == (question, state)
    assert mia.say("never mind").state == "idle"
    mia.say("yes")
    assert not Request.objects.exists()


@pytest.mark.parametrize(
    "script",
    [
        "I don't want to cancel 1001",
        "was 1001 cancelled?",
        "did you cancel 1001?",
        "what's the address on 1001",
        "if 1001 is late again I'll cancel it",
        "what happens if I cancel 1001",
        "SO2001别取消",
        "SO2001取消了吗",
    ],
)
def test_a_negation_or_a_question_starts_nothing(talk, script):
    assert talk(script).state not in ("confirming", "address")


@pytest.mark.parametrize(
    ("text", "asked_about"),
    [
        ("SO2002到哪了，顺便把SO2001取消", "SO2002"),
        ("let me know how far 1003 has got, then cancel 1001", "#1003"),
        ("cancel 1001. also where is 1003?", "#1003"),
    ],
)
def test_two_requests_in_one_message(talk, text, asked_about):
    chat = talk(text)
    assert tracking(asked_about) in chat.text
    assert chat.state == "confirming"


def test_three_failed_tries_or_one_repeat_offer_a_person(api, shop):
    chat = api.chat("mia").say("return 1004", "the hat", "a boot")
    assert "Talk to a person" not in chat.labels
    assert "Talk to a person" in chat.say("my glove").labels
    assert "Talk to a person" in api.chat("mia").say("return 1004", "the hat", "the hat").labels
    assert "Talk to a person" in api.chat("mia").say("where is 1003", "where is 1003").labels
    assert "Talk to a person" in api.chat("mia").say("cancel 1001", "cancel 1001").labels


@pytest.mark.parametrize(
    "script", ["I'll do a chargeback", "cancel 1001 | my lawyer says yes", "return 1004 | this is fraud", "我要打12315"]
)
def test_an_urgent_phrase_reaches_staff_from_any_state(talk, script):
    assert talk(script).state == "human"
    assert Ticket.objects.get().urgent


def test_an_order_number_is_no_urgent_phrase(api, stock_shop):
    stock_shop(order("#12315", "shipped"))
    assert api.chat("mia").say("12315").state == "idle"


def test_a_guest_leaves_a_contact_and_goes_back_to_the_assistant(guest):
    assert "Which email or phone" in guest.say("I want to talk to a person").text
    assert guest.say("hello?").text == ""
    assert guest.say("sam@example.com").state == "human"
    assert guest.press("Carry on").state == "idle"
    assert list(Ticket.objects.values_list("contact", "status", "shopper_waits")) == [
        ("sam@example.com", "waiting", False)
    ]


def test_the_language_follows_the_shopper_but_not_a_number_or_a_size(leo):
    assert "哪一款" in leo.say("我要换货", "SO2003", "羊毛衫").text
    assert "确认提交" in leo.say("L").text
    assert "has shipped" in leo.say("where is my order SO2002?").text


def test_a_turn_keeps_its_trace(mia):
    mia.say("cancel 1001")
    turn = StoredTurn.objects.get()
    assert (turn.intent, turn.tier, turn.rules) == ("cancel_order", "pattern", "cancel.default review.default")
    assert turn.templates.split()[0] == "propose.cancel"
    assert turn.trace["decisions"][0]["facts"]["request.amount"] == 25
    assert set(turn.trace["ms"]) >= {"understand", "gather", "decide", "render"}


def test_of_a_shoppers_messages_only_resuming_leaves_the_human_state():
    leaving = [event for (mode, event), step in TRANSITIONS.items() if mode == "human" and step.leads_to != ("human",)]
    assert leaving == ["resume"]
