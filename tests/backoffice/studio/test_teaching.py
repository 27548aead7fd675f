"""The FAQ, intents, prompts, and the queue of what was not understood."""

import pytest

from backoffice.review import publishing
from backoffice.studio.pages.not_understood import as_example
from tests.support.model_server import completion, error, serving
from workflows import draft
from workflows.models import Edit

GIBBERISH = "blorp the wuzzle"


def test_a_new_faq_and_new_intents_answer_once_published(ana, api, publish):
    questions = ["do you gift wrap", "can you wrap it as a gift", "is gift wrapping available", "gift wrap service?"]
    ana.open("new_faq").submit(title_en="Gift wrap", en="We wrap for free.", questions="\r\n".join(questions))
    ana.open("new_intent").submit(title_en="Wholesale", en="Write to our trade desk.", patterns="wholesale|批发")
    ana.open("new_intent").submit(title_zh="媒体采访", patterns="journalist")
    publish()
    assert api.chat().say("is gift wrapping available?").text == "We wrap for free."
    assert api.chat().say("Do you sell WHOLESALE?").text == "Write to our trade desk."
    assert api.chat().say("I am a journalist").state == "human"


def test_a_new_topic_never_takes_anothers_name(ana):
    for title in ("Stock", "Withdraw", "Stock"):
        ana.open("new_intent").submit(title_en=title)
    assert list(draft.content().intents) == ["stock_2", "withdraw_2", "stock_3"]


def test_removing_an_intent_takes_its_examples_along(ana):
    page = ana.open("new_intent").submit(title_en="Press", examples="an interview please", patterns="journalist")
    page.submit(remove="")
    assert not Edit.objects.exists()


def test_a_built_in_intent_cannot_be_removed(ana):
    ana.open("intent", "stock").submit(remove="")
    assert not Edit.objects.exists()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"title_en": ""}, "Give it a title"),
        ({"patterns": "gift(card"}, "not valid RE2"),
        ({"patterns": ".*"}, "matches every message"),
        ({"en": "{{ order.number }}"}, "is not on offer here"),
    ],
)
def test_a_bad_intent_is_refused(ana, typed, message):
    assert message in ana.open("new_intent").submit(**{"title_en": "Press"} | typed)
    assert not Edit.objects.exists()


def test_one_message_cannot_teach_two_intents(ana):
    taken = draft.content().examples["stock"][0]
    assert "is an example of “Stock”" in ana.open("new_intent").submit(title_en="Press", examples=taken)


def test_a_message_is_tried_against_unsaved_patterns(ana):
    text = ana.post("try_message", message="Cancel my order", patterns="my ord\r\nnever").json()["text"]
    assert text == "The pattern “my ord” matches. The live release reads it as “Cancel an order”."


def test_the_faq_list_puts_first_what_shoppers_ask(ana, api):
    api.chat().say("can I get an invoice?")
    first = ana.open("faqs").response.context["rows"][0]
    assert (first["key"], first["asked"], first["answer"]) == ("invoice", 1, "")


def test_a_prompt_must_still_ask_for_its_value(ana):
    assert "must still ask for JSON" in ana.open("prompts").submit(reason="Say why.")
    ana.open("prompts").submit(reason='Say why, as JSON: {"reason":"words"}')
    assert list(draft.unpublished()) == [("prompts", "reason")]


def test_the_connection_test_says_what_is_wrong(ana, settings):
    assert "No model is set up" in ana.post("test_model").json()["text"]
    with serving(error(401, "bad key sk-secret"), completion('{"intent": "order_status"}')) as stand_in:
        settings.MODEL, settings.MODEL_URL, settings.MODEL_KEY = "tiny", stand_in.url, "sk-secret"
        refused, working = ana.post("test_model").json(), ana.post("test_model").json()
    assert (refused["tone"], working["tone"]) == ("bad", "good")
    assert "refused the key" in refused["text"]
    assert "sk-secret" not in refused["text"] + ana.open("prompts").html


def test_one_click_makes_a_miss_an_example_of_what_the_shopper_chose(ana, api):
    for email in ("mia@example.com", "leo@example.com"):
        chat = api.chat().say(f"{GIBBERISH} {email}")
        chosen = chat.labels[0]
        chat.press(chosen)
    page = ana.open("queue")
    assert "Asked 2 times" in page
    assert "@example.com" not in page
    assert draft.content().replies[f"button.{page['target']}"]["en"] == chosen
    assert "Nothing is waiting" in page.submit()
    assert draft.content().examples[page["target"]][-1] == f"{GIBBERISH} [email]"
    assert publishing.problems(draft.content()) == []


def test_a_miss_can_be_reworded_into_an_faq_or_ignored(ana, api):
    api.chat().say(GIBBERISH)
    assert "Choose what the message means" in ana.open("queue").submit()
    assert "Nothing is waiting" in ana.open("queue").submit(target="faq:invoice", text="blorp 4155550123")
    assert draft.content().faqs["invoice"].questions[-1] == "blorp [number]"
    api.chat().say(f"{GIBBERISH} again")
    assert "Nothing is waiting" in ana.open("queue").submit(dismiss="")
    assert list(draft.unpublished()) == [("faqs", "invoice")]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("hi, my name is mia and it broke", "hi, my name is [name] and it broke"),
        ("This is Mia Example.\nHelp", "This is [name]. Help"),
        ("我叫王小明，东西呢", "我叫[name],东西呢"),
        ("I'm waiting", "I'm waiting"),
    ],
)
def test_a_shopper_who_gives_a_name_is_not_named_in_an_example(typed, kept):
    assert as_example(typed) == kept
