import json
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest
from django.urls import reverse
from django.utils import timezone

from assistant.catalogue import CATALOGUE
from assistant.conversations.models import StoredTurn
from assistant.pipeline.release import snapshot_of
from backoffice.studio.labels import rule_sentence
from tests.support.clock import later
from tests.support.shop import MIA, order
from workflows import draft
from workflows.content import Policy, Rule
from workflows.models import Edit


def when(*conditions):
    return json.dumps([dict(zip(("fact", "op", "value"), condition, strict=True)) for condition in conditions])


def ids(decision):
    return [rule.id for rule in draft.content().rules[decision]]


def on_sale(row):
    return row | {"items": [item | {"tags": ["Sale"]} for item in row["items"]]}


def test_sale_items_are_final(ana, api, stock_shop, publish):
    stock_shop(on_sale(order("#1001", "delivered")), order("#1002", "delivered"))
    page = ana.open("new_rule", "return", recipe="final_sale").submit()
    assert "If the items' tags include “sale”, then refuse: final sale." in page
    publish()
    assert "final sale" in api.chat("mia").say("I want to return #1001, too small").text
    assert "final sale" in api.chat("mia").say("exchange #1001 for the yellow one").text
    assert api.chat("mia").say("I want to return #1002, too small").state == "confirming"


def test_no_review_for_repeat_customers_under_50(ana, api, stock_shop, publish):
    newcomer = MIA | {"id": "new", "email": "new@example.com", "phone": None}
    stock_shop(order("#1001", "delivered"), order("#1002"), order("#1003", "delivered", customer=newcomer))
    ana.open("policy").submit(review_limit="10")
    ana.open("new_rule", "review", recipe="repeat_customers").submit()
    publish()
    assert "review" not in api.chat("mia").say("I want to return #1001, too small").text
    assert "review" in api.chat("new").say("I want to return #1003, too small").text


@pytest.mark.parametrize("recipes", list(permutations(["december", "final_sale"])))
def test_december_orders_run_to_31_january_but_sale_items_stay_final(ana, recipes):
    with later(seconds=(datetime(2025, 11, 20, tzinfo=UTC) - timezone.now()).total_seconds()):
        for recipe in recipes:
            ana.open("new_rule", "return", recipe=recipe).submit()

    assert "was placed is from Dec. 1, 2025 to Dec. 31, 2025, and" in ana.open("decision", "return")

    def outcome(placed, today, tags=()):
        facts = {"order.placed_on": placed, "time.today": today, "order.days_since_delivery": 45, "items.tags": [*tags]}
        return snapshot_of(draft.content()).decide("return", facts).outcome

    assert outcome("2025-12-01", "2026-01-31") == "allow"
    assert outcome("2025-12-01", "2026-02-01") == outcome("2025-11-30", "2026-01-31") == "refuse_window"
    assert outcome("2025-12-01", "2026-01-31", ["sale"]) == "refuse_final_sale"


def test_a_refusal_gives_its_own_reason(ana, api, stock_shop, publish):
    stock_shop(order("#1001"))
    ana.open("new_rule", "cancel").submit(
        when=when(("items.skus", "includes", ["SCARF-1"])), then="refuse", why_en="Scarves are made to order."
    )
    publish()
    assert "Scarves are made to order." in api.chat("mia").say("cancel #1001").text


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ("[]", "at least one condition"),
        (when(("order.total", "above", None)), "The order's total: Give a number."),
        (when(("order.total", "above", 10**400)), "Give a number."),
        (when(("time.today", "at_most", "2027-02-30")), "Give a date"),
        (when(("items.tags", "includes", [])), "Give a value."),
        (when(("request.amount", "above", 5)), "is not on offer here"),
        ("{", "cannot be read"),
    ],
    ids=range(7),
)
def test_a_bad_condition_is_refused(ana, conditions, message):
    assert message in ana.open("new_rule", "status").submit(when=conditions, then="late")
    assert not Edit.objects.exists()


def test_rules_are_moved_placed_and_removed(ana):
    ana.open("decision", "cancel").submit(down="shipped")
    assert ids("cancel") == ["in_the_warehouse", "shipped", "past_the_cut_off"]
    ana.open("decision", "cancel").submit(up="in_the_warehouse")
    ana.open("rule", "cancel", "past_the_cut_off").submit(where="first", also=[])
    assert ids("cancel") == ["past_the_cut_off", "in_the_warehouse", "shipped"]
    ana.open("rule", "cancel", "in_the_warehouse").submit(remove="", also=["change_order"])
    assert ids("cancel") == ["past_the_cut_off", "shipped"]
    assert ids("change_order") == ["shipped", "past_the_cut_off"]
    assert len(ids("change_address")) == 3


def test_a_twin_that_was_changed_by_itself_is_left_alone(ana):
    ana.open("rule", "exchange", "past_the_window").submit(then="staff", also=[])
    ana.open("rule", "return", "past_the_window").submit(then="refuse")
    assert [draft.content().rules[key][0].then for key in ("return", "exchange")] == ["refuse", "staff"]


def test_the_list_says_how_often_each_rule_fired_lately(ana, api, stock_shop):
    stock_shop(order("#1001", placed=50), order("#1002"))
    api.chat("mia").say("where is #1001")
    StoredTurn.objects.update(created_at=timezone.now() - timedelta(days=31))
    api.chat("mia").say("where is #1001", "where is #1001", "where is #1002")
    context = ana.open("decision", "status").response.context
    assert (context["rows"][0]["fired"], context["otherwise_fired"]) == (2, 1)


def test_a_rule_is_tried_on_recent_cases_while_it_is_built(ana, api, stock_shop):
    stock_shop(order("#1001"), order("#1002", "shipped"), order("#1003", skus=("CANDLE-1",)))
    for number in ("#1001", "#1002", "#1003"):
        api.chat("mia").say(f"cancel {number}")
    typed = {"when": when(("order.total", "above", 20)), "then": "staff"}
    answer = ana.client.post(reverse("studio:new_rule", args=["cancel"]) + "read-back/", typed).json()
    assert answer["sentence"] == "If the order's total is more than 20, then staff must approve."
    assert [rule["number"] for rule in answer["around"] if rule["mine"]] == [2]
    assert answer["notes"] == [
        "Tried on the latest cases (3): it decides 1, and changes the outcome of 1.",
        "Cases that match too, but that rule 1 decides first: 1.",
    ]
    assert not Edit.objects.exists()


def test_500_rules_cost_no_more_queries(ana, django_assert_max_num_queries):
    rules = [{"id": f"r{n}", "when": json.loads(when(("order.total", "is", n))), "then": "staff"} for n in range(500)]
    draft.save({("rules", "review"): rules}, "ana")
    with django_assert_max_num_queries(30):
        assert "is 499, then" in ana.open("decision", "review")
    ana.open("rule", "review", "r499").submit(where="after:r0")
    assert ids("review")[:3] == ["r0", "r499", "r1"]


def test_every_fact_is_on_offer_in_the_editor(ana):
    for key, spec in CATALOGUE.decisions.items():
        assert {fact["name"] for fact in ana.open("new_rule", key).response.context["facts"]} == set(spec.facts)


def test_a_rule_that_is_invalid_is_still_read_back():
    conditions = [{"fact": "gone", "op": "above", "value": True}, {"fact": "time.today", "op": "is", "value": "soon"}]
    sentence = rule_sentence("no_such", Rule(id="x", when=conditions, then="vanish"), Policy())
    assert sentence == "If gone is more than True, and today's date is soon, then vanish."
