"""Opening hours, and what happens when staff or the shopper are not there."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from assistant.channels.widget.chats import mark_read
from assistant.channels.widget.links import opened
from assistant.conversations.models import Conversation, StoredTurn
from assistant.tickets import hours
from assistant.tickets.models import Desk
from backoffice.inbox.alerts import mail_staff
from backoffice.inbox.models import CallBack
from tests.support.clock import later
from tests.support.shop import MIA, order

PERSON = "I want to talk to a person"
NIGHTS = [[0, "22:00", "06:00"], [1, "22:00", "06:00"]]  # 1 March 2027 is a Monday


@pytest.mark.parametrize(
    ("moment", "holiday", "is_open"),
    [
        ("03-01T21:59", "", False),
        ("03-01T22:00", "", True),
        ("03-02T05:59", "", True),
        ("03-02T06:00", "", False),
        ("03-01T03:00", "", False),
        ("03-02T03:00", "2027-03-02", True),
        ("03-02T23:00", "2027-03-02", False),
        ("03-03T03:00", "2027-03-02", False),
    ],
)
def test_a_night_shift_belongs_to_the_day_on_which_it_starts(moment, holiday, is_open):
    desk = Desk(zone="Asia/Shanghai", shifts=NIGHTS, holidays=[[holiday, holiday, ""]] if holiday else [])
    assert hours.is_open(desk, datetime.fromisoformat(f"2027-{moment}+08:00").astimezone(UTC)) is is_open


def test_shifts_follow_summer_time():
    desk = Desk(zone="America/New_York", shifts=[[0, "09:00", "17:00"]])
    assert [hours.is_open(desk, datetime(2027, 3, day, 13, 30, tzinfo=UTC)) for day in (8, 15)] == [False, True]


@given(st.times(), st.integers(0, 365 * 24 * 60), st.sampled_from(["Europe/London", "Australia/Lord_Howe"]))
def test_shifts_of_a_whole_day_leave_no_gap(start, minutes, zone):
    desk = Desk(zone=zone, shifts=[[day, f"{start:%H:%M}", f"{start:%H:%M}"] for day in range(7)])
    assert hours.is_open(desk, datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes))


def test_hours_are_set_in_the_admin(staff, ana, api):
    form = {"zone": "Asia/Shanghai", "mail_to": "a@shop.example，b@shop.example", "mail_language": "en"}
    form |= {f"{rows}-{count}_FORMS": 0 for rows in ("shifts", "holidays") for count in ("INITIAL", "TOTAL")}
    form |= {"shifts-TOTAL_FORMS": 2, "shifts-0-days": range(7), "shifts-0-opens": "00:00", "shifts-0-closes": "00:00"}
    form |= {"holidays-TOTAL_FORMS": 1, "holidays-0-first": "2020-10-01"}
    owner = staff("Olga", is_superuser=True)
    assert ana.post(reverse("inbox:hours"), form).status_code == 403
    assert "before the first" in owner.submit("hours", **form, **{"holidays-0-last": "2020-09-01"})
    assert "Nobody from our team" in api.chat().say(PERSON).text

    assert "Open now" in owner.submit("hours", **form)
    assert "asked our team to join" in api.chat().say(PERSON).text
    desk = Desk.objects.get()
    assert (desk.mail_to, desk.holidays) == (["a@shop.example", "b@shop.example"], [["2020-10-01", "2020-10-01", ""]])


def test_after_three_minutes_the_shopper_is_told_once_and_can_leave_a_contact(api, always_open, run_jobs, heard):
    chat = api.chat().say(PERSON)
    with later(seconds=170):
        run_jobs()
    assert heard(chat) == []
    with later(seconds=181):
        run_jobs()
    [notice] = heard(chat)
    [ticket] = api.call("tickets")["tickets"]
    assert all(words in notice for words in ("Nobody from our team", ticket["reference"], "email or phone"))
    assert "reach you there" in chat.say("kim@example.com").text
    assert chat.press("Carry on").state == "idle"


@pytest.mark.parametrize("meanwhile", ["taken", "resumed", "asked anew", "told at once"])
def test_the_three_minutes_are_not_announced_when(meanwhile, ana, api, run_jobs, heard, request):
    if meanwhile != "told at once":
        request.getfixturevalue("always_open")
    chat = api.chat().say(PERSON)
    with later(minutes=2):
        if meanwhile == "taken":
            ana.act(chat, "take")
        if meanwhile in ("resumed", "asked anew"):
            chat.press("Carry on")
        if meanwhile == "asked anew":
            chat.say(PERSON)
            StoredTurn.objects.filter(last_id=chat.answer["replies"][-1]["id"]).update(created_at=timezone.now())
    with later(minutes=4):
        run_jobs()
    assert heard(chat) == []


def test_staff_get_one_mail_for_all_that_waits(ana, staff, api, stock_shop, mail_on, run_jobs, mailoutbox):
    def mailed():
        mailoutbox.clear()
        mail_staff()
        run_jobs()
        return [each for each in mailoutbox if each.to != [MIA["email"]]]

    staff("Olga", group="", email="olga@shop.example")
    stock_shop(order("#1001", "packing"))
    waiting, taken = api.chat().say(PERSON), api.chat().say(PERSON)
    api.chat("mia").say("cancel #1001", "yes")
    ana.act(taken, "reply", text="Hello")
    [mail] = mailed()
    assert (mail.to, mail.subject) == (["ana@shop.example"], "Shopclerk: 2 things wait for you")
    assert waiting.id in mail.body
    assert "Cancellation · #1001" in mail.body

    taken.say("are you still there?")
    assert mailed() == []
    with later(minutes=4):
        assert "Waits for an answer from Ana" in mailed()[0].body
        assert mailed() == []


@pytest.fixture
def in_widget(api):
    def start(customer, *texts):
        chat = api.chat(customer).say(*texts)
        Conversation.objects.filter(id=chat.id).update(channel_kind="widget")
        return chat

    return start


@pytest.fixture
def time_passes(run_jobs, mail_on):
    def wait():
        with later(minutes=10):
            run_jobs()

    return wait


def test_unread_replies_are_mailed_together_with_a_link_back(ana, in_widget, time_passes, mailoutbox):
    chat = in_widget(None, "转人工", "kim@example.com")
    ana.act(chat, "reply", text="已读的回复")
    mark_read(Conversation.objects.get(), 99)
    for do, text in (("reply", "第一句"), ("note", "内部备注"), ("reply", "第二句"), ("resolve", "")):
        ana.act(chat, do, text=text)
    time_passes()
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == (["kim@example.com"], "客服给您的回复")
    assert mail.body.split("\n\n")[1:-1] == ["第一句", "第二句"]
    assert opened(mail.body.rpartition("#")[2])[1].id == chat.id


def test_a_shopper_who_answers_gets_no_mail(ana, in_widget, time_passes, mailoutbox):
    chat = in_widget(None, PERSON, "kim@example.com")
    ana.act(chat, "reply", text="Hello")
    chat.say("hi")
    time_passes()
    assert mailoutbox == []


def test_another_channel_is_mailed_only_where_a_contact_was_left(ana, api, stock_shop, time_passes, mailoutbox):
    stock_shop(order("#1001"))
    for chat in (api.chat("mia").say(PERSON), api.chat().say(PERSON, "kim@example.com")):
        ana.act(chat, "reply", text="Hello")
    time_passes()
    assert [(mail.to, "http" in mail.body) for mail in mailoutbox] == [(["kim@example.com"], False)]


def test_with_only_a_phone_it_is_a_call_back_until_somebody_calls(ana, in_widget, time_passes):
    chat = in_widget(None, PERSON, "+14155550199")
    ana.act(chat, "reply", text="Hello")
    ana.act(chat, "resolve")
    time_passes()
    assert "4155550199" in ana.page("queue")
    ana.act(chat, "called")
    assert "4155550199" not in ana.page("queue")


@pytest.mark.parametrize(("email", "mails", "calls"), [(MIA["email"], 1, 0), (None, 0, 1)])
def test_an_unread_decision_follows_once(email, mails, calls, api, stock_shop, in_widget, time_passes, mailoutbox):
    stock_shop(order("#1001", "packing", customer=MIA | {"email": email}))
    in_widget("mia", "cancel #1001", "yes")
    time_passes()
    mailoutbox.clear()
    api.call(f"requests/{api.call('requests')['requests'][0]['id']}/approve", {})
    time_passes()
    assert (len(mailoutbox), CallBack.objects.count()) == (mails, calls)
