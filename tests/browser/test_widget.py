"""The widget on another site, in a real browser. Each test has a customer of its own."""

import io
import itertools
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.server import Server, eventually
from tests.support.shop import order, tracking
from tests.support.widget import PATIENCE, ChatWidget, Site, sign

expect.set_options(timeout=PATIENCE)
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
NUMBERS = itertools.count(2000)
MESSAGES = re.compile("/widget/messages")


@pytest.fixture(scope="module")
def server():
    orders = [
        order(f"#{number}", "shipped", customer={"id": f"c{number}", "email": f"c{number}@example.com"})
        for number in range(2000, 2050)
    ]
    orders += [order(number, customer={"id": "two"}) for number in ("#3001", "#3002")]
    orders += [order(f"#400{last}", customer={"id": "many"}) for last in range(5)]
    orders += [order("#3003", customer={"id": "markup"}, items=[{"sku": "X", "name": MARKUP}])]
    with Server() as server:
        yield server.load(own=orders).start()


@pytest.fixture(scope="module")
def shared_site(server):
    with Site(server) as site:
        yield site


@pytest.fixture
def site(shared_site):
    yield shared_site
    shared_site.close_browsers()


@pytest.fixture
def customer():
    return f"c{next(NUMBERS)}"


@pytest.fixture
def chat(site, browser, customer):
    """A signed-in shopper who has had an answer."""
    return site.visit(browser, customer).open().say("where is my order?").expect(tracking(customer[1:]))


def conversation_of(server, site, customer):
    headers = {"Authorization": f"Shopper {site.token(customer)}"}
    return server.http.post(f"/api/v1/widget/session?widget={site.key}", headers=headers).json()["chat"]


@pytest.fixture
def stored(server, site, customer):
    return lambda: [line["text"] for line in conversation_of(server, site, customer)["lines"]]


@pytest.fixture
def staff_says(server, site, customer):
    def say(*texts):
        conversation_id = conversation_of(server, site, customer)["conversation_id"]
        for text in texts:
            server.call(f"conversations/{conversation_id}/replies", {"text": text})

    return say


def new_tab(chat, address):
    return ChatWidget(chat.page.context.new_page()).go(address)


class TestTyping:
    @pytest.mark.parametrize("composing", [{"isComposing": True, "keyCode": 229}, {"keyCode": 229}])
    def test_enter_while_composing_chinese_sends_nothing(self, site, browser, composing):
        chat = site.visit(browser, language="zh-CN").open()
        chat.box.fill("ni hao")
        chat.box.dispatch_event("keydown", {"key": "Enter"} | composing)
        expect(chat.box).to_have_value("ni hao")
        chat.box.fill("你好")
        chat.box.dispatch_event("keydown", {"key": "Enter", "keyCode": 13})
        assert chat.expect("您好").lines[0] == "你好"

    def test_a_double_click_acts_once(self, site, browser):
        chat = site.visit(browser, "two").open()
        chat.box.fill("cancel my order")
        chat.frame.locator("#send").dblclick()
        chat.frame.get_by_role("button", name="#3002").dblclick()
        chat.frame.get_by_role("button", name="Yes").dblclick(delay=60)
        chat.settle().expect("Reference")
        expect(chat.frame.locator("#lines .shopper")).to_have_count(3)
        expect(chat.frame.get_by_role("button", name="#3001")).to_be_disabled()
        assert [len(site.server.call(f"orders/%23{number}")["requests"]) for number in (3001, 3002)] == [0, 1]

    def test_a_message_that_is_too_long_stays_in_the_box(self, chat):
        chat.type("a" * 2001)
        expect(chat.frame.locator("#notice")).to_contain_text("too long")
        expect(chat.box).to_have_value("a" * 2001)

    def test_the_keyboard_alone_will_do(self, site, browser, customer):
        chat = site.visit(browser, customer)
        expect(chat.launcher).to_have_accessible_name("Open the chat")
        expect(chat.launcher).to_be_visible()
        chat.page.keyboard.press("Tab")
        chat.page.keyboard.press("Enter")
        expect(chat.frame.get_by_role("textbox", name="Write a message")).to_be_focused()
        chat.page.keyboard.type("where is my order?\n")
        expect(chat.frame.get_by_role("log")).to_contain_text(tracking(customer[1:]))
        chat.page.keyboard.press("Escape")
        expect(chat.panel).to_be_hidden()
        expect(chat.launcher).to_be_focused()


class TestWhoseChat:
    def test_a_reload_and_a_second_tab_show_the_same_chat(self, site, browser):
        first = site.visit(browser).open()
        second = new_tab(first, site.address()).open()
        first.say("hello")
        second.expect("Hello").say("thanks")
        first.expect("welcome")
        assert len(first.lines) == 4
        assert first.lines == second.lines == first.reload().lines

    @pytest.mark.parametrize("token", ["missing", "expired", "forged", "another's"])
    def test_the_next_person_sees_nothing(self, site, browser, customer, token):
        chat = site.visit(browser).open().say("hello, I am not signed in yet")
        chat.go(site.address(customer)).open().say("where is my order?")
        tokens = {
            "missing": "",
            "expired": site.token(customer, -5),
            "forged": sign("0" * 64, customer),
            "another's": site.token("somebody else"),
        }
        assert chat.go(site.address(token=tokens[token])).open().lines == []
        assert tracking(customer[1:]) not in " ".join(chat.say("where is my order?").lines)
        assert tracking(customer[1:]) in chat.go(site.address(customer)).open().lines[1]

    def test_signing_out_clears_other_tabs(self, site, chat):
        chat.box.fill("half a private thought")
        new_tab(chat, site.address()).open()
        expect(chat.bubbles).to_have_count(0)
        expect(chat.box).to_have_value("")

    def test_the_back_button_does_not_undo_signing_out(self, site, chat):
        chat.go(site.address()).open().page.go_back()
        assert chat.open().lines == []

    def test_a_page_signs_in_and_out_without_loading(self, site, chat, customer):
        chat.page.evaluate("Shopclerk.signOut()")
        expect(chat.bubbles).to_have_count(0)
        chat.page.evaluate("token => Shopclerk.identify(token)", site.token(customer))
        expect(chat.bubbles).to_have_count(2)

    def test_a_token_that_runs_out_takes_the_chat_with_it(self, site, chat, customer):
        chat.page.evaluate("token => Shopclerk.identify(token)", site.token(customer, 3))
        expect(chat.frame.locator("#notice")).to_contain_text("expired")
        assert chat.lines == []

    def test_a_cached_page_fetches_its_token_and_renews_it(self, site, chat, customer, staff_says):
        site.token_on_request = site.token(customer, 4)
        with chat.page.expect_response("**/token"):
            chat.go(site.address(attributes="data-shopper-url=/token"))
        site.token_on_request = site.token(customer)
        with chat.page.expect_response("**/token"):
            chat.open().box.fill("still typing")
        staff_says("Still with you.")
        expect(chat.expect("Still with you.").box).to_have_value("still typing")

    def test_it_works_with_storage_blocked(self, site, browser, customer):
        chat = ChatWidget(site.new_page(browser))
        chat.page.add_init_script("""for (const name of ["localStorage", "sessionStorage", "BroadcastChannel"])
            Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });""")
        chat.go(site.address()).open().say(f"where is #{customer[1:]}?", f"{customer}@example.com")
        chat.expect(tracking(customer[1:]))
        chat.go(site.address(customer)).open().say("hello")
        assert chat.reload().lines[0] == "hello"

    def test_a_mailed_link_opens_the_chat_on_its_own_page(self, site, server, browser, chat, customer):
        conversation_id = conversation_of(server, site, customer)["conversation_id"]
        link = server.python(
            "from assistant.channels.widget.links import Link, link_back;"
            f"print(link_back(Link({conversation_id!r}, 'mia@example.com', is_verified=True, after=0)))"
        )
        address = server.url + link[link.index("/widget/") :]
        alone = ChatWidget(site.new_page(browser), framed=False).go(address).expect(tracking(customer[1:]))
        assert "#" not in alone.page.url
        expect(alone.frame.locator("#welcome .bubble")).to_be_hidden()
        alone.page.reload()
        alone.expect(tracking(customer[1:])).say("thanks")
        chat.expect("welcome")
        expect(alone.go(address + "x").frame.locator("#notice")).to_contain_text("no longer works")
        assert alone.lines == []


class TestConnection:
    def test_an_answer_that_was_lost_is_fetched_again_and_nothing_doubles(self, site, browser, customer, stored):
        def lose_the_answer(route):
            route.fetch()
            route.abort()

        chat = site.visit(browser, customer).open()
        chat.page.route(MESSAGES, lose_the_answer, times=1)
        chat.type("where is my order?").say("thanks").expect("welcome")
        assert len(stored()) == 4
        assert chat.lines == stored()

    def test_a_message_that_cannot_be_sent_waits_for_a_resend(self, chat, stored):
        chat.page.route(MESSAGES, lambda route: route.abort())
        chat.type("thanks")
        expect(chat.frame.locator("#typing")).to_be_visible()
        expect(chat.frame.get_by_role("alert")).to_contain_text("may not have arrived")
        chat.page.unroute(MESSAGES)
        chat.press("Try again").expect("welcome")
        assert chat.lines == stored()
        assert chat.lines.count("thanks") == 1

    def test_a_message_that_was_not_sent_outlasts_a_reload_for_its_writer_alone(self, site, chat, stored):
        chat.page.route(MESSAGES, lambda route: route.abort())
        chat.type("thanks").reload()
        chat.page.unroute(MESSAGES)
        chat.press("Try again").expect("welcome")
        assert stored().count("thanks") == 1

        chat.page.route(MESSAGES, lambda route: route.abort())
        chat.type("my secret").go(site.address()).open()
        expect(chat.frame.locator("#suggestions")).to_be_visible()
        expect(chat.frame.locator("#outbox")).to_be_empty()

    def test_the_stream_resumes_after_a_restart(self, server, chat, staff_says, stored):
        addresses = []
        chat.page.on("request", lambda request: addresses.append(request.url))
        chat.page.route("**/widget/events/**", lambda route: route.abort())
        server.kill()
        expect(chat.frame.locator("#trouble")).to_contain_text("Reconnecting")
        server.start()
        staff_says("one", "two", "three")
        chat.page.unroute("**/widget/events/**")
        chat.page.context.set_offline(True)
        chat.page.context.set_offline(False)
        chat.expect("three").say("four")
        expect(chat.frame.locator("#trouble")).to_be_hidden()
        assert chat.lines == stored()
        assert chat.lines[-4:] == ["one", "two", "three", "four"]
        assert any(address.endswith("after=2") for address in addresses)
        assert not any("eyJ" in address for address in addresses)  # how every JWT starts

    def test_unread_replies_are_counted_until_the_chat_is_opened(self, server, site, chat, customer, staff_says):
        eventually(lambda: conversation_of(server, site, customer)["read_id"] == 2)
        chat.close()
        staff_says("one", "two")
        expect(chat.badge).to_have_text("2")
        chat.page.reload()
        expect(chat.launcher).to_have_accessible_name("Open the chat (unread: 2)")
        expect(chat.open().badge).to_be_hidden()
        eventually(lambda: conversation_of(server, site, customer)["read_id"] == 4)


class TestOnThePage:
    def test_html_in_a_message_or_a_product_name_stays_text(self, site, browser):
        chat = site.visit(browser, "markup").open().say("where is my order?", MARKUP)
        expect(chat.cards.first).to_contain_text(MARKUP)
        assert MARKUP in chat.lines[1]
        assert MARKUP in chat.lines
        assert chat.frame.locator("#lines :is(img, b)").count() == 0

    def test_only_web_addresses_become_links(self, chat, staff_says):
        staff_says("见https://shop.example/a?b=1。(https://shop.example/c). javascript:x https://a.example@b.example")
        links = chat.expect("javascript:x").replies.last.get_by_role("link")
        assert links.evaluate_all("all => all.map(link => [link.href, link.rel])") == [
            ["https://shop.example/a?b=1", "noopener noreferrer"],
            ["https://shop.example/c", "noopener noreferrer"],
        ]

    def test_the_pages_styles_do_not_reach_it(self, site, browser):
        styles = """<style>body * { display: none !important; opacity: .1 !important; transform: scale(3) !important }
            html { font-size: 60px } button, iframe { width: 5px !important; position: static !important }</style>"""
        plain, styled = (site.visit(browser, head=head).open().say("hello") for head in ("", styles))
        eventually(lambda: plain.panel.bounding_box() == styled.panel.bounding_box())
        assert plain.bubbles.last.bounding_box() == styled.bubbles.last.bounding_box()

    def test_it_fills_a_phone_and_keeps_the_focus(self, site, browser):
        page = site.new_page(browser, viewport={"width": 375, "height": 667})
        chat = ChatWidget(page).go(site.address()).open()
        eventually(lambda: chat.panel.bounding_box() == {"x": 0, "y": 0, "width": 375, "height": 667})
        chat.frame.locator("#send").press("Tab")
        expect(chat.frame.locator("#close")).to_be_focused()
        expect(chat.close().launcher).to_be_visible()

    def test_a_long_answer_is_shown_from_its_start(self, site, browser):
        chat = ChatWidget(site.new_page(browser, viewport={"width": 375, "height": 500})).go(site.address("many"))
        chat.open().say("where is my order?")
        expect(chat.cards.last).not_to_be_in_viewport()
        expect(chat.bubbles.last).to_be_in_viewport(ratio=1)
        expect(chat.say("thanks").bubbles.last).to_be_in_viewport()

    def test_a_site_that_is_not_allowed_gets_no_chat(self, site, browser):
        chat = ChatWidget(site.new_page(browser))
        with chat.page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            chat.go(site.address().replace("localhost", "127.0.0.1"))
        expect(chat.launcher).to_be_hidden()

    def test_only_the_page_that_holds_the_frame_is_heard(self, chat):
        frame = next(frame for frame in chat.page.frames if "/widget/frame/" in frame.url)
        frame.evaluate("postMessage({ type: 'ask', text: 'from a stranger' }, '*')")
        chat.page.evaluate("Shopclerk.ask('thanks')")
        assert "from a stranger" not in chat.expect("welcome").lines


class TestPhotosAndRatings:
    def test_a_photo_for_staff(self, chat, staff_says):
        clip, file = chat.frame.get_by_role("button", name="Attach a photo"), io.BytesIO()
        Image.new("RGB", (64, 48), "teal").save(file, "PNG")
        expect(clip).to_be_hidden()
        staff_says("Can you show me?")
        for content, notice in ((b"words", "JPEG, PNG or WebP"), (file.getvalue(), "^$")):
            with chat.page.expect_file_chooser() as chooser:
                clip.click()
            chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": content})
            expect(chat.frame.locator("#notice")).to_have_text(re.compile(notice))
        expect(chat.reload().frame.get_by_role("img", name="Your photo")).to_have_js_property("naturalWidth", 64)

    def test_a_photo_is_sent_again_when_the_server_is_busy(self, chat, staff_says):
        file = io.BytesIO()
        Image.new("RGB", (64, 48), "teal").save(file, "PNG")
        staff_says("Can you show me?")
        chat.page.route("**/widget/photos/**", lambda route: route.fulfill(status=503), times=2)
        with chat.page.expect_file_chooser() as chooser:
            chat.frame.get_by_role("button", name="Attach a photo").click()
        chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()})
        expect(chat.frame.get_by_role("img", name="Your photo")).to_have_js_property("naturalWidth", 64)

    def test_a_rating_after_thanks(self, server, site, chat, customer):
        chat.say("thanks").frame.get_by_role("radio", name="4 / 5").check()
        chat.press("Send")
        expect(chat.frame.locator("#notice")).to_contain_text("Thank you")
        assert conversation_of(server, site, customer)["rated"]

    @pytest.mark.parametrize("signed_in", [True, False])
    def test_an_ended_chat_is_gone(self, site, browser, customer, signed_in):
        chat = site.visit(browser, customer if signed_in else None).open().say("hello")
        chat.frame.get_by_role("button", name="End chat").click()
        expect(chat.press("Skip").bubbles).to_have_count(0)
        assert chat.open().reload().lines == []
