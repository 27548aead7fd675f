import re

import pytest
from django.core import mail

from assistant.conversations.models import Conversation, StoredTurn
from orders import queries
from tests.support.clock import later
from tests.support.server import free_port
from tests.support.shop import ADDRESS, MIA, order, tracking


@pytest.fixture
def last_code(settings, run_jobs):
    settings.MAIL_CONFIGURED = True

    def read():
        run_jobs()
        return re.search(r"\b\d{6}\b", mail.outbox[-1].body)[0]

    return read


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06d}"


@pytest.mark.parametrize(
    "script",
    [
        "where is 1003 | MIA@example.com",
        "where is my order | 1003 | (415) 555-0123",
        "order 1003, mia@example.com",
        "where is 1003, 4155550123",
        "where is my order | 415-555-0123 1003",
        "my phone is +1 415 555 0123 and order is 1003, where is it",
        "where is 1003 | bob@example.com | sorry it's mia@example.com",
        "where is 1033 | mia@example.com | oh it's 1003",
    ],
)
def test_a_guest_reads_a_status_with_the_email_or_phone(guest, script):
    assert tracking("#1003") in guest.say(*script.split(" | ")).text


def test_a_wrong_guess_looks_like_a_missing_order(api, shop):
    real, missing = (api.chat().say(f"where is {number}", "bob@example.com") for number in ("1003", "7777"))
    assert real.text.replace("1003", "7777") == missing.text
    assert real.state == missing.state == "contact"


@pytest.mark.parametrize("guess", ["138****1234", "13800001234", "5550123", "@"])
def test_a_masked_phone_or_part_of_one_proves_nothing(api, stock_shop, guess):
    stock_shop(
        order("#4001", "shipped", customer={"phone": "138****1234", "email": ""}, ship_to={"phone": "4155550123"})
    )
    assert api.chat().say("where is #4001", guess).state == "contact"


def test_guesses_at_one_order_are_limited_across_conversations(api, shop):
    for guess in range(8):
        api.chat().say("where is 1003", f"guess{guess}@example.com")
    assert "too many tries" in api.chat().say("where is 1003", MIA["email"]).text
    with later(minutes=61):
        assert tracking("#1003") in api.chat().say("where is 1003", MIA["email"]).text


def test_guesses_in_one_conversation_are_limited_across_orders(guest):
    for number in range(2000, 2005):
        guest.say(f"where is order {number}, bob@example.com")
    assert "too many tries" in guest.say("where is order 1003, mia@example.com").text


def test_a_proof_is_forgotten_after_an_hour(guest):
    guest.say("where is 1003", MIA["email"])
    with later(hours=2):
        assert guest.say("where is 1003").state == "contact"


def test_a_guest_changes_an_order_only_with_the_code_which_is_stored_nowhere(guest, last_code):
    assert guest.say("cancel 1001", MIA["email"], "yes").state == "code"
    code = last_code()
    assert guest.say("yes", wrong(code)).state == "code"
    assert queries.order("#1001").requests == []

    guest.say(f"it is {code[:3]} {code[3:]}")

    assert queries.order("#1001").status == "cancelled"
    stored = str([*StoredTurn.objects.values("text", "replies", "trace"), *Conversation.objects.values()])
    assert code not in stored
    assert f"{code[:3]} {code[3:]}" not in stored


def test_three_wrong_codes_end_it(guest, last_code):
    guest.say("cancel 1001", MIA["email"], "yes")
    code = last_code()
    assert guest.say(*[wrong(code)] * 3).state == "idle"
    guest.say(code)
    assert queries.order("#1001").requests == []


def test_a_code_expires_and_resends_are_limited(guest, last_code):
    guest.say("cancel 1001", MIA["email"], "yes")
    code = last_code()
    with later(minutes=11):
        assert "expired" in guest.say(code).text
    guest.say("send it again").press("Send a new code")
    assert "can't send any more codes" in guest.say("resend").text
    assert queries.order("#1001").requests == []


def test_without_mail_a_request_waits_for_staff_unverified(guest):
    guest.say("cancel 1001", MIA["email"], "yes")
    found = queries.order("#1001")
    assert (found.status, found.requests[0].status, found.requests[0].verified) == ("paid", "pending", False)


def test_a_guest_never_sees_the_old_address(guest):
    guest.say("change the address on 1001", MIA["email"], "1 New Street, Salem, OR 97301")
    assert guest.state == "confirming"
    assert "Harbour" not in str(guest.answer)


def test_a_guest_without_a_number_gets_the_same_reply_whether_or_not_the_address_matched(api, shop, last_code):
    known, unknown = (
        api.chat().say("where is my order", "I don't have it", email) for email in (MIA["email"], "nobody@example.com")
    )
    assert (known.text, known.state) == (unknown.text, "code")
    assert "#1003" in " ".join(known.say(last_code()).labels)
    assert [message.to for message in mail.outbox] == [[MIA["email"]]]


def test_a_code_that_cannot_be_mailed_is_admitted(api, guest, settings, run_jobs):
    settings.MAIL_CONFIGURED = True
    unreachable = {"host": "127.0.0.1", "port": free_port()}
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.smtp.EmailBackend", "OPTIONS": unreachable}}
    guest.say("cancel 1001", MIA["email"], "yes")
    run_jobs()
    assert "couldn't send the email" in api.call(f"conversations/{guest.id}")["replies"][-1]["text"]


def test_a_guest_cannot_test_a_guess_at_the_address(api, shop):
    right, other = (
        api.chat().say("change the address on 1001", MIA["email"], address).text.replace(address, "")
        for address in (ADDRESS, "1 New Street, Salem, OR 97301")
    )
    assert right == other


def test_the_ending_of_a_number_buys_no_more_guesses_at_it(api, shop):
    for guess in range(8):
        api.chat().say("where is 1003", f"guess{guess}@example.com")
    assert "too many tries" in api.chat().say("where is order 3 1003", MIA["email"]).text


def test_six_digits_in_an_address_or_an_order_number_are_no_code(guest, last_code):
    guest.say("change the address on 1001", MIA["email"], "1 New Street, Salem, OR 97301", "yes")
    assert "Pune 411001" in guest.say("sorry, 14 Park Road, Pune 411001").text
    assert "order 100234" in guest.say("yes", "where is order 100234?").text
