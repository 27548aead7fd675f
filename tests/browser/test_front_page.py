"""The front page of the demo, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import Server, eventually

PATIENCE = 20_000
# Where a bar of the chart is on its canvas, and the number that it stands for.
_A_BAR = """canvas => {
    const chart = Chart.getChart(canvas), values = chart.data.datasets[0].data;
    const day = values.indexOf(Math.max(...values));
    return [chart.getDatasetMeta(0).data[day].getCenterPoint(), values[day]];
}"""


@pytest.fixture(scope="module")
def demo():
    with Server(SHOPCLERK_DEMO="1").start("demo") as server:
        yield server


@pytest.fixture
def page(demo, browser):
    with browser.new_context(base_url=demo.url) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda fault: faults.append(fault))
        page.goto("/admin/")
        page.fill("[name=username]", "admin")
        page.fill("[name=password]", re.search(r"password (\w+)", demo.log.read_text())[1])
        page.keyboard.press("Enter")
        page.wait_for_url(f"{demo.url}/admin/")
        yield page
        assert faults == []


def test_numbers_and_bars_open_their_conversations(page):
    expect(page.get_by_text("were made up for the demo")).to_be_visible()
    given_up = page.locator("a[data-outcome=gave_up]")
    count = given_up.locator("strong").inner_text()
    given_up.click()
    expect(page.locator(".in-list [data-outcome=gave_up]")).to_have_count(int(count), timeout=PATIENCE)

    page.goto("/admin/")
    chart = page.locator("canvas[data-series=outcomes]")
    point, resolved = chart.evaluate(_A_BAR)
    chart.click(position=point)
    expect(page.locator(".in-list [data-outcome=resolved]")).to_have_count(resolved, timeout=PATIENCE)
    opening = page.locator(".in-list a").first
    text = opening.inner_text()
    opening.click()
    page.wait_for_url("**/inbox/conversations/**")
    expect(page.get_by_text(text).first).to_be_visible(timeout=PATIENCE)


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    for address in ("/admin/", "/admin/insights/conversations/"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_sample_leaves_work_for_staff_and_mails_nobody(demo):
    assert len(demo.call("tickets?status=waiting")["tickets"]) == 2
    assert {each["kind"] for each in demo.call("requests?status=pending")["requests"]} == {"cancel", "problem"}
    assert demo.python("from demo.models import Mail; print(Mail.objects.count())") == "0"


def test_a_new_conversation_is_counted_by_the_server_itself(demo):
    demo.chat("maya").say("where is #1042?")
    headers = {"Authorization": f"Bearer {demo.key}"}
    counted = 'shopclerk_channel_conversations_total{channel="api"} 1'
    assert eventually(lambda: counted in demo.http.get("/metrics", headers=headers).text, 90)
