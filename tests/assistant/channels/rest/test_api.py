"""The chat endpoints: keys, limits, bad input and repeats."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.channels.rest.models import ApiKey
from assistant.conversations.models import StoredTurn
from common.cache import recent
from tests.support.shop import order


def error_of(response):
    return response.status_code, response.json()["error"]["code"]


def test_a_key_needs_to_exist_to_stand_and_to_have_the_scope(client, make_api):
    assert error_of(client.post("/api/v1/messages")) == (401, "unauthenticated")
    assert error_of(client.post("/api/v1/messages", headers={"Authorization": "Bearer x"})) == (401, "unauthenticated")
    reader = make_api(["orders:read"])
    assert error_of(reader.post("messages", {"text": "hi"})) == (403, "missing_scope")
    ApiKey.objects.update(revoked=True)
    recent.forget_all()
    assert error_of(reader.post("messages", {"text": "hi"})) == (401, "unauthenticated")


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ("{not json", "invalid_json", "line 1"),
        ("[" * 5000, "invalid_json", "recursion"),
        ([], "invalid_request", "object"),
        ({"text": 7}, "invalid_request", "text"),
        ({"text": "a" * 2001}, "invalid_request", "2000"),
        ({"text": " \u200b"}, "invalid_request", "not empty"),
        ({"text": "hi", "choice": "x"}, "invalid_request", "either"),
        ({"text": "hi", "wait": "yes"}, "invalid_request", "wait"),
        ({"text": "hi", "customer_id": "a\x00"}, "invalid_request", "customer_id"),
    ],
)
def test_a_bad_body_gets_a_400_that_names_the_cause(api, body, code, cause):
    response = api.post("messages", body)
    assert error_of(response) == (400, code)
    assert cause in response.json()["error"]["message"]


def test_a_conversation_cannot_be_continued_or_read_as_somebody_else(api, make_api):
    mine, as_guest = api.chat("mia").say("hello").id, api.chat().say("hello").id
    for customer, conversation in (("leo", mine), (None, mine), ("mia", as_guest), ("mia", "nothing")):
        body = {"text": "hi", "customer_id": customer, "conversation_id": conversation}
        assert error_of(api.post("messages", body)) == (404, "not_found")
    assert make_api(["chat"], channel="other").get(f"conversations/{mine}").status_code == 404
    assert make_api(["chat"], customer_id="leo").get(f"conversations/{mine}").status_code == 404


def test_a_repeated_message_id_returns_the_first_answer_to_its_own_shopper_only(api, stock_shop):
    stock_shop(order("#1001", "shipped"))
    body = {"text": "where is #1001", "message_id": "1"}
    first = api.call("messages", body | {"customer_id": "mia"})
    assert api.call("messages", body | {"customer_id": "mia"}) == first
    assert StoredTurn.objects.count() == 1
    assert api.call("messages", body | {"customer_id": "leo"})["asking_for"] == "contact"
    other = api.chat("mia").say("hello").id
    reused = body | {"customer_id": "mia", "conversation_id": other}
    assert error_of(api.post("messages", reused)) == (409, "message_id_reused")


def test_guests_who_send_the_same_ids_and_words_stay_apart(api, stock_shop):
    stock_shop(order("#1001", "shipped"))
    first, second = (api.chat().send(text="hi", message_id="1") for _ in range(2))
    proved = first.send(text="where is #1001? mia@example.com", message_id="2").answer
    assert "has shipped" in first.text
    assert second.send(text="where is #1001?", message_id="2").state == "contact"
    assert first.send(text="where is #1001? mia@example.com", message_id="2").answer == proved
    assert StoredTurn.objects.count() == 4


def test_a_visitor_id_makes_a_guests_opening_safe_to_repeat_and_guards_the_conversation(api):
    first, again, other = (api.chat().send(text="hi", message_id="1", visitor_id=name) for name in "aab")
    assert first.answer == again.answer
    assert first.id != other.id
    for visitor in ("b", None):
        body = {"text": "hi", "conversation_id": first.id, "visitor_id": visitor}
        assert error_of(api.post("messages", body)) == (404, "not_found")
    assert first.send(text="thanks", visitor_id="a").state == "idle"


def test_later_replies_are_read_with_after(api):
    chat = api.chat().say("hello")
    [first] = chat.answer["replies"]
    later = chat.say("thanks").answer["replies"]
    assert api.call(f"conversations/{chat.id}")["replies"] == [first, *later]
    assert api.call(f"conversations/{chat.id}?after={first['id']}")["replies"] == later
    assert error_of(api.get(f"conversations/{chat.id}?after=x")) == (400, "invalid_request")


@pytest.mark.parametrize(("rate", "others_served"), [("CHAT_RATE", True), ("KEY_RATE", False)])
def test_past_a_rate_the_answer_is_429_with_retry_after(api, settings, rate, others_served):
    setattr(settings, rate, "2/d")
    api.chat("mia").say("hi", "hi")
    response = api.post("messages", {"text": "hi", "customer_id": "mia"})
    assert error_of(response) == (429, "rate_limited")
    assert int(response["Retry-After"]) > 0
    assert (api.post("messages", {"text": "hi", "customer_id": "leo"}).status_code == 200) == others_served


def test_any_text_gets_a_reply_in_any_state(api, stock_shop):
    stock_shop(order("#1001"), order("#1002", "delivered", ["SWEATER-1", "SCARF-1"]))
    openings = [
        "hi",
        "cancel #1001",
        "return #1002",
        "change the address on #1001",
        "exchange the sweater in #1002",
        "where is #5555",
    ]
    pieces = [
        "#1001",
        "scarf",
        " to ",
        "address",
        "改成",
        "电话",
        ",",
        " and ",
        "5 ",
        "not ",
        "(",
        "@",
        "13月40日的",
        "İ",
        "½",
        "²",
        "٣",
        "{{",
        "\n",
    ]

    @given(st.sampled_from(openings), st.lists(st.sampled_from(pieces) | st.text(max_size=5), max_size=12))
    def check(opening, parts):
        chat = api.chat("mia").say(opening, "".join(parts) + "?")
        assert chat.text or chat.state == "human"
        assert "went wrong" not in chat.text
        assert "出了点问题" not in chat.text

    check()
