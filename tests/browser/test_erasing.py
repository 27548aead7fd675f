"""What was on somebody's screen when a customer was erased."""

import pytest
from playwright.sync_api import expect

from tests.support.inbox import admin_page, open_the_desk
from tests.support.server import Server
from tests.support.shop import PRODUCTS, order
from tests.support.widget import PATIENCE, Site

OLDEST_FIRST = "print(*(each.id for each in Conversation.objects.order_by('id')))"


@pytest.fixture
def server():
    with Server() as server:
        [server.session] = open_the_desk(server, "Ana")
        yield server.load(products=PRODUCTS, own=[order("#1001", "shipped")]).start()


def test_open_pages_and_widgets_drop_an_erased_customer(browser, server):
    def follow(conversation_id):
        page = admin_page(browser, server, server.session, f"/admin/inbox/conversations/{conversation_id}/")
        site.contexts.append(page.context)
        expect(page.locator("#lines")).to_contain_text("Mia Example")
        return page

    expect.set_options(timeout=PATIENCE)
    with Site(server) as site:
        mia = site.visit(browser, "mia").open().say("I want to talk to a person, signed Mia Example")
        guest = site.visit(browser).open().say("I want to talk to a person about a gift for Mia Example")
        ids = server.python(OLDEST_FIRST).split()
        hers = follow(ids[0])
        hers.get_by_label("Message", exact=True).fill("Dear Mia")
        mention = follow(ids[1])
        lines = [line.replace("Mia Example", "[erased]") for line in guest.lines]

        server.manage("erase_customer", "--id", "mia", "--yes", "--even-if-open")

        expect(hers.get_by_text("The conversation that you had open was deleted.")).to_be_visible()
        assert "Mia" not in hers.content() + hers.evaluate("JSON.stringify(sessionStorage)")
        expect(mention.locator("#lines")).to_contain_text("a gift for [erased]")
        assert "Mia" not in mention.content()
        expect(mia.bubbles).to_have_count(0)
        expect(guest.bubbles).to_have_text(lines)
        guest.say("still here")
        expect(mention.locator("#lines")).to_contain_text("still here")
