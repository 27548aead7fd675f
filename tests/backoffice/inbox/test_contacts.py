"""Where staff reach a shopper: only at what they gave as their own, and at the last that they gave."""

import pytest

from tests.support.shop import MIA, order

PERSON = "I want to talk to a person"


@pytest.fixture
def contact(api):
    return lambda: api.call("tickets")["tickets"][0]["contact"]


@pytest.mark.parametrize(
    ("script", "kept"),
    [
        ("paul@gmial.com | Sorry, typo. My email is paul@gmail.com", "paul@gmail.com"),
        ("paul@gmial.com | paul@gmail.com", "paul@gmail.com"),
        ("paul@gmial.com | it's paul@gmail.com, not paul@gmial.com", "paul@gmail.com"),
        ("paul@gmial.com | not paul@gmial.com but paul@gmail.com", "paul@gmail.com"),
        ("paul@gmail.com | actually call me on +1 415 555 0199 instead", "+1 415 555 0199"),
        ("4155550198 | sorry, 4155550199", "4155550199"),
        ("You can reach me at paul@gmail.com.Thanks", "paul@gmail.com"),
        ("It was a gift for bob@other.example. My email is paul@gmail.com", "paul@gmail.com"),
        ("my order number is 20481234567, email: paul@gmail.com", "paul@gmail.com"),
        ("paul@gmial.com | I typed it wrong, the right one is paul@gmail.com", "paul@gmail.com"),
        ("call 503-555-0123", "503-555-0123"),
        ("WhatsApp +44 7700 900123", "+44 7700 900123"),
        ("my email used to be a@example.com, now it's b@example.com | yes", "b@example.com"),
        ("don't email me at kim@example.com, call 503-555-0123 | yes", "503-555-0123"),
        ("发邮件到 li@example.com 就行", "li@example.com"),
        ("a@example.com | back to the assistant | my email is b@example.com. can I return things?", "b@example.com"),
        ("a@example.com | 返回机器人 | 换个邮箱 b@example.com", "b@example.com"),
        ("contact: paul@gmail.com", "paul@gmail.com"),
        ("Paul Smith paul@gmail.com | yes", "paul@gmail.com"),
        ("send it to paul@gmail.com | Yes, reach me there", "paul@gmail.com"),
        ("张三 13800001111 | 是的", "13800001111"),
        ("paul@gmail.com is my email", "paul@gmail.com"),
        ("back to the assistant | my email is paul@gmail.com", "paul@gmail.com"),
        ("paul@gmial.com | back to the assistant | oops, I meant paul@gmail.com", "paul@gmail.com"),
        ("I'm going to sue you, write to me at paul@gmail.com", "paul@gmail.com"),
        ("13800001111 | 写错了，是13800002222", "13800002222"),
        ("我的邮箱是ｐａｕｌ＠ｑｑ．ｃｏｍ", "paul@qq.com"),
        ("打13800001111联系我", "13800001111"),
        ("订单号20481234567，电话13800001111", "13800001111"),
    ],
)
def test_the_last_contact_given_is_kept_and_read_back(api, contact, script, kept):
    chat = api.chat().say(PERSON, *script.split(" | "))
    assert contact() == kept
    assert kept in chat.text


@pytest.mark.parametrize(
    "text",
    [
        "my order number is 20481234567",
        "the tracking number is 9400 1000 0000 00",
        "send a surprise gift card to theo@example.com",
        "my husband's email is theo@example.com",
        "I got a strange mail from billing@other.example",
        "the courier called from +1 415 555 0199",
        "your site says contact us at help@shop.example but nobody answers",
        "send it to Bob, email bob@other.example",
        "The parcel was for Bob. Email: bob@other.example",
        "please don't email me at old@work.example",
        "this is not my email: bob@other.example",
        "不要打给我13800001111",
        "20481234567 is my order number",
        "elodie@shop.example said you would refund me",
        "503-555-0123 keeps calling me about this order",
        "13912345678这个号码一直骚扰我",
        "someone changed my email to evil@other.example",
        'my sister said "my email is sis@other.example"',
        "never contact me at kim@example.com",
        "别打我电话13912345678",
        "订单号是20481234567",
        "收件人电话13800001111",
        "帮我把礼品卡发给 theo@example.com",
    ],
)
@pytest.mark.parametrize("apart", [True, False])
def test_what_is_only_mentioned_is_not_kept(api, contact, text, apart):
    api.chat().say(*([PERSON, text] if apart else [f"{PERSON}. {text}"]))
    assert contact() is None


@pytest.mark.parametrize("text", [f"{PERSON}, my email is kim@example.com", "转人工，kim@example.com"])
def test_a_contact_in_the_request_for_a_person_is_not_asked_for(api, contact, text):
    chat = api.chat().say(text)
    assert contact() == "kim@example.com"
    assert "Which email" not in chat.text


@pytest.mark.parametrize(
    "text",
    [
        "wait, that's not my email",
        "that's my ex's email, please don't use it",
        "wrong email, sorry",
        "please remove kim@example.com",
        "I no longer have access to kim@example.com",
        "stop emailing me",
        "邮箱写错了",
        "把我的邮箱删掉",
    ],
)
def test_a_contact_can_be_taken_back(api, contact, text):
    assert "removed" in api.chat().say(PERSON, "kim@example.com").send(text=text, language="en").text
    assert contact() is None


@pytest.mark.parametrize("text", ["{new}, not {old}", "not {old}, {new}", "不是{old}，是{new}"])
def test_a_correction_typed_to_an_agent_replaces_the_contact(ana, api, contact, text):
    chat = api.chat().say(PERSON, "old@example.com")
    ana.act(chat, "take")
    chat.say(text.format(old="old@example.com", new="new@example.com"))
    assert contact() == "new@example.com"


def test_an_email_given_before_asking_for_a_person_is_not_asked_for_again(api, contact):
    assert "Which email" not in api.chat().say("my email is kim@example.com", PERSON).text
    assert contact() == "kim@example.com"


def test_an_order_is_still_found_by_its_email_while_a_ticket_is_open(api, stock_shop):
    stock_shop(order("#1001", "shipped"))
    assert "has shipped" in api.chat().say(PERSON, "back to the assistant", f"order 1001, {MIA['email']}").text


def test_an_email_typed_to_an_agent_is_kept_and_digits_are_not(ana, api, contact):
    chat = api.chat().say(PERSON)
    ana.act(chat, "reply", text="What are your order number and email?")
    assert chat.say("20481234567").text == ""
    assert "kim@example.com" in chat.say("kim@example.com").text
    assert contact() == "kim@example.com"


@pytest.mark.parametrize(("answers", "kept"), [(["yes"], "bob@other.example"), (["no", "yes"], MIA["email"])])
def test_an_address_that_an_agent_may_have_asked_for_is_asked_about(ana, api, stock_shop, contact, answers, kept):
    stock_shop(order("#1001"))
    chat = api.chat("mia").say(PERSON)
    ana.act(chat, "reply", text="Who should get the gift card?")
    assert "Should our team reach you at bob@other.example?" in chat.say("bob@other.example").text
    assert contact() == MIA["email"]
    chat.say(*answers)
    assert contact() == kept


def test_a_correction_leaves_a_pending_change_pending(api, stock_shop, contact):
    stock_shop(order("#1001"))
    chat = api.chat("mia").say(PERSON, "back to the assistant", "cancel #1001", "my email is mia@work.example")
    assert (contact(), chat.state) == ("mia@work.example", "confirming")
    assert "cancelled" in chat.say("yes").text


def test_staff_edit_the_contact(ana, api, contact):
    chat = api.chat().say(PERSON, "kim@exmaple.com")
    assert ana.act(chat, "contact", email="kim at example").status_code == 400
    assert ana.act(chat, "contact", phone="call her").status_code == 400
    assert ana.act(chat, "contact", email=" kim@example.com", phone="+1 415 555 0199").status_code == 200
    assert contact() == "kim@example.com"
    page = ana.page("conversation", chat.id)
    assert all(words in page for words in ("+1 415 555 0199", "Changed the shopper"))
    assert api.call(f"conversations/{chat.id}/contact", {}) == {"email": "", "phone": ""}
