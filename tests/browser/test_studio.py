"""An operator in the studio and a shopper in the widget, against the real server."""

import pytest
from playwright.sync_api import expect

from tests.support.inbox import admin_page
from tests.support.server import Server, eventually
from tests.support.shop import PRODUCTS, order
from tests.support.staff import sessions_of
from tests.support.widget import PATIENCE, Site

ON_SALE = order("#1002", "delivered", ("SWEATER-1",), customer={"id": "leo"})
ON_SALE["items"][0]["tags"] = ["clearance"]


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        [server.session] = sessions_of(server, "Publishers", "ana")
        yield server.load(products=PRODUCTS, own=[order("#1001", placed=2), ON_SALE]).start()


@pytest.fixture
def page(browser, server):
    expect.set_options(timeout=PATIENCE)
    wide_enough_for_the_menu = {"width": 1400, "height": 900}
    page = admin_page(browser, server, server.session, "/admin/studio/rules/", viewport=wide_enough_for_the_menu)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.context.close()
    assert errors == []


def go(page, *links):
    for name in links:
        page.get_by_role("link", name=name).first.click()
        page.wait_for_load_state()


def add_a_rule(page, question):
    page.locator("section", has_text=question).get_by_role("link", name="Add a rule").click()


def condition(page, fact, comparison, value):
    if page.get_by_label("Fact", exact=True).last.input_value():
        page.get_by_role("button", name="Add a condition").click()
    row = page.locator("#conditions > div").last
    row.get_by_label("Fact", exact=True).select_option(label=fact)
    row.get_by_label("Comparison").select_option(label=comparison)
    row.get_by_label("Value").fill(value)


def save(page):
    page.get_by_role("button", name="Save to the draft").click()
    expect(page.get_by_text("Saved in the draft")).to_be_visible()


def test_the_widget_follows_an_edited_reply_and_rule_with_no_restart(browser, server, page):
    with Site(server) as site:
        chat = site.visit(browser, "mia").open().say("where is my order?").expect("hasn't shipped yet")
        assert "sorry" not in chat.lines[-1].lower()

        go(page, "Replies")
        page.get_by_role("searchbox", name="Search the replies").fill(chat.lines[-1])
        page.keyboard.press("Enter")
        page.wait_for_url("**/?q=*")
        page.locator(".st-replies tbody a").first.click()
        page.get_by_label("English").fill("We are wrapping ")
        page.get_by_role("button", name="order number").click()
        page.get_by_label("Preview with a real order").fill("1001")
        expect(page.locator(".st-bubble").first).to_have_text("We are wrapping #1001")
        save(page)

        go(page, "Rules", "days since the order was placed is more than")
        page.get_by_label("Compare with").select_option(label="this number:")
        page.get_by_role("spinbutton").fill("1")
        expect(page.locator("#notes")).to_contain_text("changes the outcome of 1")
        save(page)
        expect(page.get_by_text("2 unpublished changes")).to_be_visible()

        go(page, "Review and publish")
        page.get_by_role("button", name="Publish now").click()
        eventually(lambda: "wrapping" in server.chat("mia").say("where is #1001").text)
        answer = chat.say("where is my order?").expect("We are wrapping #1001").lines[-1]
        assert "sorry" in answer.lower()


def test_a_misspelt_fact_is_mended_with_a_click(page):
    go(page, "Replies", "Being packed")
    english = page.get_by_label("English")
    english.fill("Packing {{ order.nubmer }} in a hurry")
    page.get_by_role("button", name="Change it to {{ order.number }}").click()
    expect(page.locator(".st-bubble").first).to_have_text("Packing #1042 in a hurry")

    english.evaluate("box => box.setSelectionRange(box.value.indexOf(' in a'), box.value.length)")
    page.get_by_label("only when this is known").select_option(label="promised shipping day")
    expect(page.locator(".st-faint").first).to_have_text("Packing #1042")


def test_the_three_common_rules_are_built_from_drop_downs(page):
    add_a_rule(page, "May the items be returned?")
    condition(page, "the items' tags", "include", "sale")
    page.get_by_label("Refuse: final sale").check()
    expect(page.locator("#notes")).to_contain_text("Check the spelling: sale")
    page.get_by_label("Value").fill("")
    page.get_by_role("button", name="clearance").click()
    expect(page.locator("#sentence")).to_have_text("If the items' tags include “clearance”, then refuse: final sale.")
    save(page)

    go(page, "Add a rule")
    condition(page, "the day the order was placed", "is on or after", "2036-12-01")
    condition(page, "the day the order was placed", "is on or before", "2036-12-31")
    condition(page, "today's date", "is on or before", "2037-01-31")
    page.get_by_label("Allow it").check()
    save(page)
    rows = page.locator(".st-rules tbody tr")
    expect(rows).to_contain_text(["final sale", "from Dec. 1, 2036 to Dec. 31, 2036", "too late", "Otherwise"])

    go(page, "Must staff review an allowed change?", "Add a rule")
    condition(page, "the customer's number of orders", "is at least", "2")
    condition(page, "the hour of the day", "is", "9")
    page.get_by_role("button", name="Remove this condition").last.click()
    condition(page, "the refund", "is less than", "50")
    page.get_by_label("No review").check()
    save(page)
    expect(rows.first).to_contain_text(
        "number of orders is at least 2, and the refund is less than 50, then no review."
    )


def test_the_diagram_is_laid_out_and_a_click_edits_a_reply(page):
    go(page, "Flow diagram", "Cancel an order")
    page.locator(".st-drawn").wait_for()
    boxes = [node.bounding_box() for node in page.locator(".st-node").all()]
    for position, one in enumerate(boxes):
        for other in boxes[:position]:
            sides = (("x", "width"), ("y", "height"))
            assert any(one[at] + one[size] < other[at] or other[at] + other[size] < one[at] for at, size in sides)
    page.locator(".st-graph").get_by_role("link", name="It has shipped", exact=True).click()
    expect(page.locator(".st-bubble").first).to_contain_text("has already shipped")
