"""Numbers and names that look like something else."""

import pytest

from assistant.understanding.entities import options
from tests.support.shop import order, tracking


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("55512345", "tell me about 55512345, where is it?"),
        ("55512345", "where is my order (55512345)"),
        ("55512345", "where are my headphones 55512345"),
        ("55512345", "手机壳55512345到哪了"),
        ("2027-01-15", "where is order 2027-01-15"),
        ("1042.1", "where is order 1042.1"),
        ("1042", "订单1042元旦前能到吗"),
    ],
)
def test_an_order_number_may_look_like_a_phone_a_date_or_an_amount(api, stock_shop, number, text):
    stock_shop(order(number, "shipped"), order("#7", "shipped"))
    assert tracking(number) in api.chat("mia").say(text).text


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("Smart TV", "return the TV from #9"),
        ("伞", "#9的伞我要退货"),
        ("Swap", "I want to return #9 | swap"),
        ("Decorative Bowl", "I bought 2 decorative bowls and want to return them"),
    ],
)
def test_a_name_may_be_short_or_an_everyday_word(api, stock_shop, name, script):
    items = [{"sku": "A", "name": name, "price": "10"}, {"sku": "B", "name": "Teapot", "price": "10"}]
    stock_shop(order("#9", "delivered", items=items, total="20"))
    chat = api.chat("mia").say(*script.split(" | "), "too big")
    assert chat.state == "confirming"
    assert name in chat.text
    assert "Teapot" not in chat.text


def test_an_option_may_begin_with_not():
    variants = [{"lining": "fleece"}, {"lining": "not lined"}]
    assert options.instead_of(variants[0], "the not lined one", variants) == {"lining": {"not lined"}}
    assert options.instead_of(variants[1], "not fleece", variants) == {}
