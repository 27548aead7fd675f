import re
from datetime import timedelta
from uuid import uuid4

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import Group, User
from django.db.models import F
from django.test import Client
from django.urls import URLResolver, get_resolver

from assistant.channels.rest.models import ApiKey
from common.cache import recent
from tests.support import staff

PASSWORD = "a long and odd password"
# What each group may open, by how the address starts after /admin/.
_CHATS = ("insights/conversations/", "inbox/conversations/", "releases/told/", "releases/review/<int:review_id>/cases/")
_READING = (*_CHATS, "photos/", "orders/order/")
_DESK = (*_READING, "inbox/", "assistant/mail/", "orders/customer/", "orders/product/", "orders/logentry/")
_STUDIO = (*_READING, "studio/", "releases/")
OWN_PAGES = {"Agents": _DESK, "Editors": _STUDIO, "Publishers": (*_STUDIO, "insights/")}
_EVERYONES = ("login/", "logout/", "password_change/", "jsi18n/", "search/", "autocomplete/")


def member_of(*groups):
    client = Client()
    staff.sign_in(client, f"member {groups}", *groups)
    return client


def admin_pages(patterns=None, prefix=""):
    """Every route under /admin/, but for the catch-alls."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from admin_pages(each.url_patterns, route)
        elif route.startswith("admin/") and "(?P" not in route:
            yield route.removeprefix("admin/")


def opened_by(client):
    pages = [page for page in admin_pages() if page and "<" not in page and not page.startswith(_EVERYONES)]
    answers = {page: client.get(f"/admin/{page}", follow=True) for page in pages}
    assert len(pages) > 30 and not [page for page, answer in answers.items() if answer.status_code >= 500]
    return {page for page, answer in answers.items() if answer.status_code == 200}


@pytest.mark.parametrize("group", OWN_PAGES)
def test_a_group_sees_only_its_own_pages(db, group):
    client = member_of(group)
    opened = opened_by(client)
    assert [page for page in opened if not page.startswith(OWN_PAGES[group])] == []
    front = client.get("/admin/").text
    offered = set(re.findall(r'href="/admin/([^"?#]+)', front)) - set(_EVERYONES)
    assert len(offered) > 4 and offered <= opened
    assert ("Set up your shop" in front) == (group == "Publishers")


@pytest.mark.parametrize("group", OWN_PAGES)
def test_a_group_is_refused_the_details_and_actions_of_other_pages(db, group):
    client, others = (
        member_of(group),
        [page for page in admin_pages() if page not in ("", "studio/")],
    )  # a mere redirect
    others = [page for page in others if not page.startswith((*OWN_PAGES[group], *_EVERYONES, "r/"))]
    answers = {}
    for route in others:
        address = re.sub("<.*?>", "1", re.sub("<uuid:.*?>", str(uuid4()), route))
        answers[route] = {client.get(f"/admin/{address}").status_code, client.post(f"/admin/{address}").status_code}
    # Django's own admin answers these two with a redirect, before it has shown anything.
    let_in = [route for route, statuses in answers.items() if not statuses <= {403, 405}]
    assert [route for route in let_in if not route.endswith(("object_id>/", "object_id>/history/"))] == []
    assert len(others) > 60


def test_staff_in_no_group_see_nothing(db):
    client = member_of()
    assert opened_by(client) == set()
    assert "report" not in client.get("/admin/").context


@pytest.mark.parametrize("page", ["insights/price", "insights/test-mail", "privacy/retention", "privacy/customer"])
def test_agents_and_editors_change_no_setting(db, page):
    assert member_of("Agents", "Editors").post(f"/admin/{page}/").status_code == 403


def sign_in(password, name="ana", address="127.0.0.1"):
    return Client().post("/admin/login/", {"username": name, "password": password}, REMOTE_ADDR=address)


def test_repeated_failures_lock_a_login_for_a_while(db):
    for name in ("ana", "ben"):
        User.objects.create_user(name, password=PASSWORD, is_staff=True)
    assert [sign_in("wrong").status_code for _ in range(5)] == [200, 200, 200, 200, 429]
    locked = sign_in(PASSWORD)
    assert locked.status_code == 429 and "locked for 15 minutes" in locked.text
    assert sign_in(PASSWORD, name="ben").status_code == 302
    assert sign_in(PASSWORD, address="127.0.0.2").status_code == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in(PASSWORD).status_code == 302


def test_a_new_user_can_sign_in_to_their_groups_pages(admin_client):
    agents = Group.objects.get(name="Agents")
    new = {"username": "ana", "password1": PASSWORD, "password2": PASSWORD, "groups": agents.pk}
    assert admin_client.post("/admin/auth/user/add/", new, follow=True).redirect_chain
    assert sign_in(PASSWORD).client.get("/admin/inbox/").status_code == 200
    assert admin_client.get(f"/admin/auth/group/{agents.pk}/change/").status_code == 200


def test_a_keys_secret_is_shown_once_and_revoking_is_final(admin_client, client):
    def works():
        recent.forget_all()
        return client.get("/metrics", headers={"Authorization": f"Bearer {secret}"}).status_code == 200

    fields = {"name": "Prometheus", "scopes": ["metrics"], "channel": "api"}
    shown = admin_client.post("/admin/assistant/apikey/add/", fields)
    secret = re.search(r"sc_[\w-]{40,}", shown.text)[0]
    assert works() and "no-store" in shown["Cache-Control"]
    page = f"/admin/assistant/apikey/{ApiKey.objects.get().pk}/change/"
    assert secret not in admin_client.get(page).text + admin_client.get("/admin/assistant/apikey/").text
    admin_client.post(page, fields | {"name": "Renamed"})
    assert works()
    admin_client.post(page, fields | {"revoked": "on"})
    admin_client.post(page, fields)
    assert not works()
