import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.understanding.masking import mask


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("mail Bo.Li+shop@example.co.uk now", "mail [email] now"),
        ("邮箱是ｂｏ＠ｅｘａｍｐｌｅ．ｃｎ谢谢", "邮箱是[email]谢谢"),
        ("bo @ example.org", "[email]"),
        ("call +1 (202) 555-0117 please", "call [number] please"),
        ("手机139 1234 5678谢谢", "手机[number]谢谢"),
        ("电话幺三九一二三四五六七八", "电话[number]"),
        ("card 5500-0000-0000-0004, cvv 123", "card [number], cvv [code]"),
        ("身份证11010519491231002X", "身份证[number]"),
        ("ssn 078-05-1120", "ssn [number]"),
        ("my code is 4821", "my code is [code]"),
        ("4821 is my code", "[code] is my code"),
        ("验证码：482 193", "验证码:[code]"),
        ("482193", "[number]"),
        ("hi, my name is Maya Holt", "hi, my name is [name]"),
        ("我叫王小明，查订单", "我叫[name],查订单"),
        ("password: hunter2!", "password: [code]"),
        ("see https://shop.example/o?token=abc", "see [link]"),
        ("send it to 4 Old Mill Road, Apt 2", "send it to [address]"),
        ("改成北京市朝阳区示例街5号3单元201", "改成[address]"),
    ],
)
def test_personal_details_are_masked(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "text", ["where is #1042", "2 mugs for 1299.00 on 2027-01-04", "my promo code does not work", "3 days on the way"]
)
def test_what_carries_the_meaning_is_kept(text):
    assert mask(text) == text


@given(
    st.lists(st.from_regex(r"[0-9]{3,4}", fullmatch=True), min_size=3, max_size=5),
    st.sampled_from(["", " ", "-", ".", " - ", "\u200b"]),
    st.sampled_from(["", "tel", "phone #", "号码", "telephone"]),
)
def test_no_digit_of_a_long_number_survives(groups, gap, before):
    assert not any(character.isdigit() for character in mask(before + gap.join(groups)))
