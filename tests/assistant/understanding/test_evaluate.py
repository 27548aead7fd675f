import io
import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def evaluate(db, tmp_path):
    def run(content, *options, name="messages.csv", encoding="utf-8"):
        (file := tmp_path / name).write_text(content, encoding=encoding)
        call_command("evaluate", file, *options, stdout=(out := io.StringIO()))
        return out.getvalue()

    return run


def test_the_live_release_is_scored_with_its_orders_and_items(evaluate):
    rows = [
        {"text": "where is #1042", "intents": ["order_status"], "order": "1042"},
        {"text": "return the kettle from #7", "intent": "return_refund", "order": "#8", "items": ["Steel Kettle"]},
        {"text": "cancel my order", "intents": ["human"], "items": [], "among": ["Wool Scarf"]},
        {"text": "thanks", "intents": ["other", "small_talk"]},
    ]
    assert evaluate("\n".join(map(json.dumps, rows)), name="messages.jsonl").splitlines() == [
        "Messages: 4, 3 in scope",
        "Precision: 75.0% (3 of 4)",
        "Coverage: 66.7% (2 of 3)",
        "Right or one tap away: 66.7% (2 of 3)",
        "Best guess right: 66.7% (2 of 3)",
        "Tiers: pattern 100.0%",
        "Tokens: 0.0 a message",
        "Orders extracted right: 50.0% (1 of 2)",
        "Items extracted right: 100.0% (2 of 2)",
        "Confusions:",
        "    1  human read as cancel_order",
    ]


def test_with_a_training_file_it_learns_from_that_alone(evaluate, tmp_path):
    lessons, out = tmp_path / "lessons.csv", tmp_path / "out.jsonl"
    lessons.write_text("sentence,label\ncancel my order,A.1\nwhat flavours of tea are there,Tea\n")
    evaluate("text,label\ntea flavours,?\nplease cancel my order,?\nzq,?\n", "--train", lessons, "--predictions", out)
    tea, cancel, nonsense = map(json.loads, out.read_text().splitlines())
    assert (tea["intent"], cancel["intent"]) == ("Tea", "A.1")
    assert nonsense["intent"] is not None
    assert nonsense["confidence"] < min(tea["confidence"], cancel["confidence"])


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Last week's messages,,\n\n,text,label\n,转人工,human\n", "utf-8"),
        ("Label;Text\r\nhuman;转人工\r\n\r\n", "utf-8-sig"),
        ("id\ttext\tintent\n1\t转人工\t human \n", "utf-16"),
        ('"你好,请帮我转人工客服",human\n', "gb18030"),
    ],
)
def test_tables_are_read_as_people_save_them(evaluate, content, encoding):
    assert "Precision: 100.0% (1 of 1)" in evaluate(content, encoding=encoding)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("text,label\n", "no messages"),
        ("a,b,c\n1,2,3\n", "Name the columns"),
        ("text,label\nhi, there,human\n", "row 2: It has 3 cells"),
        ("text,label\nhi,\n", "row 2"),
        ('{"text": "hi", "intent": "human"}\n{"text": "hi"}', "line 2: intents"),
        ('{"text": ', "line 1"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(evaluate, content, words):
    with pytest.raises(CommandError, match=words):
        evaluate(content)


def test_predictions_never_overwrite_the_messages(evaluate, tmp_path):
    with pytest.raises(CommandError, match="overwrite"):
        evaluate("hi,human\n", "--predictions", tmp_path / "messages.csv")
