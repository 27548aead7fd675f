"""A day in an invented shop. `make_fixture` runs it inside eb7fc13, so its imports are that commit's.

No worker runs, so the jobs stay queued.
"""

import io
import json
import uuid
from pathlib import Path

from assistant.connect.models import OrderService, Parcel, Webhook
from assistant.connect.operations import OPERATIONS
from assistant.inbox import alerts
from assistant.inbox.models import CallBack, Review, SavedReply
from assistant.insights import rollup
from assistant.insights.models import Setup
from assistant.privacy.models import Retention
from assistant.releases import gate
from assistant.studio.models import HandledMessage
from assistant.widget.identity import sign_shopper
from assistant.widget.models import Widget
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from PIL import Image

from assistant import jobs
from assistant.models import SCOPES, ApiKey, Desk, Job, StoredTurn
from assistant.understanding import budget
from common import network, recent
from orders.models import Upload
from tests.support.chat import Chat
from tests.support.shop import LEO, PRODUCTS, order
from workflows import draft
from workflows.models import Live

TABLE = """Order No,State,Mail,Article,Price
T-1,Posted,tia@example.com,Linen Scarf,25.00
T-2,paid,tia@example.com,Copper Kettle,240.00
"""


class Shop:
    def __init__(self):
        key = ApiKey(name="helpdesk", scopes=list(SCOPES))
        self.key = key.generate()
        key.save()
        self.owner = Client(SERVER_NAME="localhost")
        self.owner.force_login(User.objects.create_superuser("owner", "owner@example.com", "invented"))
        self.widget = Widget.objects.create(name="Shop", allowed_origins="https://shop.example.com", title="Ask us")
        self.chats = {}

    def call(self, path, body=None, authorization="", content_type="application/json"):
        headers = {"Authorization": authorization or f"Bearer {self.key}"}
        client = Client(SERVER_NAME="localhost", headers=headers)
        address = f"/api/v1/{path}"
        with network.forbidden():
            response = client.get(address) if body is None else client.post(address, body, content_type)
        assert response.status_code == 200, response.content
        return response.json()

    def chat(self, name, customer, *texts, state):
        def post(path, body):
            return self.call(path, body | {"wait": False, "message_id": f"{name}-{uuid.uuid4().hex[:8]}"})

        chat = self.chats[name] = Chat(post, customer).say(*texts)
        assert chat.state == state, chat.answer
        return chat

    def page(self, path, form=None):
        response = self.owner.get(path) if form is None else self.owner.post(path, form)
        assert response.status_code == (200 if form is None else 302), response.content


def set_up():
    agent = User.objects.create_user("ana", "ana@example.com", "invented", first_name="Ana", is_staff=True)
    agent.groups.add(Group.objects.get(name="Agents"))
    ApiKey(name="old", scopes=["chat"], customer_id="leo", digest="0" * 64, hint="sc_000000", revoked=True).save()
    shifts = [[day, "00:00", "00:00"] for day in range(7)]
    Desk.objects.create(id=1, zone="Europe/Lisbon", shifts=shifts, mail_to=["desk@example.com"])
    SavedReply.objects.create(title="Sorry", text_en="We are sorry.", text_zh="非常抱歉。")
    Retention.objects.create(id=1, days=400)
    Setup.objects.create(id=1, token_price="0.4125", currency="EUR")
    Webhook.objects.create(url="https://hooks.example.com/shop", topics=["request", "ticket"])
    Parcel.objects.create(key="0" * 64, ask_after=timezone.now(), fault="The carrier did not answer.")
    HandledMessage.objects.create(digest="1" * 64)
    budget.reserve(321)
    jobs.schedule_periodic()


def import_files(shop):
    own = [
        order("#1001"),
        order("#1002", skus=["SWEATER-1"]),
        order("#1003", "delivered", ["KETTLE-1"]),
        order("#1004", "shipped", note="Left with a neighbour"),
        order("#1005"),
        order("#1006"),
        order("#1007"),
        order("#1008", skus=["CHAHU-1"], customer=LEO),
    ]
    for rows, words in (
        (PRODUCTS, ["import_products"]),
        (own, ["import_orders", "--own"]),
        ([order("#2001")], ["import_orders"]),
    ):
        Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        call_command(*words, "rows.jsonl")
    Path("sales.csv").write_text(TABLE)
    columns = ["Order No=number", "State=status", "Mail=customer.email", "Article=item.name", "Price=item.price"]
    options = [f"--map={column}" for column in columns]
    call_command("import_orders", "sales.csv", *options, "--status=Posted=shipped", "--currency=EUR")
    file = SimpleUploadedFile("late.jsonl", json.dumps(order("#2002")).encode())
    shop.page("/admin/orders/upload/add/", {"kind": "orders", "chosen": file})
    shop.page(f"/admin/orders/upload/{Upload.objects.get().id}/change/", {"zone": "Asia/Shanghai", "import": ""})
    assert Upload.objects.get().state == "done"


def publish():
    rule = {"id": "no_gifts", "when": [{"fact": "order.tags", "op": "includes", "value": "gift"}], "then": "staff"}
    edits = {
        ("replies", "talk.greeting"): {"en": "Welcome to Harbour Goods.", "zh": "欢迎光临海港百货。"},
        ("policy", "return_days"): 45,
        ("policy", "review_limits"): {"CNY": "1200.50"},
        ("rules", "cancel"): [rule, *draft.parts_of(draft.content())["rules"]["cancel"]],
    }
    draft.save(edits, "owner")
    gate.publish_content(draft.content(), "owner", "Our own wording")
    Live.objects.update(policy_reviewed_at=timezone.now(), widget_share=80)
    recent.forget_all()


def talk(shop):
    shop.chat("idle", "mia", "where is #1004", state="idle")
    shop.chat("cancelled", "leo", "取消订单#1008", "确认", state="idle")
    shop.chat("moved", "mia", "change the address of #1005 to 5 Oak Avenue, Reno, NV 89501", "yes", state="idle")
    shop.chat("returned", "mia", "return the kettle from #1003, no longer needed", "yes", state="idle")
    shop.chat("copy", "mia", "cancel #2001", "yes", state="idle")
    shop.chat("asking", "mia", "change the address of #1002", state="address")
    shop.chat("confirming", "mia", "cancel #1001", state="confirming")
    shop.chat("code", None, "cancel #1006", "mia@example.com", "yes", state="code")
    shop.chat("queued", None, "I want to talk to a person", "+14155550199", state="human")
    staffed = shop.chat("staffed", None, "I want to talk to a person", "gus@example.com", state="human")
    shop.call(f"conversations/{staffed.id}/replies", {"text": "We found your parcel.", "author": "Ana"})
    shop.call(f"conversations/{staffed.id}/notes", {"text": "It was in the back room."})
    resolved = shop.chat("resolved", "leo", "我要转人工", state="human")
    shop.call(f"conversations/{resolved.id}/replies", {"text": "已经为您处理好了。"})
    shop.call(f"conversations/{resolved.id}/resolve", {})
    returned = shop.call("requests?kind=return")["requests"][0]
    shop.call(f"requests/{returned['id']}/approve", {"note": "As agreed", "amount": "230.00"})
    shop.chat("model", "mia", "and the bdfgkl one", state="working")
    CallBack.objects.create(conversation_id=shop.chats["queued"].id, phone="+14155550199")
    Review.objects.create(turn=StoredTurn.objects.earliest("id"), verdict="right", author="Ana")


def use_the_widget(shop):
    """Returns a guest's token."""

    def call(path, body, authorization, **more):
        return shop.call(f"widget/{path}?widget={shop.widget.key}", body, authorization, **more)

    mia = f"Shopper {sign_shopper(shop.widget, 'mia')}"
    chat = shop.chats["widget"] = Chat(None)
    chat.id = call("messages", {"text": "I want to talk to a person"}, mia)["conversation_id"]
    photo = io.BytesIO()
    Image.new("RGB", (24, 16), "teal").save(photo, "PNG")
    call(f"photos/{chat.id}", photo.getvalue(), mia, content_type="image/png")
    call(f"read/{chat.id}", {"last_id": 2}, mia)
    shop.call(f"conversations/{chat.id}/replies", {"text": "Thank you for the photo."})  # it stays unread
    call(f"rating/{chat.id}", {"score": 4, "comment": "Quick 👍"}, mia)
    visitor = Client(SERVER_NAME="localhost").post(f"/api/v1/widget/session?widget={shop.widget.key}").json()["visitor"]
    call("messages", {"text": "hello"}, f"Visitor {visitor}")
    return visitor


def use_the_order_service(shop, address):
    OrderService.objects.create(id=1, url=address, enabled=True, operations={name: {} for name in OPERATIONS})
    recent.forget_all()
    sending = shop.chat("sending", "ray", "cancel #5001", state="working")
    answer_as_a_worker(sending)
    sending.say("yes")
    answer_as_a_worker(sending)
    shop.chat("waiting", "ray", "where is #5002", state="working")


def answer_as_a_worker(chat):
    for job in Job.objects.filter(name="answer_waiting_messages", payload__conversation_id=chat.id):
        jobs.HANDLERS[job.name].run(**job.payload)
        job.delete()


def main(fixture, order_service):
    shop = Shop()
    set_up()
    import_files(shop)
    publish()
    talk(shop)
    visitor = use_the_widget(shop)
    proposal = shop.call("tools/propose_cancel", {"order_number": "#1007", "customer_id": "mia"})
    shop.page(f"/admin/releases/scenarios/from/{shop.chats['cancelled'].id}/", {"name": "A cancellation"})
    draft.save({("replies", "talk.thanks"): {"en": "Not published yet.", "zh": "尚未发布。"}}, "ana")
    shop.page("/admin/releases/review/")
    use_the_order_service(shop, order_service)
    alerts.mail_staff()
    rollup.roll_up()
    transcripts = [f"conversations/{chat.id}/transcript" for chat in shop.chats.values()]
    paths = [*transcripts, "orders/%231003", "orders/%231004", "orders/%231005", "orders/T-1", "tickets", "requests"]
    known = {
        "made_at": timezone.now().isoformat(),
        "api_key": shop.key,
        "session": shop.owner.cookies["sessionid"].value,
        "widget": shop.widget.key,
        "visitor": visitor,
        "proposal": proposal["proposal_id"],
        "chats": {name: chat.id for name, chat in shop.chats.items()},
        "answers": {path: shop.call(path) for path in paths},
    }
    Path(fixture, "known.json").write_text(json.dumps(known, ensure_ascii=False), encoding="utf-8")
