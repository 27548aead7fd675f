"""A word that may only acknowledge, or that asks, confirms nothing."""

import pytest

from assistant.conversations import updates
from orders.models import Request
from workflows.facts import Phrase


@pytest.mark.parametrize(
    "script",
    [
        "cancel #1001 | where is #1003? | ok thanks",
        "cancel #1001 | where is #1003? | ok",
        "cancel #1001 | where is #1003? | yeah thanks",
        "cancel #1001 | where is #1003? | alright | ok",
        "cancel #1001 | what's your return policy? | sounds good",
        "cancel #1001 | is the wool sweater in stock? | that's fine",
        "cancel #1001 | hmm let me check with my wife | okay",
        "where is #1003? and cancel #1001 | ok thank you",
        "cancel #1001 | where is #1003? | sure",
        "cancel #1001 | ok...",
        "取消订单SO2001 | 是哦",
        "cancel #1001 | oh it's fine, thanks",
        "change the address on #1001 to 1 New Street, Salem, OR 97301 | sorry, it's correct actually",
        "取消订单SO2001 | SO2002到哪了 | 好的谢谢",
        "取消订单SO2001 | SO2002到哪了 | 嗯嗯",
        "取消订单SO2001 | 是吧",
        "取消订单SO2001 | 对吧",
        "取消订单SO2001 | 可以吧",
        "取消订单SO2001 | 没错吧",
        "取消订单SO2001 | 是我",
    ],
)
def test_a_weak_yes_is_asked_again_and_a_plain_one_then_confirms(talk, script):
    chat = talk(script)
    assert not Request.objects.exists()
    assert chat.state == "confirming"
    chat.say("yes" if script.isascii() else "确认")
    assert Request.objects.count() == 1


@pytest.mark.parametrize(
    "script",
    [
        "cancel #1001 | ok",
        "cancel #1001 | ok thanks",
        "cancel #1001 | where is #1003? | yes",
        "cancel #1001 | where is #1003? | ok cancel it, thanks",
        "cancel #1001 | where is #1003? | ok go ahead",
        "取消订单SO2001 | 好的",
        "取消订单SO2001 | 好吧",
        "取消订单SO2001 | SO2002到哪了 | 好的，取消吧",
    ],
)
def test_a_yes_that_can_mean_nothing_else_confirms(talk, script):
    talk(script)
    assert Request.objects.count() == 1


def test_thanks_for_the_first_change_does_not_confirm_the_second(talk):
    assert talk("cancel #1001 and #1002 | yes | ok thanks").state == "confirming"
    assert Request.objects.count() == 1


def test_thanks_for_a_notice_does_not_confirm(talk):
    chat = talk("cancel #1001")
    updates.tell(chat.id, [Phrase("talk.ok")])
    assert chat.say("ok thanks").state == "confirming"
