import re

import pytest
from django.urls import reverse

from assistant.conversations.models import StoredTurn
from assistant.pipeline import release
from backoffice.review.models import Scenario
from backoffice.review.scenarios import player
from orders.models import Order, Product
from tests.backoffice.review.conftest import edit, reword
from tests.support.clock import later
from tests.support.shop import ADDRESS, LEO, MIA, order, tracking
from tests.support.staff import sign_in
from workflows import draft
from workflows.models import Release

NEW_ADDRESS = "9 Mill Lane, Salem, OR 97301"
NEW_ADDRESS_ZH = "杭州市西湖区文三路90号"


def kept():
    [script] = player.stored().values()
    return script


def changes(script):
    return [change for step in script.steps for change in step.expect.changes]


@pytest.fixture
def a_return(editor, shop):
    editor.chat("I want to return #1002", "it doesn't fit", customer="mia").press("Yes").keep("A late return")
    return Scenario.objects.get()


def test_a_playground_chat_becomes_a_scenario(a_return, editor):
    assert "Passes with the draft" in editor.text
    assert "goes otherwise" not in editor.text
    assert changes(kept()) == ["return.approved"]


@pytest.mark.parametrize(
    ("customer", "lines", "expected"),
    [
        ("mia", ["hello", "cancel #1001", "yes"], ["cancel.approved"]),
        ("mia", ["I want to return something", "#1003", "it doesn't fit", "yes"], ["return.approved"]),
        ("mia", ["exchange #1002 for size L", "yes"], ["exchange.approved"]),
        ("mia", ["change the address on #1001", NEW_ADDRESS, "yes"], ["change_address.done"]),
        ("mia", ["I want to return #1004, it doesn't fit", "yes", "withdraw my return", "yes"],
         ["return.approved", "return.withdrawn"]),
        ("leo", ["订单SO2002改地址", f"王小明 13700002222 {NEW_ADDRESS_ZH}", "确认"], ["change_address.done"]),
        (None, ["where is #1006?", "+1 415 555 0123"], []),
        (None, ["where is 1006", "nobody@example.org", "Mia@Example.com"], []),
        (None, ["is the wool sweater in stock?", "how much is the copper kettle?"], []),
    ],
)  # fmt: skip
def test_a_real_conversation_becomes_one_without_its_people(editor, api, shop, customer, lines, expected):
    chat = api.chat(customer).say(*lines)
    editor.post("scenario_from_conversation", chat.id)
    assert "Passes with the draft" in editor.text
    assert "goes otherwise" not in editor.text
    said = StoredTurn.objects.order_by("id").values_list("templates", flat=True)
    assert [" ".join(dict.fromkeys(step.expect.replies)) for step in kept().steps] == list(said)
    assert changes(kept()) == expected
    scenario = Scenario.objects.get()
    stored = f"{scenario.name} {scenario.document}".lower()
    people = [*(person[part] for person in (MIA, LEO) for part in ("name", "email")), '"mia"', "0123", "1111"]
    details = [ADDRESS, "Mill Lane", "文三路", "王小明", "13700002222", "nobody@", tracking("#1006")]
    stored = re.sub(r"\d\d:\d\d:\d\d\.\d+", "", stored)  # a time's digits could be anything
    assert [each for each in (*people, *details) if each.lower() in stored] == []


def test_a_conversation_is_rewound_to_the_order_as_it_was(editor, api, shop):
    chat = api.chat("mia").say("cancel #1001", "no")
    with later(minutes=5):
        shop(order("#1001", "shipped"))
        editor.post("scenario_from_conversation", chat.id)
    assert "goes otherwise" not in editor.text
    assert kept().steps[0].expect.outcomes == ["cancel.allow"]


def test_a_guests_codes_are_replayed_right_and_wrong(editor, api, shop, settings, run_jobs, mailoutbox):
    settings.MAIL_CONFIGURED = True
    chat = api.chat().say("cancel #1001", "mia@example.com", "yes")
    run_jobs()
    code = re.search(r"\d{6}", mailoutbox[0].body)[0]
    editor.post("scenario_from_conversation", chat.say(f"{(int(code) + 1) % 10**6:06d}", code).id)
    assert [step.code for step in kept().steps[3:]] == ["wrong", "right"]
    assert changes(kept()) == ["cancel.approved"]


def test_it_ends_where_staff_come_in(editor, api, shop):
    chat = api.chat("mia").say("where is #1006", "I want a person", "my private story")
    editor.post("scenario_from_conversation", chat.id)
    assert [step.expect.state for step in kept().steps] == ["idle", "human"]


def test_a_conversation_that_would_go_otherwise_today_says_so(publisher, send_back):
    chat = send_back("#1002")
    edit(return_days=14)
    publisher.publish()
    assert "From message 1 on, it goes otherwise" in publisher.post("scenario_from_conversation", chat.id).text


def test_it_reads_neither_the_shop_nor_the_clock(a_return, django_assert_num_queries):
    Order.objects.all().delete()
    Product.objects.all().delete()
    script, live = kept(), release.live()[1]
    with later(days=400), django_assert_num_queries(0):
        assert player.failure(script, live) is None


def test_new_wording_passes_even_on_a_button(a_return, publisher):
    reword("propose.ask", "Is that all correct?")
    reword("button.yes", "Do it")
    assert "The one scenario passes." in publisher.review().text


def test_a_failing_scenario_blocks_whoever_may_not_override(a_return, publisher):
    edit(return_days=14)
    assert "Fails A late return" in publisher.review().text
    assert "Refuse: too late to return" in publisher.text
    assert "these scenarios fail: A late return" in publisher.publish(override="because").text
    assert Release.objects.count() == 1
    for action in ("delete_scenario", "accept_scenario"):
        assert publisher.post(action, a_return.pk).page.status_code == 403


def test_an_override_needs_a_reason_which_the_history_keeps(a_return, overrider):
    edit(return_days=14)
    assert "Nothing was published" in overrider.publish(override="  ").text
    assert (
        "failing scenarios (A late return). The reason given: New terms" in overrider.publish(override="New terms").text
    )
    assert draft.live_content().policy.return_days == 14


def test_an_override_does_not_cover_a_scenario_that_came_after_the_review(overrider, send_back):
    chat = send_back("#1002")
    edit(return_days=14)
    reviewed = overrider.review().field("reviewed")
    overrider.post("scenario_from_conversation", chat.id)
    assert overrider.post("publish", reviewed=reviewed, override="fine").page.status_code == 409


def test_a_scenario_can_be_brought_up_to_date_renamed_and_deleted(a_return, overrider):
    edit(review_limit="10")
    assert "Fails at message 2" in overrider.get("scenarios").text
    overrider.post("accept_scenario", a_return.pk, seen=overrider.get("scenario", a_return.pk).field("seen"))
    assert changes(kept()) == ["return.pending"]
    assert "A reviewed return" in overrider.post("rename_scenario", a_return.pk, name="A reviewed return").text
    assert "There are none yet" in overrider.post("delete_scenario", a_return.pk).text


def test_bringing_it_up_to_date_drops_answers_to_questions_no_longer_asked(a_return, overrider):
    edit(return_days=14)
    overrider.post("accept_scenario", a_return.pk, seen=overrider.get("scenario", a_return.pk).field("seen"))
    assert [step.expect.outcomes for step in kept().steps] == [["return.refuse_window"]]


def test_two_scenarios_never_share_a_name(a_return, editor):
    editor.keep("A late return")
    assert list(player.stored()) == ["A late return", "A late return (2)"]


def test_a_models_reading_is_kept_so_that_no_model_is_needed(editor, api, shop, settings):
    settings.TIERS = ["pattern"]
    chat = api.chat("mia").say("purple monday #1006")
    turn = StoredTurn.objects.get()
    turn.tier, turn.trace = "model", turn.trace | {"reading": {"intent": "cancel_order"}}
    turn.save()
    editor.post("scenario_from_conversation", chat.id)
    assert kept().steps[0].expect.intent == "cancel_order"


@pytest.mark.parametrize("only", ["view_order", "view_conversation"])
def test_keeping_a_conversation_takes_the_right_to_see_it_and_its_orders(client, api, shop, only):
    chat = api.chat("mia").say("where is #1006")
    sign_in(client, "writer", may=["view_edit", "change_edit", only])
    assert client.post(reverse("review:scenario_from_conversation", args=[chat.id])).status_code == 403
    assert not Scenario.objects.exists()
