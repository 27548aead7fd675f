"""Agents of a running `Server`, signed in to its admin."""

import json

_SIGN_IN = """
import json
from django.contrib.auth.models import Group, User
from django.test import Client
from assistant.models import Desk

Desk.objects.update_or_create(id=1, defaults={{"shifts": [[day, "00:00", "00:00"] for day in range(7)]}})
sessions = []
for name in {names!r}:
    user, client = User.objects.create(username=name.lower(), first_name=name, is_staff=True), Client()
    user.groups.add(Group.objects.get(name="Agents"))
    client.force_login(user)
    sessions.append(client.cookies["sessionid"].value)
print(json.dumps(sessions))
"""


def open_the_desk(server, *names):
    """Sets hours that never close, and returns a session cookie for each agent."""
    return json.loads(server.python(_SIGN_IN.format(names=names)).splitlines()[-1])


def headers_of(session):
    """What the agent's browser would send with a request."""
    token = "t" * 32
    return {"Cookie": f"sessionid={session}; csrftoken={token}", "X-CSRFToken": token}


def admin_page(browser, server, session, path, **options):
    """In a browser of their own."""
    context = browser.new_context(**options)
    context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
    page = context.new_page()
    page.goto(server.url + path)
    return page
