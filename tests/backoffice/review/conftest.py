import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from tests.support.shop import LEO, order
from tests.support.staff import sign_in
from workflows import draft


def words_of(response):
    return " ".join(unescape(strip_tags(response.content.decode())).split())


def edit(author="eve", **policy):
    draft.save({("policy", name): value for name, value in policy.items()}, author)


def rule(name, then, *conditions):
    return {"id": name, "then": then, "when": [{"fact": f, "op": op, "value": value} for f, op, value in conditions]}


def set_rules(decision, *rules, first=True):
    """Before or after the rules that the draft has."""
    had = draft.parts_of(draft.content())["rules"][decision]
    draft.save({("rules", decision): [*rules, *had] if first else [*had, *rules]}, "eve")


def reword(key, en, author="eve"):
    draft.save({("replies", key): {"en": en, "zh": draft.content().replies[key]["zh"]}}, author)


class Operator:
    """Somebody signed in to the admin. `page` holds the last page that they saw, and `text` its words."""

    def __init__(self, name, group, run_jobs, *permissions):
        self.client, self.run_jobs = Client(), run_jobs
        sign_in(self.client, name, group, may=permissions)

    def get(self, page, *args, **query):
        self.page = self.client.get(reverse(f"review:{page}", args=args), query, follow=True)
        return self

    def post(self, page, *args, **form):
        self.page = self.client.post(reverse(f"review:{page}", args=args), form, follow=True)
        return self

    @property
    def text(self):
        return words_of(self.page)

    def field(self, name):
        return re.search(f'name="{name}" value="([^"]*)"', self.page.content.decode())[1]

    def review(self):
        self.get("review").run_jobs()
        return self.get("review")

    def publish(self, **form):
        return self.post("publish", reviewed=self.review().field("reviewed"), **form)

    def chat(self, *texts, customer=None):
        """In the playground. With `customer`, a new chat as them; "" is a guest."""
        if customer is not None:
            self.post("playground_become", customer=customer and f"id:{customer}")
        for text in texts:
            self.post("playground_act", text=text)
        return self

    def press(self, label):
        choices = self.page.context["chat"].pretence.state.choices
        return self.post("playground_act", choice=next(choice.id for choice in choices if label in choice.label))

    @property
    def answer(self):
        return "\n".join(self.page.context["chat"].exchanges[-1].replies)

    def keep(self, name="kept"):
        return self.post("playground_act", keep="", name=name)


@pytest.fixture
def editor(db, run_jobs):
    return Operator("eve", "Editors", run_jobs)


@pytest.fixture
def publisher(db, run_jobs):
    return Operator("pat", "Publishers", run_jobs)


@pytest.fixture
def overrider(db, run_jobs):
    return Operator("olga", "Publishers", run_jobs, "override")


@pytest.fixture
def shop(stock_shop):
    stock_shop(
        order("#1001"),
        order("#1002", "delivered", ["SWEATER-2"], delivered=20),
        order("#1003", "delivered", ["SCARF-1"], delivered=18),
        order("#1004", "delivered", ["SCARF-2"], delivered=3),
        order("#1005", "delivered", ["SCARF-1", "CANDLE-1"], delivered=40),
        order("#1006", "shipped", ["KETTLE-1"], placed=4),
        order("SO2001", "delivered", ["CHAHU-1"], customer=LEO, delivered=25),
        order("SO2002", skus=["MAOYI-1"], customer=LEO),
    )
    return stock_shop


@pytest.fixture
def send_back(api, shop):
    """A real shopper returns an order."""

    def send_back(number, customer="mia"):
        chat = api.chat(customer).say(f"I want to return order {number}, it doesn't fit")
        return chat.say("yes") if chat.state == "confirming" else chat

    return send_back
