import pytest
from django.contrib.auth.models import Group

from assistant.catalogue import CATALOGUE
from assistant.conversations.models import StoredTurn
from assistant.pipeline.release import snapshot_of
from backoffice.studio import samples
from backoffice.studio.usage import turns_that_used
from languages import CODES
from tests.support.shop import order
from workflows.content import Content
from workflows.facts import Phrase
from workflows.models import Edit


def preview(operator, en, key="status.paid", **more):
    return operator.post("preview", key=key, en=en, zh="好", **more).json()


def found(operator, query):
    return [row.url.split("/")[-2] for row in operator.open("replies", q=query).response.context["found"]]


def test_shoppers_get_an_edit_only_once_it_is_published(ana, api, stock_shop, publish):
    stock_shop(order("#1001"))
    ana.open("reply", "status.paid").submit(en="Hold on, {{ order.number }} is coming.")
    assert "Hold on" not in api.chat("mia").say("where is #1001").text
    publish()
    assert api.chat("mia").say("where is #1001").text == "Hold on, #1001 is coming."
    assert "No unpublished changes" in ana.open("replies")


def test_typing_the_live_wording_again_leaves_no_change(ana):
    live = ana.open("reply", "button.yes")["en"]
    page = ana.open("reply", "button.yes").submit(en="Yep")
    assert "Use the live wording" in page
    assert "No unpublished changes" in page.submit(en=live)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("{{ order.nubmer }}", "Did you mean “order.number”?"),
        ("{order.number}", "A fact needs two braces on each side"),
        ("｛｛order.number｝｝", "A fact needs two braces on each side"),
        ("{% if order.total %}x", "Put {% endif %} where it should end"),
        ("{% if order.total > 100 %}x{% endif %}", "Use a rule for that"),
        ("", "cannot be empty"),
        ("x" * 4001, "at most 4000 characters"),
    ],
    ids=range(7),
)
def test_a_mistake_is_explained_and_what_was_typed_is_kept(ana, typed, message):
    page = ana.open("reply", "status.paid").submit(en=typed, zh="好的")
    assert message in page
    assert (page["en"], page["zh"]) == (typed, "好的")
    assert not Edit.objects.exists()


def test_the_preview_offers_the_correction(ana):
    answer = preview(ana, "{{ order.nubmer }} {order.total} {% if order.not %}{{ order.note | upcase }}{% endif %}")
    assert answer["en"]["corrections"] == {
        "{{ order.nubmer }}": "{{ order.number }}",
        "{order.total}": "{{ order.total }}",
        "{% if order.not %}": "{% if order.note %}",
    }
    assert answer["zh"]["text"] == "好"


def test_the_preview_shows_how_a_missing_detail_reads(ana):
    side = preview(ana, "It costs {{ order.total }}.")["en"]
    assert (side["text"], side["sparse"]) == ("It costs $50.00.", "It costs .")


def test_the_preview_of_a_real_order_is_what_the_shopper_gets(ana, api, stock_shop):
    stock_shop(order("#1001", "shipped", ("KETTLE-1",)))
    keys = ("status.shipped", "status.parcel")
    lines = [preview(ana, ana.open("reply", key)["en"], key, order="1001")["en"]["text"] for key in keys]
    assert lines == api.chat("mia").say("where is #1001").text.splitlines()[:2]
    assert "No order has that number" in preview(ana, "x", order="77")["note"]


def test_a_real_order_needs_the_right_to_see_orders(ana, stock_shop):
    stock_shop(order("#1001"))
    for group in Group.objects.all():
        group.permissions.remove(*group.permissions.filter(codename="view_order"))
    assert preview(ana, "{{ order.number }}", order="#1001")["en"]["text"] == "#1042"


def test_every_starter_reply_can_be_previewed():
    snapshot = snapshot_of(Content())
    for key in CATALOGUE.replies:
        for language in CODES:
            assert not snapshot.write(Phrase(key, samples.invented(key, language)), language).failed, key


@pytest.mark.parametrize("question", ["where is #1001", "订单#1001到哪了", "cancel #1002", "取消订单#1002"])
def test_pasting_what_a_shopper_saw_finds_each_reply_in_it(ana, api, stock_shop, question):
    stock_shop(order("#1001", "shipped"), order("#1002"))
    chat = api.chat("mia").say(question)
    said = StoredTurn.objects.get().templates.split()
    assert set(said) <= set(found(ana, chat.text)[: len(said) + 4])
    assert found(ana, chat.text.splitlines()[0])[0] == said[0]


def test_search_takes_a_few_words_and_knows_the_live_wording_too(ana):
    ana.open("reply", "talk.goodbye").submit(en="Farewell, traveller.")
    assert found(ana, "THANKS for shopping")[0] == found(ana, "farewell")[0] == "talk.goodbye"
    assert found(ana, "exchange items within 30 days")[0] == "return_policy"
    assert found(ana, "zzyzx") == []


def test_wording_stays_text_in_the_list(ana):
    ana.open("reply", "talk.ok").submit(en='<img src=x> {% if policy.shop_name == "<b>" %}!{% endif %}')
    assert "<img src=x>" not in (html := ana.open("replies").html)
    assert '"<b>"' not in html
    assert "&lt;img src=x&gt;" in html


def test_turns_are_found_by_whole_names(api, stock_shop):
    stock_shop(order("#1001", placed=9), order("#1002"))
    late = api.chat("mia").say("where is #1001")
    api.chat("mia").say("where is #1002")
    assert turns_that_used(reply="status.paid").count() == 2
    assert [turn.conversation_id for turn in turns_that_used(rule="status.late")] == [late.id]
    assert not turns_that_used(reply="status.pai").exists()
    assert not turns_that_used().exists()
