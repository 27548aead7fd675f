import csv
import html
import io
import re

import pytest
from django.core import mail
from django.urls import reverse
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from assistant.channels.widget.identity import sign_shopper
from assistant.channels.widget.models import Widget
from assistant.conversations.models import Conversation
from assistant.tickets.models import Desk
from backoffice.insights import listing
from backoffice.insights.models import Setup, Total
from backoffice.review import publishing
from common.cache import recent
from common.outside import network
from orders.types import reference
from tests.support import history
from tests.support.past import let_pass
from tests.support.server import free_port
from tests.support.shop import ago, order
from workflows import draft, starter
from workflows.models import Live

LIST = "/admin/insights/conversations/"


def done(client):
    recent.forget_all()
    return set(re.findall(r'data-step="(\w+)" data-done="yes"', client.get("/admin/").text))


def listed(client, address=LIST, **query):
    response = client.get(address, query or None)
    return [row.id for row in response.context["rows"]]


def test_each_step_of_the_checklist_follows_what_is_there(admin_client, stock_shop, settings, figures, client):
    assert done(admin_client) == set()
    Live.objects.update(policy_reviewed_at=timezone.now())
    stock_shop(order("#1001"))
    assert done(admin_client) == {"policy", "orders"}
    content = starter.content()
    answered = content.faqs["payment"].model_dump() | {"answer": {"en": "Cards.", "zh": "银行卡。"}}
    publishing.publish(draft.with_parts(content, {("faqs", "payment"): answered}), "tests")
    Desk.objects.create(shifts=[[0, "09:00", "17:00"]])
    settings.MODEL = "tiny"
    widget = Widget.objects.create(name="shop")
    assert done(admin_client) == {"policy", "orders", "faq", "hours", "model"}
    signed = {"Authorization": f"Shopper {sign_shopper(widget, 'mia')}"}
    client.post(f"/api/v1/widget/messages?widget={widget.key}", {"text": "hi"}, "application/json", headers=signed)
    figures()
    assert "widget" in done(admin_client)


def test_only_a_chat_as_a_customer_counts_as_trying_it(admin_client, stock_shop):
    stock_shop(order("#1001"))
    for customer, counts in (("", False), ("id:mia", True)):
        admin_client.post(reverse("review:playground_become"), {"customer": customer})
        assert "try" not in done(admin_client)
        admin_client.post(reverse("review:playground_act"), {"text": "where is my order?"})
        assert ("try" in done(admin_client)) == counts


def test_the_test_mail_is_done_only_while_it_works(admin_client, settings, monkeypatch):
    def send(to="me@example.com"):
        return admin_client.post(reverse("insights:test_mail"), {"to": to}, follow=True).text

    assert "No mail server is set" in send()
    settings.MAIL_CONFIGURED = True
    assert "not an email address" in send("me")
    assert "mail" not in done(admin_client)
    send()
    assert [each.to for each in mail.outbox] == [["me@example.com"]]
    assert "mail" in done(admin_client)
    monkeypatch.setattr(network, "FIRST_PAUSE", 0.01)
    closed = {"host": "127.0.0.1", "port": free_port()}
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.smtp.EmailBackend", "OPTIONS": closed}}
    assert "ConnectionRefusedError" in send()
    assert "mail" not in done(admin_client)


@pytest.mark.parametrize(("source", "days", "warned"), [("copy", 3, True), ("copy", 0.5, False), ("own", 3, False)])
def test_stale_order_data_shows_a_warning(admin_client, stock_shop, source, days, warned):
    stock_shop(order("#1", as_of=ago(days)), order("#2", as_of=ago(9)), source=source)
    assert ("The newest order data is 3" in admin_client.get("/admin/").text) == warned


def test_every_number_opens_its_conversations(admin_client, figures):
    history.fill(300, days=20, counted=True)
    counted = figures()
    links = {html.unescape(link) for link in re.findall(rf'href="({LIST}\?[^"]+)"', admin_client.get("/admin/").text)}
    assert len(links) > 25
    for link in links:
        figure, count = re.search("figure=(.*)", link)[1], admin_client.get(link).context["count"]
        figure = figure.replace("%3A", ":").replace("%2F", "/")
        if figure.startswith(("conversations", "outcome:", "intent:", "hand_off:", "gave_up:", "first_reply:")):
            assert count == counted[figure] > 0, figure
        elif counted[figure]:
            assert 0 < count <= counted[figure], figure


def test_period_and_release_narrow_the_figures(admin_client, api, shop, figures):
    old = api.chat("mia").say("where is #1001?")
    let_pass(days=40)
    first = api.chat("mia").say("where is #1002?")
    number = publishing.publish(starter.content(), "tests").pk
    second = api.chat("leo").say("where is #2001?")
    figures()
    for query, expected in [
        ({}, [second, first]),
        ({"release": number}, [second]),
        ({"since": ago(45)[:10]}, [second, first, old]),
    ]:
        conversations = admin_client.get("/admin/", query).context["report"].flow_numbers()[0]
        assert conversations.shown == str(len(expected))
        assert listed(admin_client, conversations.link) == [chat.id for chat in expected]


@pytest.mark.parametrize("page", ["/admin/", LIST])
@pytest.mark.parametrize(
    "query",
    [{"since": "soon"}, {"since": "2026-02-02", "until": "2026-01-01"}, {"until": "9999-12-31"}, {"release": "9" * 30}],
)
def test_a_bad_filter_gets_a_message(admin_client, page, query):
    response = admin_client.get(page, query)
    assert response.status_code == 200
    assert "sc-notice sc-bad" in response.text


def test_cost_follows_the_operators_price(admin_client):
    Total.objects.bulk_create(
        Total(day=timezone.localdate(), release=1, figure=name, value=2_500_000) for name in ("model_tokens", "turns")
    )

    def page_with(price):
        return admin_client.post(reverse("insights:price"), {"token_price": price, "currency": "cny"}, follow=True).text

    assert "Give a price" in page_with("-1")
    assert "Cost: 5.00 CNY" in page_with("2")
    assert "No price is set" in page_with("")


def test_the_list_is_searched(admin_client, api, shop, figures):
    mia = api.chat("mia").say("where is #1001?")
    leo = api.chat("leo").say("你好", "100% 不满意，转人工")
    figures()
    ticket = Conversation.objects.get(id=leo.id).tickets.get()
    for typed in ("mia", "MIA@example.com", "1001", "#1001", "Where IS", mia.id, reference(mia.id)):
        assert listed(admin_client, q=typed) == [mia.id], typed
    for typed in ("不满意", "%", str(ticket)):
        assert listed(admin_client, q=typed) == [leo.id], typed
    assert listed(admin_client, q="nothing like it") == []


def test_the_list_is_paged_without_gaps(admin_client):
    history.fill(350)
    seen, query = [], {}
    while True:
        page = admin_client.get(LIST, query).context
        seen += [row.id for row in page["rows"]]
        if not (query := {"before": page["older"]})["before"]:
            break
    assert len(seen) > 2 * listing.PAGE
    assert seen == list(Conversation.objects.order_by("-created_at").values_list("id", flat=True))


def test_a_shoppers_text_stays_text(admin_client, api, monkeypatch):
    monkeypatch.setattr(listing, "_EXPORT_PAGE", 2)
    texts = ["=1+1", "@SUM(A1)", "<b>你好</b>"]
    for text in texts:
        api.chat("+1 555").say(text)
    assert "&lt;b&gt;你好" in admin_client.get(LIST).text
    file = b"".join(admin_client.get(LIST, {"csv": 1}).streaming_content).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(file)))
    assert [row["First message"] for row in rows] == ["<b>你好</b>", "'@SUM(A1)", "'=1+1"]
    assert {row["Shopper"] for row in rows} == {"'+1 555"}


def test_metrics_need_a_key_with_the_scope(client, make_api):
    assert client.get("/metrics").status_code == 401
    assert make_api(["chat", "staff"]).client.get("/metrics").status_code == 403


def test_metrics_hold_the_same_figures(api, make_api, shop, figures):
    api.chat("mia").say("where is #1001?", "I want to talk to a person")
    api.chat("mia").say("cancel #1004", "yes")
    figures()
    Setup.objects.create(id=1, token_price=2)
    text = make_api(["metrics"]).client.get("/metrics").text
    values = {
        (sample.name.removeprefix("shopclerk_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    expected = {
        ("conversations_total",): 2,
        ("turns_total",): 4,
        ("intents_total", "order_status"): 1,
        ("outcomes", "staff"): 1,
        ("hand_offs_total", "asked"): 1,
        ("tickets_waiting",): 1,
        ("requests_pending",): 1,
        ("model_tokens_total",): 0,
        ("model_cost",): 0,
    }
    assert {name: values.get(name) for name in expected} == expected
