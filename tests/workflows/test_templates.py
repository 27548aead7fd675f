"""What a template can and cannot do, when it is saved and when it is filled in."""

import tracemalloc
from datetime import UTC

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from assistant.catalogue import CATALOGUE
from backoffice.review import publishing
from tests.support.shop import order
from workflows import draft, starter
from workflows.content import Content, Text
from workflows.facts import Facts, Phrase
from workflows.mistakes import corrections, template_faults
from workflows.render import MAX_OUTPUT
from workflows.snapshot import Snapshot

OFFERED = CATALOGUE.replies["status.note"].facts
REACHING = [
    "{{ order }}",
    "{{ ['order'] }}",
    "{{ self }}",
    "{{ self['order'] }}",
    "{{ order.__class__ }}",
    "{{ order.number.__class__.__mro__ }}",
    "{{ order.number.size }}",
    "{{ order.number[0] }}",
    "{{ order[order.note] }}",
    "{{ [order.note] }}",
    "{{ order.customer.email }}",
    "{{ order.note | append: order }}",
    "{{ settings.SECRET_KEY }}",
    "{{ code.digits }}",
    "{{ policy.review_limit }}",
    "{{ now }}",
    "{{ order.note | map: '__class__' }}",
    "{% include 'settings.py' %}",
    "{% render 'settings.py' %}",
    "{% assign x = order.note %}x",
    "{% liquid echo order %}",
]
RUNNING_AWAY = {
    "a loop": "{% for i in (1..99999999999) %}x{% endfor %}",
    "a loop made of cases": ("{% case 1 %}{% when " + "1," * 200 + "1 %}") * 8 + "{% endcase %}" * 8,
    "a search of a range": "{% if (1..99999999999) contains 'a' %}x{% endif %}",
    "a joined range": "{{ (1..99999999999) | join }}",
    "deep blocks": "{% if true %}" * 150 + "x" + "{% endif %}" * 150,
    "deep brackets": "{% if " + "(" * 1500 + "true" + ")" * 1500 + " %}x{% endif %}",
    "deep indexing": "{{ a" + "[a" * 1200 + "]" * 1200 + " }}",
    "a long condition": "{% if " + "1 or " * 780 + "1 %}x{% endif %}",
    "a long chain": "{{ 'a'" + "|upcase" * 560 + " }}",
    "a growing text": "{{ order.note" + "|append:order.note" * 200 + " }}",
    "infinities": "{{ 'inf' | minus: 'inf' }}",
}


def written(source, note="Gift wrapped."):
    """As if the template had passed every check."""
    snapshot = Snapshot(Content(replies={"status.note": Text(en=source)}), CATALOGUE, UTC)
    values = dict.fromkeys(fact.partition(".")[2] for fact in OFFERED) | {"number": "#1", "note": note}
    return snapshot.write(Phrase("status.note", {"order": Facts(values)}), "en")


def test_the_starter_has_no_problem_and_lacks_no_reply():
    content = starter.content()
    assert publishing.problems(content) == []
    assert set(content.replies) == set(CATALOGUE.replies)


@pytest.mark.parametrize("source", [*REACHING, *RUNNING_AWAY.values()], ids=[*REACHING, *RUNNING_AWAY])
def test_it_is_refused_on_saving_and_falls_back_if_it_gets_through(source):
    assert template_faults(source, OFFERED)
    reply = written(source)
    assert reply.failed
    assert reply.text == written(starter.section("replies")["status.note"]["en"]).text


@pytest.mark.parametrize(
    "source",
    [
        "{{ (1..99999999999) | append: 'a' | upcase }}",
        "{% if (1..99999999999) == (1..99999999998) %}x{% endif %}y",
        "{{ '1e999999999' | plus: 1 }}",
        "{{ " + "9" * 3900 + " | plus: 1 }}",
        "{{ order.note | truncate: 99999999999999 }}",
        "{{ order.note" + " | append: order.note" * 30 + " }}",
        "{{ order.note }}" * 240,
    ],
    ids=range(7),
)
def test_what_may_be_saved_takes_little_memory_on_the_longest_fact(source):
    written(source, note="x" * 20_000)  # so that imports and caches are not counted
    tracemalloc.start()
    reply = written(source, note="x" * 20_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0 < len(reply.text) <= MAX_OUTPUT
    assert peak < 5_000_000


def test_a_fact_is_never_read_as_a_template():
    assert written("{{ order.note }}", "{{ order.number }} {% if %}").text == "{{ order.number }} {% if %}"


@pytest.mark.parametrize(
    "source",
    [
        "Done.",
        "{% if order.number %}Done.{% endif %}",
        "Done.{% if false %}{{ order.number }}{% endif %}",
        "{% if order.number %}Done.{% comment %}{{ order.number }}{% endcomment %}{% endif %}",
        "{{ order.number | truncate: 4 }}",
    ],
)
def test_a_required_fact_cannot_be_hidden(source):
    assert template_faults(source, OFFERED, ["order.number"]) == ["This reply must show {{ order.number }}."]


def test_a_reply_that_fails_before_a_shopper_falls_back_and_is_logged(api, stock_shop, caplog):
    stock_shop(order("#1001"))
    before = api.chat("mia").say("where is #1001").text
    draft.save({("replies", "status.paid"): {"en": "{{ order.note }}", "zh": "好"}}, "ana")
    publishing.publish(draft.content(), "ana")
    assert api.chat("mia").say("where is #1001").text == before
    assert [record.levelname for record in caplog.records if "status.paid" in record.getMessage()] == ["ERROR"]


PIECES = """{{ }} {% %} {{- -%} if unless case when else elsif endif endcase comment order.number order.note order
policy.return_days self | : , ( ) .. [ ] ' 'a' 1 -1 1.5 == > contains and nil empty append: plus: truncate: default:
upcase { } 好 #""".split()


@hypothesis_settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join),
    st.sampled_from(["%s", "{{ %s }}", "{%% if %s %%}x{%% endif %%}"]),
)
def test_no_wording_raises(words, frame):
    source = frame % words
    faults = template_faults(source, OFFERED)
    corrections(source, OFFERED)
    reply = written(source)
    assert reply.text
    assert faults or "{{" not in reply.text
