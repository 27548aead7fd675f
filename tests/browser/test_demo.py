import re

import pytest
from playwright.sync_api import expect

from tests.support.server import Server, eventually
from tests.support.widget import ChatWidget

pytestmark = pytest.mark.own_database


@pytest.fixture(scope="module")
def demo():
    with Server(postgres="") as server:  # the demo uses no other database
        yield server.start("demo")


@pytest.fixture
def shop(demo, browser):
    with browser.new_context() as context:
        yield ChatWidget(context.new_page()).go(demo.url)


def sign_in(shop, name):
    with shop.page.expect_navigation():
        shop.page.get_by_role("button", name=name).click()
    return shop


def test_a_shopper_asks_where_their_order_is(shop):
    sign_in(shop, "Maya Holt").open().say("where is my order?").expect("1Z999AA10000001042")
    expect(shop.cards).to_contain_text(["#1042"])
    expect(shop.cards.locator(".status")).to_have_text("shipped")
    assert sign_in(shop.close(), "Sign out").open().lines == []


def test_a_chinese_shopper_tries_a_suggestion(shop):
    sign_in(shop, "林晓雨").page.get_by_role("button", name="我的订单到哪了？").click()
    shop.expect("SF1000000020481")
    expect(shop.box).to_have_attribute("placeholder", "请输入您的问题")


def test_a_guest_cancels_an_order_with_the_mailed_code(shop, demo):
    shop.open().say("I want to cancel my order", "#1050", "sam@example.com").press("Yes")
    assert demo.call("orders/%231050")["status"] == "paid"
    mail = shop.page.context.new_page()

    def mailed_code():
        mail.goto(f"{demo.url}/demo/mail")
        return re.search(r"\b\d{6}\b", " ".join(mail.locator("article", has_text="sam@example.com").all_inner_texts()))

    code = eventually(mailed_code)[0]
    shop.say(code).expect("cancelled")
    assert demo.call("orders/%231050")["status"] == "cancelled"
    assert "••••••" in shop.reload().lines
    assert code not in " ".join(shop.lines)


def test_a_second_start_keeps_the_shop_and_prints_a_login_that_works(demo, shop):
    demo.chat("theo").say("cancel order #1048", "yes")
    demo.kill()
    demo.start("demo")
    assert demo.call("orders/%231048")["status"] == "cancelled"
    page = shop.go(f"{demo.url}/admin/login/").page
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", re.findall(r"with the password (\w+)", demo.log.read_text())[-1])
    page.press("[name=password]", "Enter")
    expect(page).to_have_url(f"{demo.url}/admin/", timeout=20_000)
