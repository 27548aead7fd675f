"""Whose a guest's chat is, what is taken out of the others, and that an erased customer stays erased."""

import io
import json
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone

from assistant.conversations.models import Conversation
from assistant.mail.models import Mail
from assistant.tickets.models import Ticket
from assistant.webhooks.models import Delivery, Webhook
from backoffice.insights import rollup
from backoffice.review.models import Scenario
from backoffice.studio.pages.not_understood import misses
from orders.models import Customer, Order, Request, Upload
from orders.sources.files import uploads
from tests.support.shop import LEO, MIA, ago, order
from tests.support.stored import found, run
from workflows import draft

PAGE = "/admin/privacy/customer/"
PERSON = "I want to talk to a person"
MAYA = {"id": "c-70417", "name": "Maya Holt", "email": "maya.holt@example.org", "phone": "+15035550164"}
HOME = {"name": "Maya Holt", "phone": MAYA["phone"], "address": "Apt 4, 18 Alder Lane, Tillamook, OR 97141"}
LAN = {"name": "欧阳芷兰", "phone": "13900002222"}
LANS_HOME = LAN | {"address": "上海市徐汇区漕溪北路88号3栋502室"}
TRACES = ["maya", "holt", "alder", "tillamook", "5550164", "c-70417"]


def mayas(number="#1003", status="shipped", **more):
    return order(number, status, **{"customer": MAYA, "ship_to": HOME} | more)


def erase(*named):
    return run("erase_customer", *(named or ["--id", MAYA["id"]]), "--yes", "--even-if-open")


def exported(*named):
    return {each["id"] for each in json.loads(run("export_customer", *named))["conversations"]}


def said_in(api, chat):
    return [line["text"] for line in api.call(f"conversations/{chat.id}/transcript")["lines"]]


def test_a_chat_that_only_mentions_a_customer_is_neither_exported_nor_deleted(api, stock_shop, admin_client):
    stock_shop(mayas())
    stranger = api.chat().say(PERSON, "nina@example.net", "send a surprise gift card to maya.holt@example.org")
    proved = api.chat().say("where is #1003?", MAYA["email"])
    left = api.chat().say(PERSON, "503-555-0164")
    assert exported("--id", MAYA["id"]) == {proved.id, left.id}

    page = admin_client.post(PAGE, {"kind": "id", "name": MAYA["id"]}).text
    with pytest.raises(CommandError, match="Nothing was erased"):
        call_command("erase_customer", "--id", MAYA["id"], stdout=(out := io.StringIO()))
    for preview in (page, out.getvalue()):
        to_delete, _, to_scrub = preview.rpartition("Mentions")
        assert set(re.findall(r"conversations/(\w{32})", to_delete)) == {proved.id, left.id}
        assert re.findall(r"conversations/(\w{32})", to_scrub) == [stranger.id]

    erase()
    assert Conversation.objects.get().id == stranger.id
    assert said_in(api, stranger)[-1] == "send a surprise gift card to [erased]"
    assert Ticket.objects.get().contact == "nina@example.net"


def test_a_chat_that_began_after_the_list_was_shown_is_not_deleted_unseen(api, stock_shop, admin_client):
    stock_shop(mayas())
    asked = {"kind": "id", "name": MAYA["id"]}

    def confirm(page):
        shown = re.search(r'name="shown" value="(\w+)"', page)[1]
        return admin_client.post(PAGE, asked | {"erase": "", "sure": "on", "shown": shown}, follow=True).text

    page = admin_client.post(PAGE, asked).text
    chat = api.chat(MAYA["id"]).say("hello")
    page = confirm(page)
    assert "have changed" in page
    assert chat.id in page
    assert "is erased" in confirm(page)


def test_a_proof_counts_after_the_chat_has_forgotten_it(api, stock_shop):
    stock_shop(mayas())
    chat = api.chat().say("where is #1003?", MAYA["email"])
    Conversation.objects.update(state_document="{}")
    assert exported("--id", MAYA["id"]) == {chat.id}


def test_a_guest_who_could_be_either_of_two_customers_is_only_a_mention(api, stock_shop):
    stock_shop(mayas(), order("#2001", "shipped", customer=LEO | {"phone": MAYA["phone"]}))
    both = api.chat().say("where is #1003?", MAYA["email"], "where is #2001?", LEO["email"])
    api.chat().say(PERSON, MAYA["phone"])
    assert exported("--id", MAYA["id"]) == exported("--id", "leo") == set()
    erase()
    assert found(["maya", "jd00991003"]) == set()
    assert Conversation.objects.count() == 2
    assert "JD00992001X" in both.say("where is #2001?").text


TYPED = {
    "this is Maya Holt, 18 Alder Lane, Tillamook. Where is my order #1003?": (
        "this is [erased], [erased]. Where is my order [erased]?"
    ),
    "HOLT,  MAYA here": "[erased] here",
    "from Máya J. Hólt": "from [erased]",
    "Ｍａｙａ Ｈｏ\u200bｌｔ": "[erased]",
    "M. Holt, but call me maya": "[erased], but call me [erased]",
    "to 18 alder ln. apt 4 tillamook or 97141 please": "to [erased] please",
    "maya.holt (at) example (dot) org": "[erased]",
    "ring (503) 555.0164 or +1 503 555 0164": "ring [erased] or [erased]",
    "order1003, also 1003": "order[erased], also [erased]",
    "订单１００３一直没到": "订单[erased]一直没到",
    "parcel jd 0099 1003 x": "parcel [erased]",
    "customer C70417": "customer [erased]",
}
TYPED_IN_CHINESE = {
    "我是歐陽芷蘭，叫我芷兰就行": "我是[erased]，叫我[erased]就行",
    "欧阳 芷兰，欧阳女士": "[erased]，[erased]",
    "寄到上海漕溪北路 88 号 3栋502的": "寄到[erased]的",
    "地址是徐汇区漕溪北路八十八号": "地址是[erased]",
    "电话幺三九零零零零二二二二": "电话[erased]",
    "+86 139-0000-2222": "[erased]",
    "单号是77": "单号是[erased]",
}
OTHER_PEOPLES = [
    "this is Maya Holton of 118 Alder Lane",
    "Maya from 18 Elder Lane, Tillamook",
    "I paid $1003, or 1003.50, for #10031",
    "amaya.holts@example.org, 503-555-0165, 415-555-1003",
    "我住漕溪北路880号，买了77个，电话15900002222",
]


def test_a_customer_is_taken_out_however_they_were_typed(api, stock_shop):
    stock_shop(mayas(), order("77", customer=LAN, ship_to=LANS_HOME))
    expected = TYPED | TYPED_IN_CHINESE | {text: text for text in OTHER_PEOPLES}
    chats = {text: api.chat().say(text) for text in expected}
    erase()
    erase("--phone", LAN["phone"])
    assert {text: said_in(api, chat)[0] for text, chat in chats.items()} == expected


@pytest.mark.parametrize(
    ("part", "stored", "typed", "other"),
    [
        ("address", "500 West 5th Avenue Apt 12 New York NY 10001", "500 5th ave #12", "500 6th ave"),
        ("address", "Rose Cottage, Mill Lane, Bath BA1 1AA", "rose cottage mill ln, Bath", "2 Mill Lane, Bath"),
        ("address", "PO Box 123, Salem, OR 97301", "P.O. Box 123", "PO Box 1234"),
        ("address", "Hauptstraße 5, 10115 Berlin", "Hauptstr. 5", "Hauptstr. 50"),
        ("address", "浙江省杭州市西湖区文三路100号阳光小区3栋502", "杭州阳光小区3号楼502", "杭州市西湖区"),
        ("name", "王芳 Fang Wang", "WANG Fang", "王先生"),
        ("name", "Will Young", "will young", "Will it fit a young child?"),
    ],
)
def test_other_kinds_of_address_and_name(api, stock_shop, part, stored, typed, other):
    stock_shop(mayas(ship_to={part: stored}))
    chats = [api.chat().say(text) for text in (typed, other)]
    erase()
    assert [said_in(api, chat)[0] for chat in chats] == ["[erased]", other]


def test_a_mention_goes_from_every_place_that_keeps_text(api, stock_shop, admin_client):
    Webhook.objects.create(url="http://127.0.0.1:9/", topics=["request", "ticket"])  # no job runs, so nothing is sent
    stock_shop(mayas(), order("#2001", "delivered", customer=LEO))
    waiting = api.chat().say("this is Maya Holt, 18 Alder Lane, Tillamook. Where is my order #1003?")
    api.chat().say("zzz qqq Maya Holt")
    staffed = api.chat().say(f"{PERSON} about Maya Holt and #1003")
    api.call(f"conversations/{staffed.id}/replies", {"text": "Is Maya with you?"})
    api.call(f"conversations/{staffed.id}/notes", {"text": "Mrs Holt's brother"})
    returned = {"customer_id": "leo", "order_number": "#2001", "items": [{"sku": "SCARF-1"}]}
    proposal = api.call("tools/propose_return", returned | {"reason": "Maya Holt has one"})
    api.call("tools/confirm_change", {"proposal_id": proposal["proposal_id"]})
    draft.save({("examples", "order_status"): ["where is the parcel for Maya Holt"]}, "ana")
    admin_client.post("/admin/releases/playground/act/", {"text": "a gift for maya holt"})
    scenario = {"channel": "api", "zone": "UTC", "steps": [{"at": ago(1), "text": "Maya Holt here"}]}
    Scenario.objects.create(name="one", document=json.dumps(scenario))
    rollup.roll_up()
    quiet_since = dict(Conversation.objects.values_list("id", "updated_at"))
    deliveries = Delivery.objects.count()
    assert [miss.text for miss in misses(draft.content())] == ["zzz qqq Maya Holt"]

    erase()

    assert found(TRACES) == set()
    assert {table for table, _ in found(["#1003"])} == {"orders_order"}
    assert [miss.text for miss in misses(draft.content())] == ["zzz qqq [erased]"]
    assert dict(Conversation.objects.values_list("id", "updated_at")) == quiet_since
    assert Delivery.objects.count() == deliveries
    assert "JD00992001X" in waiting.say("where is #2001?", LEO["email"]).text


def test_a_namesake_and_a_housemate_keep_their_own_details(api, stock_shop):
    stock_shop(mayas(), order("#2001", customer=LEO | {"name": "Maya Holt"}, ship_to=HOME))
    chat = api.chat("leo").say("I am Maya Holt of 18 Alder Lane, and #1003 is my aunt's")
    erase()
    assert said_in(api, chat)[0] == "I am Maya Holt of 18 Alder Lane, and [erased] is my aunt's"


def test_a_yes_to_a_scrubbed_proposal_changes_nothing(api, stock_shop):
    stock_shop(mayas(), order("#2001", customer=LEO))
    chat = api.chat("leo").say("change the address on #2001", "18 Alder Lane, Tillamook, OR 97141")
    assert chat.state == "confirming"
    erase()
    chat.say("yes", "yes")
    assert not Request.objects.exists()
    assert found(TRACES) == set()


@pytest.mark.parametrize(("source", "steps"), [("own", []), ("copy", []), ("copy", ["approve"])])
def test_an_open_address_change_ends_with_the_erasure(api, stock_shop, source, steps):
    stock_shop(mayas(status="packing"), source=source)
    api.chat(MAYA["id"]).say("change the address on #1003", "8 Nutmeg Lane, Salem, OR 97301", "yes")
    request = Request.objects.get(status="pending")
    for step in steps:
        api.call(f"requests/{request.id}/{step}", {})
    erase()
    assert api.post(f"requests/{request.id}/approve", {}).status_code == 409
    assert Request.objects.get().status == "withdrawn"
    assert Order.objects.get().data.ship_to.address is None


def test_an_address_change_that_an_earlier_erasure_left_open_cannot_be_approved(api, stock_shop):
    stock_shop(mayas(status="packing"))
    api.chat(MAYA["id"]).say("change the address on #1003", "8 Nutmeg Lane, Salem, OR 97301", "yes")
    row = Request.objects.get(status="pending")
    Request.objects.update(document=row.document.replace("8 Nutmeg Lane, Salem, OR 97301", "[erased]"))
    assert api.post(f"requests/{row.id}/approve", {}).json()["error"]["code"] == "erased"


def test_a_refund_that_was_asked_for_can_still_be_given(api, stock_shop):
    stock_shop(mayas(status="packing"))
    api.chat(MAYA["id"]).say("cancel #1003", "yes")
    erase()
    api.call(f"requests/{Request.objects.get(status='pending').id}/approve", {})
    assert Order.objects.get().status == "cancelled"
    assert "[erased]" not in Request.objects.get().document


def push(api, *orders):
    return api.call("orders", {"orders": list(orders)})


def test_an_import_or_a_push_does_not_bring_a_customer_back(api, stock_shop, tmp_path, settings):
    known = mayas(status="paid", note="Maya's porch", tags=["holt"])
    known["items"][0]["options"] = {"engraving": "Maya"}
    stock_shop(known, source="copy")
    erase()
    settings.SECRET_KEY = "another" * 8
    never_seen = [
        mayas("#900", placed=300),
        mayas("#901", placed=300, customer={"id": "in-another-system", "email": "MAYA.HOLT@example.org"}),
        mayas("#902", placed=300, customer={"phone": "(503) 555-0164"}),
        mayas("#903", placed_at=None),
    ]
    file = tmp_path / "orders.jsonl"
    file.write_text("\n".join(map(json.dumps, [known, *never_seen])))
    run("import_orders", str(file))
    assert "5 unchanged" in run("import_orders", str(file))
    push(api, mayas(status="delivered"), {"number": "#903", "status": "delivered", "ship_to": HOME})

    assert found([*TRACES, "jd0099"]) == set()
    assert Order.objects.filter(status="delivered").count() == 2
    assert Order.objects.count() == 5


def test_an_order_that_proves_to_be_theirs_later_loses_what_it_had(api, stock_shop):
    stock_shop(mayas())
    erase()
    push(api, mayas("#900", placed=300, customer={}))
    push(api, {"number": "#900", "status": "shipped", "customer": MAYA})
    assert found(TRACES) == set()


def test_a_new_order_is_stored_whole_and_can_be_erased_in_its_turn(api, stock_shop):
    stock_shop(mayas())
    erase()
    today = timezone.localdate().isoformat()
    new = [
        mayas("#1100", "paid", placed=0),
        mayas("#1101", "paid", placed_at=None),
        mayas("#1102", "paid", placed_at=today),
    ]
    push(api, mayas(), *new)
    push(api, mayas("#1101", "shipped", placed_at=None))
    theirs = Order.objects.filter(customer_id=MAYA["id"])
    assert sorted(row.number for row in theirs) == ["#1100", "#1101", "#1102"]
    assert "JD00991101X" in api.chat(MAYA["id"]).say("where is #1101?").text
    erase()
    push(api, *new)
    assert found(TRACES) == set()


def test_a_housemates_orders_still_come_in(api, stock_shop):
    stock_shop(mayas())
    erase()
    push(api, order("#2001", customer=MIA | {"phone": MAYA["phone"]}, placed=300))
    assert Customer.objects.get().name == MIA["name"]


def test_a_file_that_waits_is_deleted_and_one_that_is_being_imported_is_waited_for(stock_shop, admin_client):
    stock_shop(mayas())
    upload = uploads.receive("orders", [SimpleUploadedFile("june.jsonl", json.dumps(mayas()).encode())], "ana")
    assert "june.jsonl" in admin_client.post(PAGE, {"kind": "id", "name": MAYA["id"]}).text
    Upload.objects.update(state="running")
    with pytest.raises(CommandError, match="being imported"):
        erase()
    Upload.objects.update(updated_at=timezone.now() - timedelta(hours=1))  # it has died
    assert "june.jsonl" in erase()
    assert not uploads.has_files(upload)


def test_the_chat_of_whoever_got_her_gift_is_not_hers(api, stock_shop):
    stock_shop(mayas(ship_to=HOME | {"name": "Bob Other", "phone": "+15035550111"}))
    assert "has shipped" in api.chat().say("where is #1003?", "503-555-0111").text
    assert exported("--id", MAYA["id"]) == set()


def test_what_only_resembles_her_details_is_left_alone(api, stock_shop, settings):
    settings.MAIL_CONFIGURED = True
    stock_shop(mayas(ship_to=HOME | {"address": "Local pickup"}), order("#1004"))
    texts = ["do you offer local pickup?", "change the address on #1004 to Maya Chen, 1003 Oak Avenue, Salem, OR 97301"]
    chat = api.chat("mia").say(*texts, "yes")
    erase()
    assert set(texts) <= set(said_in(api, chat))
    assert "Maya Chen" in Mail.objects.get().body


def test_a_long_run_of_digits_after_her_address_does_not_hang_the_search(api, stock_shop):
    stock_shop(mayas(ship_to=HOME | {"address": "18 Alder Lane, Apt 1, Floor 11"}))
    api.chat().say("18 alder lane" + "1" * 1900 + "x")
    assert exported("--id", MAYA["id"]) == set()


def test_another_address_that_she_left_for_staff_goes_too(api, stock_shop):
    stock_shop(mayas())
    api.chat(MAYA["id"]).say(PERSON, "my email is private@home.example")
    api.chat().say(PERSON, "private@home.example")
    erase()
    assert not found(["private@home"])
