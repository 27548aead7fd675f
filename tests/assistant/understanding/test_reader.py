import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.dialogue.registry import taught_intents
from assistant.understanding.classifier import training
from assistant.understanding.reader import Reader
from assistant.understanding.reading import FaqMatch
from common.text import clean
from workflows import starter
from workflows.content import Content, Faq, OwnIntent, Text


def trained(content):
    return Reader(content, training.train(content))


@pytest.fixture(scope="module")
def extended():
    """The starter, with two intents and an FAQ that have one example each, and a pattern."""
    content = starter.content()
    intents = {"engraving": OwnIntent(title=Text(en="Engraving")), "wholesale": OwnIntent(title=Text(zh="批发"))}
    examples = {"engraving": ["can you engrave a name on it"], "wholesale": ["我想批发 有批发价吗"]}
    recycling = Faq(title=Text(en="Recycling"), questions=["is your packaging recyclable"])
    changes = {
        "intents": intents,
        "examples": content.examples | examples,
        "faqs": content.faqs | {"recycling": recycling},
        "patterns": {
            "human": ["ombudsman", "找老闆，快"],
            "cancel_order": [r"cancel\b.*\bpreorder"],
            "gone": ["hello"],
        },
    }
    return trained(content.model_copy(update=changes))


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("my pakage still hasnt turnd up after 2 weeks", "order_status"),
        ("opened the box and the teapot is cracked", "order_problem"),
        ("any idea when the refund hits my card", "refund_status"),
        ("do you take amex cards for payment", "faq"),
        ("都一个礼拜了快递还没动静", "order_status"),
        ("這件外套是什麼材質的", "product_question"),
        ("who won the world cup in 1998", "other"),
    ],
)
def test_the_classifier_reads_what_no_pattern_does(reader, text, intent):
    reading = reader.read(text, None)
    assert (reading.intent, reading.tier) == (intent, "classifier")


def test_an_unsure_reading_offers_intents(reader):
    reading = reader.read("cancel or exchange or new address", None)
    assert (reading.intent, reading.tier) == (None, "none")
    assert len(reading.suggestions) == 3
    assert {"cancel_order", "exchange"} & set(reading.suggestions)


@pytest.mark.parametrize("text", ["I don't want to cancel my order", "why was it cancelled", "订单先别取消"])
def test_a_refusal_or_a_question_is_neither_read_nor_offered_as_the_change(reader, text):
    reading = reader.read(text, None)
    assert "cancel_order" not in (reading.intent, *reading.suggestions)


def test_a_number_or_an_ok_alone_is_read_but_is_never_certain(reader):
    assert [reader.read(text, None).intent for text in ("#1042", "ok")] == ["order_status", "small_talk"]
    assert [reader.certain(text) for text in ("#1042", "ok")] == [None, None]


def test_tiers_can_be_turned_off(reader, settings):
    settings.TIERS = ["classifier"]
    assert reader.read("where is my order", None).tier == "classifier"
    settings.TIERS = ["pattern"]
    assert reader.read("do you take amex cards for payment", None).intent is None


def test_an_faq_is_asserted_only_when_sure(reader):
    assert reader.faq("what does postage cost").sure == "shipping_cost"
    assert reader.faq("能不能开个发票").sure == "invoice"
    assert reader.faq("will someone install it for me").sure is None
    assert reader.faq("zq xv").sure is None


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("could you engrave my name?", "engraving"),
        ("do you do engraving", "engraving"),
        ("你们有批发价吗", "wholesale"),
        ("can you tell me when it ships", "order_status"),
    ],
)
def test_one_example_is_enough_among_thousands(extended, text, intent):
    assert extended.read(text, None).intent == intent


def test_one_question_is_enough_for_an_faq(extended):
    assert extended.read("is the packaging recyclable?", None).intent == "faq"
    assert extended.faq("is the packaging recyclable?").sure == "recycling"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Where is my order? I will write to the OMBUDSMAN", "human"),
        ("找老闆，快", "human"),
        ("找老板,快", "human"),
        ("cancel the preorder", "cancel_order"),
        ("do not cancel the preorder", None),
        ("cancel the preorder or I call the ombudsman", None),
        ("hello", "small_talk"),
    ],
)
def test_an_operators_pattern_comes_first(extended, text, intent):
    assert extended.certain(clean(text)) == intent


def test_a_release_with_hardly_any_examples_trains():
    assert trained(Content()).faq("postage") == FaqMatch()
    reader = trained(Content(examples={"stock": ["any left in the warehouse"], "human": ["?!"]}))
    assert reader.read("any left in your warehouse", None).intent == "stock"
    assert reader.read("the moon is made of cheese", None).intent is None


def test_the_fingerprint_follows_the_examples_alone():
    one = Content(examples={"stock": ["a", "b"]})
    assert training.fingerprint(one) == training.fingerprint(Content(examples={"stock": ["b", "a"]}, prompts={"x": ""}))
    assert training.fingerprint(one) != training.fingerprint(Content(examples={"stock": ["a", "c"]}))


@given(st.text(max_size=600))
def test_any_text_gets_a_valid_reading(reader, text):
    reading = reader.read(clean(text), None)
    assert reading.intent in (None, *taught_intents())
    assert 0 <= reading.confidence <= 1
    assert bool(reading.suggestions) == (reading.intent is None)


def test_training_and_reading_leave_the_heavy_libraries_out_of_the_process():
    program = """
import sys, django
django.setup()
from assistant.understanding import reader; from assistant.understanding.classifier import training
from workflows.content import Content
content = Content(examples={"stock": ["any left"]})
reader.Reader(content, training.train(content)).read("some left", None)
print({"sklearn", "scipy", "openai"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
