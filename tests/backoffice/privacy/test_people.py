import io
import json

import pytest
from django.core.management import CommandError
from django.test import Client
from PIL import Image

from assistant.channels.widget.identity import sign_shopper
from assistant.channels.widget.models import Photo, Widget
from assistant.conversations.models import Conversation
from assistant.webhooks.models import Webhook
from backoffice.insights import report, rollup
from backoffice.insights.models import Total
from orders.models import LogEntry, Order, Request
from tests.support.chat import Chat
from tests.support.shop import LEO, MIA, order
from tests.support.stored import found, run

PAGE = "/admin/privacy/customer/"
ZOLA = {"id": "cust-zq77", "name": "Zola Quimby", "email": "Zola.Quimby@example.org", "phone": "+14155550188"}
HOME = {"name": "Zola Quimby", "phone": "+14155550188", "address": "71 Marzipan Street, Portland, OR 97201"}
# Her id, names, phone, old and new addresses, parcel, and what only she or staff wrote about her.
TRACES = ["zq77", "zola", "quimby", "5550188", "555-0188", "marzipan", "nutmeg", "jd0099500", "sciatica", "trombone"]


def in_widget(customer):
    widget = Widget.objects.create(name="shop")
    client = Client(headers={"Authorization": f"Shopper {sign_shopper(widget, customer)}"})

    def post(path, body, kind="application/json"):
        response = client.post(f"/api/v1/widget/{path}?widget={widget.key}", body, kind)
        assert response.status_code == 200, response.content
        return response.json()

    return post


@pytest.fixture
def zola(api, make_api, stock_shop, settings, admin_client):
    """A customer who has used every way in, among other people. Returns the conversations that are not hers."""
    settings.MAIL_CONFIGURED = True
    Webhook.objects.create(url="http://127.0.0.1:9/", topics=["request", "ticket"])  # no job runs, so nothing is sent
    as_guest = {"name": ZOLA["name"], "email": ZOLA["email"].lower()}
    stock_shop(
        order("#5001", "paid", customer=ZOLA, ship_to=HOME, note="Leave it with Zola's neighbour"),
        order("#5002", "delivered", customer=ZOLA, ship_to=HOME),
        order("#5003", "delivered", customer=ZOLA, ship_to=HOME),
        order("#5004", "shipped", customer=as_guest, ship_to=HOME),
        order("#1001", "shipped", customer=MIA),
        order("#2001", "paid", customer=LEO),
    )
    make_api(customer_id=ZOLA["id"])
    api.chat(ZOLA["id"]).say("change the address on #5001", "8 Nutmeg Lane, Salem, OR 97301", "yes")
    returned = {"customer_id": ZOLA["id"], "order_number": "#5002", "items": [{"sku": "SCARF-1"}], "reason": "sciatica"}
    api.call("tools/confirm_change", {"proposal_id": api.call("tools/propose_return", returned)["proposal_id"]})
    api.call(f"requests/{Request.objects.get(kind='return').id}/done", {"note": "Get well, Zola"})

    post = in_widget(ZOLA["id"])
    chat = Chat(post).say("#5003 arrived broken, it fell on my trombone")
    Image.new("RGB", (40, 40)).save(photo := io.BytesIO(), "JPEG")
    post(f"photos/{chat.id}", photo.getvalue(), "image/jpeg")
    chat.say("yes")
    post(f"rating/{chat.id}", {"score": 2, "comment": "my poor trombone"})

    guest = api.chat().say("where is #5004?", "(415) 555-0188", "I want to talk to a person")
    api.call(f"conversations/{guest.id}/replies", {"text": "Hello Zola"})
    api.call(f"conversations/{guest.id}/notes", {"text": "Mrs Quimby has sciatica"})
    api.chat().say("I want to talk to a person, I am Zola", "zola.quimby@example.org")
    admin_client.post("/admin/releases/playground/become/", {"customer": f"id:{ZOLA['id']}"})
    admin_client.post("/admin/releases/playground/act/", {"text": "where is #5002?"})

    others = [
        api.chat("mia").say("I want to talk to a person", "it is a gift for Zola Quimby, ZOLA.QUIMBY@example.org"),
        api.chat("leo").say("cancel #2001", "yes"),
        api.chat().say("where is #5001?", "guess@example.com"),
        api.chat().say("where is #1001?", "mia@example.com"),
        api.chat().say("hello"),
    ]
    api.call(f"conversations/{others[-1].id}/notes", {"text": "Not the same as 415 555-0188"})
    rollup.roll_up()
    return {chat.id for chat in others}


@pytest.mark.parametrize(
    "named", [["--id", ZOLA["id"]], ["--email", " zola.quimby@EXAMPLE.org"], ["--phone", "415-555-0188"]]
)
def test_nothing_is_left_of_an_erased_customer(zola, named):
    assert {trace for _, trace in found(TRACES)} == set(TRACES)
    assert len({table for table, _ in found(TRACES)}) >= 14
    log, figures = (
        list(LogEntry.objects.order_by("id").values_list("id", "action", "rule")),
        report.summed(Total.objects.all()),
    )
    others = found(["mia@example.com", "leo example", "harbour road"])

    run("erase_customer", *named, "--yes", "--even-if-open")

    assert found(TRACES) == set()
    assert not Photo.objects.exists()
    assert set(Conversation.objects.values_list("id", flat=True)) == zola
    assert found(["mia@example.com", "leo example", "harbour road"]) == others
    assert list(LogEntry.objects.order_by("id").values_list("id", "action", "rule")) == log
    assert Order.objects.get(number="#5002").data.total == 25
    rollup.roll_up()
    assert report.summed(Total.objects.all()) == figures
    with pytest.raises(CommandError, match="Nothing is stored"):
        run("export_customer", *named)


def test_the_admin_still_shows_what_was_kept(zola, admin_client, api):
    run("erase_customer", "--id", ZOLA["id"], "--yes", "--even-if-open")
    pages = [f"/admin/orders/order/{row.pk}/change/" for row in Order.objects.all()]
    pages += [f"/admin/orders/logentry/{row.pk}/change/" for row in LogEntry.objects.all()]
    pages += [f"/admin/inbox/requests/{row.pk}/" for row in Request.objects.all()]
    pages += [f"/admin/inbox/conversations/{id}/" for id in zola]
    assert {admin_client.get(page).status_code for page in [*pages, "/admin/inbox/requests/"]} == {200}
    assert api.call(f"requests/{Request.objects.get(kind='problem').id}/decline", {})["status"] == "declined"


def test_an_export_holds_all_of_theirs_and_nobody_elses(zola, admin_client):
    text = run("export_customer", "--email", ZOLA["email"])
    document = json.loads(text)
    assert [trace for trace in TRACES if trace not in text.lower()] == []
    assert [each["number"] for each in document["orders"]] == ["#5001", "#5002", "#5003", "#5004"]
    assert len(document["conversations"]) == 4
    assert sum(len(each["photos"]) for each in document["conversations"]) == 1
    assert not [other for other in ("mia@", "gift for", "Leo", "guess@") if other in text]
    download = admin_client.post(PAGE, {"kind": "id", "name": ZOLA["id"], "export": ""})
    assert download.json()["conversations"] == document["conversations"]


def test_erasing_takes_a_confirmation_and_minds_what_is_open(zola, admin_client):
    before, asked = found(TRACES), {"kind": "email", "name": ZOLA["email"], "erase": ""}
    with pytest.raises(CommandError, match="Add --yes"):
        run("erase_customer", "--id", ZOLA["id"])
    with pytest.raises(CommandError, match="still open: 3"):
        run("erase_customer", "--id", ZOLA["id"], "--yes")
    assert "Tick the box" in admin_client.post(PAGE, asked).text
    assert "still open: 3" in admin_client.post(PAGE, asked | {"sure": "on"}).text
    assert found(TRACES) == before
    assert "is erased" in admin_client.post(PAGE, asked | {"sure": "on", "even_if_open": "on"}, follow=True).text
    assert found(TRACES) == set()


def test_a_household_is_not_one_customer(api, stock_shop):
    partner = LEO | {"phone": MIA["phone"]}
    stock_shop(order("#1"), order("#2", customer=partner), order("#3", customer={"email": "amia@example.com"}))
    kept = {api.chat("leo").say("where is #2?").id, api.chat().say("where is order #3?", "amia@example.com").id}
    with pytest.raises(CommandError, match="Several customers share that: leo, mia"):
        run("erase_customer", "--phone", MIA["phone"], "--yes")
    run("erase_customer", "--id", "mia", "--yes")
    assert [row.data.customer.email for row in Order.objects.order_by("number")] == [
        None,
        LEO["email"],
        "amia@example.com",
    ]
    assert set(Conversation.objects.values_list("id", flat=True)) == kept
    assert ("assistant_storedturn", "amia@example.com") in found(["amia@example.com"])


def test_a_chinese_customer_is_erased(api, stock_shop):
    buyer = {"name": "欧阳芷兰", "phone": "13900002222"}
    stock_shop(order("单20481", "shipped", ["MAOYI-1"], customer=buyer))
    stock_shop(order("20482", "shipped", ["MAOYI-1"], customer=buyer))
    api.chat().say("订单 20482 到哪了", "１３９ ００００ ２２２２")
    api.chat("leo").say("转人工", "帮欧阳芷兰问的，她电话139-0000-2222")
    traces = ["欧阳芷兰", json.dumps("欧阳芷兰")[1:7].replace("\\", "\\\\"), "00002222", "0000-2222", "２２２２"]
    assert found(traces)
    run("erase_customer", "--phone", "+86 139 0000 2222", "--yes")
    assert found(traces) == set()
    assert Conversation.objects.get().customer_id == "leo"


@pytest.mark.parametrize(("kind", "name"), [("email", "mia"), ("phone", "0123"), ("id", "\u200b"), ("email", ".*@.*")])
def test_a_part_of_a_name_finds_nobody(admin_client, stock_shop, kind, name):
    stock_shop(order("#1"), order("#2", customer={}))
    assert "Give a whole" in admin_client.post(PAGE, {"kind": kind, "name": name, "erase": "", "sure": "on"}).text
