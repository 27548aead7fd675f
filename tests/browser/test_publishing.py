"""An operator in the admin and a shopper in the widget, each in a browser of their own, against the real server."""

import pytest
from playwright.sync_api import expect

from tests.support.inbox import admin_page
from tests.support.server import Server, eventually
from tests.support.shop import PRODUCTS, order
from tests.support.staff import sessions_of
from tests.support.widget import PATIENCE, Site

RETURN = "I want to return order {}, it doesn't fit"


@pytest.fixture(scope="module")
def server():
    orders = [order(number, "delivered", ["SWEATER-2"], delivered=20) for number in ("#1001", "#1002", "#1003")]
    with Server() as server:
        [server.session] = sessions_of(server, "Publishers", "pat")
        yield server.load(products=PRODUCTS, own=orders).start()


@pytest.fixture
def page(browser, server):
    page, errors = admin_page(browser, server, server.session, "/admin/releases/history/"), []
    page.on("pageerror", lambda error: errors.append(error))
    expect.set_options(timeout=PATIENCE)
    yield page
    page.context.close()
    assert errors == []


def test_a_shorter_return_window_is_reviewed_published_obeyed_and_rolled_back(browser, server, page):
    def is_refused():
        return server.chat("mia").say(RETURN.format("#1002")).state == "idle"

    earlier = server.chat("mia").say(RETURN.format("#1001"), "yes")

    page.goto(f"{server.url}/admin/studio/policy/")
    page.locator("#id_return_days").fill("14")
    page.get_by_role("button", name="Save and confirm the policy").click()
    page.locator(".sc").get_by_role("link", name="Review and publish").click()
    expect(page.locator("#changes")).to_contain_text("30 → 14")
    impact = page.locator("#impact")  # it comes when the job is done, without a reload by hand
    expect(impact).to_contain_text(
        "1 return that the live rules approve would now be refused as too late, worth $80.00"
    )
    expect(impact.locator(f"a[href*='{earlier.id}']")).to_be_visible()
    assert not is_refused()

    page.get_by_label("Note for the history").fill("Two weeks is enough")
    page.get_by_role("button", name="Publish now").click()
    expect(page.get_by_role("article", name="Release 2")).to_contain_text("Two weeks is enough")

    with Site(server) as site:
        shopper = site.visit(browser, "mia").open()
        shopper.say(RETURN.format("#1002")).expect("14 days")

        page.get_by_role("article", name="Release 1").get_by_role("button", name="Roll back to this").click()
        expect(page.get_by_role("article", name="Release 3")).to_contain_text("A rollback to release 1")
        eventually(lambda: not is_refused())
        shopper.say(RETURN.format("#1002")).press("Yes")
    assert [request["status"] for request in server.call("orders/%231002")["requests"]] == ["approved"]


def test_a_playground_chat_changes_nothing_and_becomes_a_scenario(server, page):
    page.goto(f"{server.url}/admin/releases/playground/")
    page.get_by_role("button", name="Mia Example").click()
    expect(page.get_by_role("heading", name="You are Mia Example")).to_be_visible()
    page.get_by_label("Message", exact=True).fill("I want to exchange order #1003 for size L")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Yes").click()
    expect(page.locator(".rl-trace").last).to_contain_text("Exchange: Approved")
    expect(page.locator(".rl-reply").last).to_be_in_viewport()
    assert server.call("orders/%231003")["requests"] == []

    page.get_by_role("button", name="Save as a scenario").click()
    expect(page.get_by_text("Passes with the draft")).to_be_visible()
