import time

import jwt
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.channels.widget.models import Widget
from assistant.conversations.models import Conversation
from common.cache import recent
from tests.support.shop import MIA, tracking
from tests.support.widget import sign
from workflows.models import Live


@pytest.mark.parametrize("claims", [{"sub": "mia"}, {"email": "MIA@example.com"}, {"phone": MIA["phone"]}])
def test_the_shop_names_its_shopper_by_id_email_or_phone(shopper, claims):
    assert tracking("#1001") in shopper(**claims).say("where is my order?").text


def test_a_numeric_id_and_a_clock_that_runs_ahead_are_accepted(shopper):
    browser = shopper(17, iat=int(time.time()) + 90).say("hello")
    assert Conversation.objects.get(id=browser.id).customer_id == "17"


def test_a_shopper_without_orders_gets_the_guest_check(shopper):
    browser = shopper("nobody").say("where is order #1001?")
    assert tracking("#1001") not in browser.text
    assert tracking("#1001") in browser.say(MIA["email"]).text


BAD_TOKENS = {
    "another secret": (lambda secret: sign("0" * 64, "mia"), "bad_token", "Signature"),
    "expired": (lambda secret: sign(secret, "mia", -1), "token_expired", "expired"),
    "no expiry": (lambda secret: jwt.encode({"sub": "mia"}, jwt.Key.from_secret(secret, "HS256")), "bad_token", "exp"),
    "milliseconds": (lambda secret: sign(secret, "mia", exp=time.time() * 1000), "bad_token", "seconds"),
    "unsigned": (lambda secret: jwt.encode({"sub": "mia", "exp": 2**32}, None, "none"), "bad_token", "alg"),
    "nobody": (lambda secret: sign(secret, " "), "bad_token", "sub, email or phone"),
    "a list": (lambda secret: sign(secret, ["mia"]), "bad_token", "sub"),
    "a null byte": (lambda secret: sign(secret, "mia\0"), "bad_token", "sub"),
}


@pytest.mark.parametrize(("token", "code", "cause"), BAD_TOKENS.values(), ids=BAD_TOKENS)
def test_a_bad_token_is_refused_with_its_cause(widget, with_token, token, code, cause):
    for path in ("session", "messages"):
        response = with_token(f"Shopper {token(widget.secret)}").post(path, {"text": "hello"})
        assert (response.status_code, response.json()["error"]["code"]) == (401, code)
        assert cause in response.json()["error"]["message"]


@settings(max_examples=60)
@given(st.sampled_from(["Shopper", "Visitor", "Link", "Bearer"]), st.text(st.characters(max_codepoint=255)))
def test_no_made_up_token_gets_in(with_token, scheme, token):
    assert with_token(f"{scheme} {token}").post("messages", {"text": "hello"}).status_code == 401


def test_a_token_is_good_for_its_own_widget_only(widget, with_token):
    other = Widget.objects.create(name="Other")
    assert with_token(f"Shopper {sign(other.secret, 'mia')}").post("session").status_code == 401


def test_nobody_else_reaches_a_conversation(shopper, guest):
    for owner in (shopper("mia").say("hello"), guest().say("hello")):
        for other in (shopper("leo"), guest()):
            assert other.chat is None
            attempts = [
                other.post("messages", {"text": "hi", "conversation_id": owner.id}),
                other.get(f"events/{owner.id}"),
                other.post(f"read/{owner.id}", {"last_id": 1}),
                other.post(f"rating/{owner.id}", {"score": 1}),
                other.post(f"photos/{owner.id}", b"x", "image/jpeg"),
            ]
            assert [response.status_code for response in attempts] == [404] * 5
        assert owner.chat["conversation_id"] == owner.id


def test_the_share_is_stable_and_grows_without_dropping_anyone(shopper):
    people = [shopper(f"customer-{number}") for number in range(100)]

    def shown_at(share):
        Live.objects.update(widget_share=share)
        recent.forget_all()
        return {index for index, person in enumerate(people) if person.post("session").json()["shown"]}

    few = shown_at(20)
    assert few == shown_at(20)
    assert set() == shown_at(0) < few < shown_at(70) < shown_at(100) == set(range(100))
    people[7].say("hello")
    assert shown_at(0) == {7}
