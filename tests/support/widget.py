"""The widget in a real browser: a shop's site to host it, and a page object to use it.

with Server().load(own=orders).start() as server, Site(server) as site:
    chat = site.visit(browser, customer="mia").open()
    chat.say("where is my order?").expect("on its way")
"""

import json
import threading
import time
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

import jwt
from playwright.sync_api import expect

from tests.support.server import eventually

PATIENCE = 20_000  # milliseconds


def create_widget(server, origin, **fields):
    """Its key and its secret."""
    fields = {"name": "tests", "allowed_origins": origin} | fields
    code = f"w = Widget.objects.create(**{fields!r}); print(w.key, w.secret)"
    key, secret = server.python(code).split()[-2:]
    return key, secret


def sign(secret, customer=None, seconds=3600, **claims):
    claims = {"sub": customer, "exp": int(time.time()) + seconds} | claims
    return jwt.encode(claims, jwt.Key.from_secret(secret, "HS256"))


class Site:
    """A shop's site on an origin of its own, with a widget that it may show."""

    def __init__(self, server, **widget_fields):
        self.server, self.contexts = server, []
        self.token_on_request = None  # what /token answers, for `data-shopper-url`
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Pages)
        self._http.site = self
        self.url = f"http://localhost:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, daemon=True).start()
        self.key, self.secret = create_widget(server, self.url, **widget_fields)
        if server.process:  # it reads its widgets once a second
            eventually(lambda: server.http.get(f"/widget/frame/{self.key}").is_success)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close_browsers()
        self._http.shutdown()
        self._http.server_close()

    def close_browsers(self):
        while self.contexts:
            self.contexts.pop().close()

    def token(self, customer=None, seconds=3600, **claims):
        return sign(self.secret, customer, seconds, **claims)

    def address(self, customer=None, *, token="", language="en", head="", attributes=""):
        """Of a page with the widget's tag. With no customer and no token, the shopper is a guest."""
        token = self.token(customer) if customer else token
        return f"{self.url}/?" + urlencode({"token": token, "lang": language, "head": head, "attributes": attributes})

    def new_page(self, browser, **options):
        self.contexts.append(browser.new_context(**options))
        return self.contexts[-1].new_page()

    def visit(self, browser, customer=None, **details):
        """In a browser of their own."""
        return ChatWidget(self.new_page(browser)).go(self.address(customer, **details))

    def html(self, token="", lang="en", head="", attributes=""):
        tag = f'src="{self.server.url}/static/widget/loader.js" data-widget="{self.key}" data-shopper="{escape(token)}"'
        return (
            f'<!doctype html><html lang="{lang}"><meta charset="utf-8"><title>A shop</title>'
            f'<meta name="viewport" content="width=device-width">{head}'
            f"<body><h1>A shop</h1><script {tag} {attributes} async></script>"
        )


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        address, site = urlsplit(self.path), self.server.site
        asked = {name: values[0] for name, values in parse_qs(address.query).items()}
        body = json.dumps({"token": site.token_on_request}) if address.path == "/token" else site.html(**asked)
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


class ChatWidget:
    """The widget on any page: a `Site`'s or the demo's. With `framed=False`, the page of a mailed link."""

    def __init__(self, page, *, framed=True):
        self.page = page
        page.set_default_timeout(PATIENCE)
        self.launcher = page.locator("shopclerk-chat button")
        self.badge = self.launcher.locator("span")
        self.panel = page.locator("shopclerk-chat iframe")
        self.frame = self.panel.content_frame if framed else page
        self.box = self.frame.locator("#text")
        self.bubbles = self.frame.locator("#lines .bubble")
        self.replies = self.frame.locator("#lines .line:not(.shopper)")
        self.cards = self.frame.locator(".card")

    def go(self, address):
        self.page.goto(address)
        return self

    def reload(self):
        self.page.reload()
        return self.open()

    def open(self):
        """Returns once the chat knows who is there."""
        self.launcher.wait_for(state="attached")
        expect(self.frame.locator("#presence")).not_to_be_empty(timeout=PATIENCE)
        expect(self.frame.locator("#send")).to_be_enabled(timeout=PATIENCE)
        if self.launcher.get_attribute("aria-expanded") != "true":
            self.launcher.click()
        self.box.wait_for()
        return self

    def close(self):
        self.frame.locator("#close").click()
        self.panel.wait_for(state="hidden")
        return self

    def type(self, text):
        """Sends it, and does not wait."""
        self.box.fill(text)
        self.box.press("Enter")
        return self

    def say(self, *texts):
        for text in texts:
            self.type(text).settle()
        return self

    def press(self, label):
        self.frame.locator("#scroller button:enabled:visible", has_text=label).last.click()
        return self.settle()

    def settle(self):
        """Until the server has everything that was sent, and has answered."""
        expect(self.frame.locator("#outbox .line")).to_have_count(0, timeout=PATIENCE)
        expect(self.frame.locator("#typing")).to_be_hidden(timeout=PATIENCE)
        return self

    def expect(self, text):
        """Until a reply holds the text."""
        expect(self.replies.filter(has_text=text).last).to_be_visible(timeout=PATIENCE)
        return self

    @property
    def lines(self):
        """The text of every message and reply on the screen, in order."""
        return self.bubbles.all_text_contents()
