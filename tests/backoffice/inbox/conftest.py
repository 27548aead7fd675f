import pytest
from django.test import Client
from django.urls import reverse

from assistant.tickets import hours
from assistant.tickets.models import Desk
from tests.support.staff import sign_in


class Staff(Client):
    """Somebody in the Agents group, signed in to the admin."""

    def __init__(self, name, group="Agents", **details):
        super().__init__()
        self.user = sign_in(self, name.lower(), group, first_name=name, **details)

    def page(self, name, *arguments, **query):
        response = self.get(reverse(f"inbox:{name}", args=arguments), query)
        assert response.status_code == 200
        return response.text

    def act(self, chat, do, **fields):
        return self.post(reverse("inbox:act", args=[chat.id]), {"do": do, **fields})

    def submit(self, name, *arguments, **fields):
        return self.post(reverse(f"inbox:{name}", args=arguments), fields, follow=True).text


@pytest.fixture
def staff(db):
    return Staff


@pytest.fixture
def ana(staff):
    return staff("Ana", email="ana@shop.example")


@pytest.fixture
def always_open(db):
    Desk.objects.create(shifts=[[day, "00:00", "00:00"] for day in range(7)])
    hours.desk.forget()


@pytest.fixture
def mail_on(settings):
    settings.MAIL_CONFIGURED = True


@pytest.fixture
def heard(api):
    """The texts that have come in a chat since its last answer."""

    def since(chat):
        lines = api.call(f"conversations/{chat.id}/transcript")["lines"]
        return [line["text"] for line in lines if line["id"] > chat.answer["replies"][-1]["id"]]

    return since
