from html import unescape
from html.parser import HTMLParser

import pytest
from django.test import Client
from django.urls import reverse

from backoffice.review import publishing
from tests.support.staff import sign_in
from workflows import draft


class Page(HTMLParser):
    """A page that was fetched, with its last form filled in as a browser would send it."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.response, self.values, self._inside = client, response, {}, None
        self.url = response.wsgi_request.get_full_path()
        assert response.status_code == 200, response.status_code
        self.html = response.content.decode()
        self.text = unescape(self.html)
        self.feed(self.html[self.html.index('<div class="sc">') :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and given.get("method") == "post":
            self.values = {}
        elif tag in ("textarea", "select") and "name" in given:
            self._inside = (tag, given["name"])
            self.values[given["name"]] = [""]
        elif tag == "option" and self._inside and "selected" in given:
            self.values[self._inside[1]] = [given["value"]]
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("radio", "checkbox") or "checked" in given)
        ):
            self.values.setdefault(given["name"], []).append(given.get("value", ""))

    def handle_data(self, data):
        if self._inside and self._inside[0] == "textarea":
            self.values[self._inside[1]] = [data.removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._inside = None

    def __getitem__(self, name):
        return self.values[name][0]

    def __contains__(self, words):
        return words in self.text

    def submit(self, **typed):
        return Page(self.client, self.client.post(self.url, self.values | typed, follow=True))


class Operator:
    def __init__(self, name, group="Publishers"):
        self.client = Client()
        sign_in(self.client, name, group)

    def open(self, page, *arguments, **query):
        return Page(self.client, self.client.get(reverse(f"studio:{page}", args=arguments), query, follow=True))

    def post(self, page, *arguments, **body):
        return self.client.post(reverse(f"studio:{page}", args=arguments), body)


@pytest.fixture
def make_operator(db):
    return Operator


@pytest.fixture
def ana(db):
    return Operator("ana")


@pytest.fixture
def bo(db):
    return Operator("bo")


@pytest.fixture
def publish(db):
    return lambda: publishing.publish(draft.content(), "tests")
