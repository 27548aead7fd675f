"""Agents of a running `Server`, signed in to its admin."""

from tests.support.staff import sessions_of

_ALWAYS_OPEN = """
from assistant.tickets.models import Desk

Desk.objects.update_or_create(id=1, defaults={"shifts": [[day, "00:00", "00:00"] for day in range(7)]})
"""


def open_the_desk(server, *names):
    """Sets hours that never close, and returns a session cookie for each agent."""
    server.python(_ALWAYS_OPEN)
    return sessions_of(server, "Agents", *names)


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
