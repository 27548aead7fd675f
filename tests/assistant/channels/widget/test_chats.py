from datetime import timedelta

import pytest
from django.utils import timezone

from assistant.channels.widget.models import Rating, ReadMark
from assistant.conversations import updates
from assistant.conversations.models import Conversation
from workflows.facts import Phrase


def test_a_status_comes_with_a_card_and_no_receipts(shopper):
    reply = shopper("mia").say("where is my order?").lines[-1]
    assert [card["number"] for card in reply["cards"]] == ["#1001"]
    assert "facts" not in reply


def test_the_pages_language_counts_until_the_shopper_shows_theirs(guest):
    assert guest().say("123", language="zh-CN").chat["language"] == "zh"
    assert guest().say("where is my order?", language="zh-CN").chat["language"] == "en"


def test_a_first_message_that_is_sent_again_starts_nothing_new(guest):
    browser = guest()
    first, again = (browser.post("messages", {"text": "hello", "message_id": "1"}).json() for _ in range(2))
    assert first == again
    assert Conversation.objects.count() == 1


def test_the_read_mark_moves_only_forward_and_never_past_the_end(guest):
    browser, marks = guest().say("hello", "hello there"), []
    for last_id in (2, 1, 999):
        browser.post(f"read/{browser.id}", {"last_id": last_id})
        marks.append(ReadMark.objects.get().last_id)
    assert marks == [2, 2, browser.lines[-1]["id"]]


def test_an_ended_chat_comes_back_with_news(shopper):
    browser = shopper("mia").say("hello")
    browser.post(f"read/{browser.id}", {"last_id": 2, "close": True})
    assert browser.chat is None
    updates.tell(browser.id, [Phrase("talk.ok")])
    assert (browser.chat["read_id"], browser.chat["last_id"]) == (2, 3)


def test_an_old_chat_is_shown_only_while_something_is_open(guest):
    finished, waiting, told = guest().say("hello"), guest().say("talk to a person"), guest().say("hello")
    updates.tell(told.id, [Phrase("talk.ok")])
    Conversation.objects.update(updated_at=timezone.now() - timedelta(days=2))
    assert [bool(browser.chat) for browser in (finished, waiting, told)] == [False, True, True]


def test_a_rating_is_offered_at_the_end_and_kept_once(shopper):
    browser = shopper("mia").say("where is my order?")
    assert not browser.chat["has_ended"]
    assert browser.say("thanks").chat["has_ended"]
    browser.post(f"rating/{browser.id}", {"score": 2})
    browser.post(f"rating/{browser.id}", {"score": 5, "comment": "quick\0"})
    assert list(Rating.objects.values_list("score", "comment")) == [(5, "quick")]
    assert not browser.chat["has_ended"]


def test_a_rating_is_offered_when_staff_have_finished(guest, api):
    browser = guest().say("talk to a person")
    api.call(f"conversations/{browser.id}/replies", {"text": "Sorted."})
    assert not browser.chat["has_ended"]
    api.call(f"conversations/{browser.id}/resolve", {})
    assert browser.chat["has_ended"]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("messages", {"text": "a" * 2001}, "text"),
        ("messages", "{", "JSON"),
        ("rating/{id}", {"score": 6}, "score"),
        ("rating/{id}", {"score": True}, "score"),
        ("read/{id}", {"last_id": 2**40}, "last_id"),
    ],
)
def test_bad_input_is_refused_with_its_cause(guest, path, body, cause):
    browser = guest().say("hello")
    response = browser.post(path.format(id=browser.id), body)
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]


def test_a_shopper_has_a_rate_limit(guest, settings):
    settings.CHAT_RATE = "2/d"
    response = guest().say("hello", "hello").post("messages", {"text": "hello"})
    assert response.status_code == 429
    assert int(response["Retry-After"]) > 0
