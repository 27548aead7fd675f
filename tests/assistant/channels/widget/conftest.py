import pytest
from django.test import Client

from assistant.channels.widget.models import Widget
from tests.support.shop import order
from tests.support.widget import sign


class Browser:
    """Calls the widget's endpoints as its frame does."""

    def __init__(self, widget, authorization=""):
        self.key, self.client, self.id = widget.key, Client(headers={"Authorization": authorization}), None

    def get(self, path):
        return self.client.get(f"/api/v1/widget/{path}?widget={self.key}")

    def post(self, path, body=None, content_type="application/json"):
        return self.client.post(f"/api/v1/widget/{path}?widget={self.key}", body or {}, content_type=content_type)

    def say(self, *texts, **more):
        for text in texts:
            response = self.post("messages", {"text": text, "conversation_id": self.id} | more)
            assert response.status_code == 200, response.content
            self.id, self.lines = response.json()["conversation_id"], response.json()["lines"]
        return self

    @property
    def text(self):
        return "\n".join(line["text"] for line in self.lines[1:])

    @property
    def chat(self):
        return self.post("session").json()["chat"]


@pytest.fixture
def widget(stock_shop):
    stock_shop(order("#1001", "shipped"))
    return Widget.objects.create(name="Shop", allowed_origins="https://shop.example")


@pytest.fixture
def with_token(widget):
    return lambda authorization: Browser(widget, authorization)


@pytest.fixture
def shopper(widget, with_token):
    return lambda customer=None, **claims: with_token(f"Shopper {sign(widget.secret, customer, **claims)}")


@pytest.fixture
def guest(with_token):
    return lambda: with_token(f"Visitor {with_token('').post('session').json()['visitor']}")
