import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core import mail
from django.urls import reverse
from django.utils import timezone

from assistant.conversations.models import Conversation
from assistant.pipeline.models import Allowance
from assistant.tickets.models import Ticket
from common.jobs.models import Job
from orders import queries
from orders.models import Request
from tests.backoffice.review.conftest import edit, reword
from tests.support.shop import order
from tests.support.staff import sign_in
from workflows import draft


def test_it_chats_with_the_draft_and_shows_why(editor, shop, api):
    edit(return_days=14)
    assert "14 days" in editor.chat("I want to return #1002", customer="mia").answer
    assert "If days since delivery is more than the return window (14), then refuse" in editor.text
    assert "Days since delivery20" in editor.text
    assert api.chat("mia").say("I want to return #1002").state == "reason"


def test_a_confirmed_change_shows_in_the_chat_and_nowhere_else(editor, shop):
    before = queries.order("#1001")
    editor.chat("cancel #1001", customer="mia").press("Yes")
    assert "Would recordCancellation: Approved" in editor.text
    assert "cancelled" in editor.chat("where is #1001?").answer
    editor.chat("I want a person")
    assert queries.order("#1001") == before
    assert not any(model.objects.exists() for model in (Request, Conversation, Ticket, Job))
    editor.post("playground_act", clear="")
    assert "cancelled" not in editor.chat("where is #1001?").answer


@pytest.mark.parametrize(
    ("messages", "moved"),
    [
        (["change the sweater in #1007 to size L", "yes"], {"SWEATER-1": 1, "SWEATER-3": -1}),
        (["exchange the sweater in #1002 for size L", "yes"], {"SWEATER-3": -1}),
        (["exchange the sweater in #1002 for size L", "yes", "withdraw my exchange request", "yes"], {}),
    ],
)
def test_the_stock_moves_as_it_does_in_the_real_shop(editor, shop, api, messages, moved):
    shop(order("#1007", skus=["SWEATER-1"]))
    skus = ["SWEATER-1", "SWEATER-2", "SWEATER-3"]
    expected = {sku: 9 + moved.get(sku, 0) for sku in skus}
    pretend_shop = editor.chat(*messages, customer="mia").page.context["chat"].shop
    assert {sku: product.stock for sku, product in pretend_shop.products(skus).items()} == expected
    api.chat("mia").say(*messages)
    assert Request.objects.count() == 1
    assert {sku: product.stock for sku, product in queries.products(skus).items()} == expected


def test_a_guest_gets_their_code_on_the_page_and_no_mail_goes_out(editor, shop, settings):
    settings.MAIL_CONFIGURED = True
    editor.chat("cancel #1001", "mia@example.com", "yes", customer="")
    code = re.search(r"would go to mia@example.com.*?(\d{6})", editor.text)[1]
    editor.chat(f"{(int(code) + 1) % 10**6:06d}")
    assert "Would record" not in editor.text
    assert "Cancellation: Approved" in editor.chat(code).text
    editor.run_jobs()
    assert not mail.outbox
    assert not Allowance.objects.exists()
    assert queries.order("#1001").status == "paid"


def test_a_customer_sees_only_their_own_orders(editor, shop):
    assert "DHL" not in editor.chat("where is #1006", customer="leo").answer
    assert "DHL" in editor.chat("where is #1006", customer="mia").answer


def test_customers_are_found_by_name_or_order_number(editor, shop):
    for query in ("leo ex", "so-2001"):
        assert [each.name for each in editor.get("playground", q=query).page.context["customers"]] == ["Leo Example"]


def test_a_chat_can_be_played_again_after_an_edit_or_on_another_day(editor, shop):
    editor.chat("I want to return #1002, it doesn't fit", customer="mia").press("Yes")
    edit(review_limit="10")
    assert "Return: Waits for staff" in editor.post("playground_act", again="").text
    editor.post("playground_act", channel="api", day=timezone.localdate() + timedelta(days=15))
    assert "Refuse: too late to return" in editor.text
    assert "within ten years" in editor.post("playground_act", channel="api", day="9999-12-31").text


def test_messages_stay_text_and_odd_ones_do_no_harm(editor, shop):
    assert b"<script>alert" not in editor.chat("<script>alert(1)</script>", "\0", " ", customer="").page.content
    assert "up to 2000" in editor.chat("x" * 2001).text
    assert len(editor.post("playground_act", choice="gone").page.context["chat"].exchanges) == 1


def test_a_draft_with_mistakes_leads_to_them(editor):
    reword("talk.greeting", "{% if %}")
    assert "must be fixed first" in editor.chat("hello").text


def test_new_examples_are_learnt_in_the_background(editor):
    gift_wrap = {"title": {"en": "Gift wrapping"}, "answer": {"en": "We wrap gifts for free.", "zh": "免费包装。"}}
    few = {("examples", intent): texts[:20] for intent, texts in draft.content().examples.items()}  # quick to train
    few |= {("faqs", key): draft.ABSENT for key in draft.content().faqs}
    examples = ["can you gift wrap it", "do you gift wrap", "gift wrapping please"]
    draft.save(few | {("intents", "wrap"): gift_wrap, ("examples", "wrap"): examples}, "eve")
    assert "still learning" in editor.get("playground").text
    editor.run_jobs()
    assert editor.chat("do you gift wrap").answer == "We wrap gifts for free."
    assert "still learning" not in editor.text


def test_it_takes_the_right_to_see_orders(client, shop):
    user = sign_in(client, "writer", may=["view_edit", "change_edit"])

    def statuses():
        become = client.post(reverse("review:playground_become"), {"customer": "id:mia"})
        act = client.post(reverse("review:playground_act"), {"text": "where is #1006"})
        return [answer.status_code for answer in (become, act, client.get(reverse("review:playground")))]

    assert statuses() == [403, 403, 403]
    user.user_permissions.add(Permission.objects.get(codename="view_order"))
    assert statuses() == [302, 302, 200]
