"""Mail against a real server that is slow, refuses, or hangs up."""

import pytest
from django.urls import reverse

from assistant.mail.models import Mail
from common.jobs.models import Job
from tests.support.clock import later
from tests.support.mail_server import MailServer
from tests.support.shop import LEO, MIA, order

KIM = "kim@example.com"


@pytest.fixture
def server(settings, mail_on):
    with MailServer() as running:
        options = {"host": "127.0.0.1", "port": running.port, "timeout": 2}
        settings.MAILERS = {"default": {"BACKEND": "common.outside.smtp.Backend", "OPTIONS": options}}
        yield running


@pytest.fixture
def hours_pass(run_jobs):
    def wait(hours=14):
        for hour in range(hours):
            with later(hours=hour, minutes=3):
                run_jobs()

    return wait


@pytest.fixture
def chat(ana, api):
    """With a staff reply that is unread."""
    chat = api.chat().say("I want to talk to a person", f"{KIM} or +1 415 555 0199")
    ana.act(chat, "reply", text="Hello")
    return chat


def failed(agent):
    return agent.get(reverse("admin:assistant_mail_changelist")).text


def choose(agent, action):
    chosen = {"action": action, "_selected_action": list(Mail.objects.values_list("id", flat=True))}
    return agent.post(reverse("admin:assistant_mail_changelist"), chosen, follow=True).text


def test_a_server_that_is_slow_to_take_a_mail_gets_it_once(server, chat, ana, hours_pass):
    server.at_message[KIM] = 2.5
    hours_pass()
    [message] = server.received
    assert message["Auto-Submitted"] == "auto-generated"
    assert "was mailed" in ana.page("conversation", chat.id)
    assert not Mail.objects.exists()


def test_a_passing_refusal_is_tried_again_under_one_message_id(server, chat, ana, hours_pass):
    server.at_message[KIM] = "451 Try later"
    hours_pass(1)
    assert "was mailed" not in ana.page("conversation", chat.id)
    assert all(words in failed(ana) for words in ("451 Try later", "Will be tried again"))
    server.at_message.clear()
    hours_pass()
    first, second = server.received
    assert (first["Message-ID"], first["Date"]) == (second["Message-ID"], second["Date"])
    assert "was mailed" in ana.page("conversation", chat.id)


@pytest.mark.parametrize(
    ("step", "answer", "tries", "shown"),
    [
        ("at_recipient", "550 No such <b>user</b>", 1, "550 No such &lt;b&gt;user"),
        ("at_message", "554 Looks like spam", 1, "554 Looks like spam"),
        ("at_message", "hang up", 1, "It may have arrived"),
        ("at_recipient", "452 Mailbox full", 12, "452 Mailbox full"),
    ],
)
def test_staff_see_what_failed_and_can_send_it_again(server, chat, ana, hours_pass, step, answer, tries, shown):
    getattr(server, step)[KIM] = answer
    hours_pass()
    assert len(server.recipients) == tries
    page = ana.page("conversation", chat.id)
    assert shown in page
    assert "was mailed" not in page
    assert shown in failed(ana)
    assert all(words in ana.page("queue") for words in ("1 mail has not been delivered", "415 555 0199"))

    getattr(server, step).clear()
    assert "again: 1" in choose(ana, "send_again")
    hours_pass()
    assert len(server.recipients) == tries + 1
    assert len({message["Message-ID"] for message in server.received}) == 1
    assert not Mail.objects.exists()


@pytest.mark.parametrize("answer", ["550 No such user", "421 Go away", "hang up"])
def test_one_address_blocks_no_code_to_another(server, api, ana, stock_shop, run_jobs, answer):
    stock_shop(order("#1001"), order("#1002", customer=LEO))
    server.at_recipient[MIA["email"]] = answer
    for _ in range(5):
        refused = api.chat().say("cancel #1001", MIA["email"], "yes")
        run_jobs()
    assert "couldn't send" in api.call(f"conversations/{refused.id}")["replies"][-1]["text"]
    api.chat().say("cancel #1002", LEO["email"], "yes")
    run_jobs()
    assert [message["To"] for message in server.received] == [LEO["email"]]

    assert set(Mail.objects.values_list("body", flat=True)) == {""}
    assert "are not sent again" in choose(ana, "send_again")
    assert not Job.objects.exists()
    assert "off the list: 5" in choose(ana, "dismiss")


def test_a_mail_that_still_waits_does_not_go_to_an_address_that_was_corrected(server, chat, ana, hours_pass):
    server.at_recipient[KIM] = "451 Try later"
    hours_pass(1)
    server.at_recipient.clear()
    ana.act(chat, "contact", email="kim@work.example")
    hours_pass()
    assert [message["To"] for message in server.received] == ["kim@work.example"]
