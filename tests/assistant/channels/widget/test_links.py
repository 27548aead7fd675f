"""What a link in a mail shows and allows."""

import re
from datetime import timedelta

import pytest

from assistant.channels.widget import links
from assistant.channels.widget.models import Rating
from orders.models import LogEntry, Request
from tests.support.clock import later
from tests.support.shop import ADDRESS, MIA, order, tracking

PERSON = "I want to talk to a person"
MOVE = "change the address on #1002 to 1 New Street, Salem, OR 97301"


@pytest.fixture(autouse=True)
def _shop(widget, stock_shop, settings):
    settings.MAIL_CONFIGURED = True
    stock_shop(order("#1002"))


@pytest.fixture
def mailed(run_jobs, mailoutbox):
    """The mail that goes out in the next minutes."""

    def wait():
        mailoutbox.clear()
        with later(minutes=3):
            run_jobs()
        return list(mailoutbox)

    return wait


@pytest.fixture
def follow(api, mailed, with_token):
    """Staff reply, it goes unread, and whoever gets the mail opens its link."""

    def open_link(chat, text="We are looking into it."):
        api.call(f"conversations/{chat.id}/replies", {"text": text})
        [mail] = mailed()
        holder = with_token("Link " + mail.body.rpartition("#")[2])
        holder.id, holder.to = chat.id, mail.to[0]
        return holder

    return open_link


def texts(browser):
    return [line["text"] for line in browser.chat["lines"]]


def test_an_address_that_is_only_mentioned_gets_no_mail(shopper, follow):
    mia = shopper("mia").say(f"{PERSON}. the parcel was a gift for bob@other.example")
    assert follow(mia).to == MIA["email"]


def test_a_mistyped_address_sees_staffs_reply_and_nothing_else(shopper, follow, api):
    mia = shopper("mia").say("where is #1001", PERSON, "my email is mia@exmaple.com")
    api.call(f"conversations/{mia.id}/replies", {"text": "Is it still 4 Harbour Road?"})
    stranger = follow(mia.say("yes"))
    assert stranger.to == "mia@exmaple.com"
    assert texts(stranger) == ["We are looking into it."]

    assert "open the chat on our site" in stranger.say("back to the assistant").text
    stranger.say(MOVE, "yes", "where is #1001", "my email is eve@other.example")
    api.call(f"conversations/{mia.id}/resolve", {})
    stranger.say(MOVE, "yes")
    assert not Request.objects.exists()
    assert tracking("#1001") not in str(stranger.chat)
    assert {ticket["contact"] for ticket in api.call("tickets")["tickets"]} == {"mia@exmaple.com"}
    lines = api.call(f"conversations/{mia.id}/transcript")["lines"]
    assert [line.get("link") for line in lines if line["text"] in (PERSON, MOVE)] == [None, "unverified", "unverified"]


def test_a_stranger_cannot_press_the_shoppers_yes(shopper, follow):
    mia = shopper("mia").say(PERSON, "my email is mia@exmaple.com")
    stranger = follow(mia)
    yes = mia.say("back to the assistant", "cancel #1002").lines[-1]["choices"][0]["id"]
    assert stranger.chat["choices"] == []
    stranger.post("messages", {"choice": yes, "conversation_id": mia.id})
    assert not Request.objects.exists()
    assert "#1002" not in str(stranger.chat)


def test_a_correction_voids_the_link_and_the_reply_goes_to_the_right_address(guest, follow, mailed, api):
    kim = guest().say(PERSON, "kim@exmaple.com")
    stranger = follow(kim)
    stranger.say("who is this?").post(f"read/{kim.id}", {"last_id": 99, "close": True})
    assert kim.chat["read_id"] == 0
    api.call(f"conversations/{kim.id}/contact", {"email": "kim@example.com"})
    assert stranger.post("session").status_code == 401
    [mail] = mailed()
    assert mail.to == ["kim@example.com"]
    assert "We are looking into it." in mail.body


def test_a_reply_that_was_read_through_the_link_is_not_mailed(guest, follow, mailed, api):
    kim = follow(guest().say(PERSON, "kim@example.com"))
    api.call(f"conversations/{kim.id}/replies", {"text": "Found it."})
    kim.post(f"read/{kim.id}", {"last_id": kim.chat["last_id"]})
    assert mailed() == []


def test_a_link_to_the_accounts_own_address_needs_a_code_for_a_change(shopper, follow, mailed):
    mia = shopper("mia").say(PERSON)
    holder = follow(mia)
    assert texts(holder)[0] == PERSON
    assert tracking("#1001") in holder.say("back to the assistant", "where is #1001").text
    assert ADDRESS not in holder.say(MOVE).text
    assert "six-digit code" in holder.say("yes").text
    assert not Request.objects.exists()
    [mail] = mailed()
    holder.say(re.search(r"\d{6}", mail.body)[0])
    assert Request.objects.get().data.verified
    assert "by a mailed link and a code" in LogEntry.objects.get().asked_by


def test_a_guests_code_does_not_count_for_their_link(guest, follow, mailed):
    mia = guest().say("where is my order", "I don't have the number", MIA["email"])
    [mail] = mailed()
    mia.say(re.search(r"\d{6}", mail.body)[0], PERSON)
    assert "six-digit code" in follow(mia).say("back to the assistant", "cancel #1002", "yes").text
    assert not Request.objects.exists()


def test_a_decision_is_not_spelt_out_to_an_address_that_is_not_verified(shopper, stock_shop, api, mailed):
    stock_shop(order("#1003", "packing", customer=MIA | {"email": None}))
    shopper("mia").say("cancel #1003", "yes", PERSON, "my email is mia@exmaple.com")
    api.call(f"requests/{Request.objects.get().id}/approve", {})
    [mail] = mailed()
    assert "There is news" in mail.body
    assert "1003" not in mail.subject + mail.body


def test_a_link_opens_its_conversation_and_no_other(shopper, follow):
    holder = follow(shopper("mia").say(PERSON))
    other = shopper("mia").say("hello").id
    assert holder.get(f"events/{other}").status_code == 404
    assert holder.post("messages", {"text": "hi", "conversation_id": other}).status_code == 404
    assert holder.post("messages", {"text": "hi"}).status_code == 404


def test_a_link_expires(shopper, follow, monkeypatch):
    holder = follow(shopper("mia").say(PERSON))
    monkeypatch.setattr(links, "LIFETIME", timedelta(seconds=-1))
    assert holder.post("session").json()["error"]["code"] == "token_expired"


def test_a_forwarded_link_neither_redirects_mail_nor_files_a_change_that_no_code_can_reach(shopper, follow, stock_shop):
    stock_shop(order("#1003", customer=MIA | {"email": None}))
    mia = shopper("mia").say(PERSON)
    holder = follow(mia).say("my email is eve@other.example", "back to the assistant", "cancel #1003", "yes")
    assert "our team" in holder.text
    assert not Request.objects.exists()
    assert follow(mia).to == MIA["email"]


def test_a_stranger_does_not_replace_the_shoppers_rating(guest, follow):
    kim = guest().say(PERSON, "kim@exmaple.com")
    kim.post(f"rating/{kim.id}", {"score": 5})
    follow(kim).post(f"rating/{kim.id}", {"score": 1})
    assert Rating.objects.get().score == 5
