"""A shopper in the widget and agents in the admin, each in a browser of their own, against the real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.inbox import admin_page, headers_of, open_the_desk
from tests.support.server import Server
from tests.support.shop import PRODUCTS, order
from tests.support.widget import PATIENCE, Site

PERSON = "I want to talk to a person"
ORDERS = [order("#1001", "shipped"), *(order(f"#200{number}", "packing") for number in range(3))]


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        server.sessions = open_the_desk(server, "Ana", "Ben", "Cy", "Di")
        yield server.load(products=PRODUCTS, own=ORDERS).start(workers=2)


@pytest.fixture
def admin(browser, server):
    pages, errors = [], []

    def open_page(path, agent=0):
        pages.append(admin_page(browser, server, server.sessions[agent], f"/admin/inbox/{path}"))
        pages[-1].on("pageerror", lambda error: errors.append(error))
        return pages[-1]

    expect.set_options(timeout=PATIENCE)
    yield open_page
    for page in pages:
        page.context.close()
    assert errors == []


def write(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Enter")


def test_a_shopper_and_an_agent_talk_through_reloads_and_lost_connections(browser, server, admin):
    said = []

    def both_see(*texts):
        said.extend(texts)
        expect(agent.locator("#scroller .in-bubble")).to_have_text(said)
        expect(agent.locator("#outbox li")).to_have_count(0)
        expect(shopper.bubbles).to_have_text(said)

    with Site(server) as site:
        agent = admin("")
        shopper = site.visit(browser, "mia").open().say(PERSON).expect("asked our team")
        agent.get_by_role("link", name="Mia Example").click()  # it came without a reload
        both_see(*shopper.lines)
        write(agent, "Hello <b>Mia</b>")
        both_see("Hello <b>Mia</b>")

        agent.get_by_label("Message", exact=True).fill("a draft")
        agent.reload()
        shopper.reload().say("still here")
        both_see("still here")
        expect(agent.get_by_label("Message", exact=True)).to_have_value("a draft")

        agent.context.set_offline(True)
        write(agent, "agent 1")
        write(agent, "agent 2")
        expect(agent.locator("#offline")).to_be_visible()
        shopper.say("shopper 1")
        agent.context.set_offline(False)
        both_see("shopper 1", "agent 1", "agent 2")

        shopper.page.context.set_offline(True)
        shopper.type("shopper 2").type("shopper 3")
        write(agent, "agent 3")
        expect(agent.locator("#lines")).to_contain_text("agent 3")
        shopper.page.context.set_offline(False)
        both_see("agent 3", "shopper 2", "shopper 3")

        # The server gets the reply, its answer is lost, and the agent reloads before the next try.
        agent.route("**/act/", lambda route: (route.fetch(), route.abort()))
        write(agent, "agent 4")
        shopper.expect("agent 4")
        agent.reload()
        agent.unroute_all(behavior="ignoreErrors")
        both_see("agent 4")

        agent.get_by_role("button", name="Resolve").click()
        shopper.expect("closed this chat").say("where is #1001?").expect("DHL")


def test_an_agent_who_is_too_late_keeps_their_words(server, admin):
    chat = server.chat().say("where is #1001?", PERSON)
    ana, ben = (admin(f"conversations/{chat.id}/", agent) for agent in (0, 1))
    ben.get_by_text("Why this reply?").first.click()
    ana.get_by_role("button", name="Take over").click()
    expect(ben.locator("#head")).to_contain_text("Ana has this conversation")
    expect(ben.get_by_text("Templates").first).to_be_visible()  # the update left the trace open

    write(ben, "Hello from Ben")
    expect(ben.locator("#refusal")).to_have_text("Ana has this conversation.")
    expect(ben.get_by_label("Message", exact=True)).to_have_value("Hello from Ben")
    ben.get_by_label("Private note").check()
    write(ben, "They wrote yesterday too")
    expect(ana.locator(".in-note")).to_contain_text("They wrote yesterday too")
    ben.get_by_role("button", name="Wrong").first.click()
    expect(ben.get_by_role("button", name="Wrong", pressed=True)).to_have_count(1)


def test_ticks_outlast_an_update_and_only_they_are_decided(server, admin):
    server.chat("mia").say("cancel #2000", "yes", "cancel #2001", "yes")
    page = admin("requests/")
    page.get_by_label("Select all").check()
    server.chat("mia").say("cancel #2002", "yes")
    page.evaluate("import('/static/inbox/live.js').then((live) => live.refresh())")
    expect(page.locator("#rows tbody tr")).to_have_count(3)
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Approved: 2 requests")).to_be_visible()
    assert [each["order"] for each in server.call("requests?status=pending")["requests"]] == ["#2002"]


def test_of_agents_who_answer_at_once_one_gets_the_chat(server):
    def answer(session):
        address = f"/admin/inbox/conversations/{chat.id}/act/"
        return server.http.post(address, data={"do": "reply", "text": "Hi"}, headers=headers_of(session))

    for opening in (PERSON, "hello"):  # with a ticket, and with none yet
        chat = server.chat().say(opening)
        with ThreadPoolExecutor(4) as agents:
            assert sorted(each.status_code for each in agents.map(answer, server.sessions)) == [200, 409, 409, 409]
        lines = server.call(f"conversations/{chat.id}/transcript")["lines"]
        assert [line["from"] for line in lines].count("staff") == 1


def test_a_shift_and_a_holiday_are_added_and_kept(server, admin):
    server.python(
        "from django.contrib.auth.models import User; User.objects.filter(username='di').update(is_superuser=1)"
    )
    page = admin("hours/", 3)
    page.get_by_role("button", name="Add a shift").click()
    shift = page.locator(".in-row").nth(1)
    shift.get_by_label("Sat").check()
    shift.get_by_label("From").fill("22:00")
    shift.get_by_label("Until").fill("06:00")
    page.get_by_label("First day").fill("2020-10-01")
    for _ in range(2):  # the second time, with what the page itself shows
        with page.expect_navigation():
            page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_text("The opening hours are saved")).to_be_visible()
    expect(shift.get_by_label("Until")).to_have_value("06:00")
    expect(page.get_by_label("Last day")).to_have_value("2020-10-01")
