import pytest
from django.utils import timezone

from assistant.channels.widget.kind import KIND
from assistant.pipeline import release
from tests.support.clock import later
from tests.support.shop import order
from workflows import draft
from workflows.models import Edit, Live


def test_the_rule_and_the_reply_follow_the_same_window(ana, api, stock_shop, publish):
    stock_shop(order("#1001", "delivered", delivered=10))
    assert "Changed here, but not yet published" in ana.open("policy").submit(return_days="7")
    publish()
    assert "for 7 days" in api.chat("mia").say("I want to return #1001, too small").text


def test_confirming_the_policy_lets_the_widget_change_orders(ana):
    assert release.context("web", KIND)[0].brake.mode == "staff_approve"
    assert "The policy is confirmed" in ana.open("policy").submit()
    assert release.context("web", KIND)[0].brake.mode == "full"


def test_a_first_policy_that_differs_from_the_starters_must_be_published_too(ana, publish):
    assert "Until you publish this policy" in ana.open("policy").submit(review_limit="50")
    assert Live.objects.get().policy_reviewed_at
    assert release.context("web", KIND)[0].brake.mode == "staff_approve"
    publish()
    ana.open("policy").submit(review_limit="40")
    assert release.context("web", KIND)[0].brake.mode == "full"


def test_the_shops_currencies_are_offered_a_limit_each(ana, api, stock_shop, publish):
    stock_shop(order("#1001", "delivered", ("MAOYI-1",)))
    page = ana.open("policy")
    assert page.values["review_limits_currency"] == ["CNY", ""]
    assert "review" in api.chat("mia").say("I want to return #1001, too small").text
    page.submit(review_limits_currency=["CNY", " eur"], review_limits_amount=["1500", "99.50"])
    assert {name: str(limit) for name, limit in draft.content().policy.review_limits.items()} == {
        "CNY": "1500",
        "EUR": "99.50",
    }
    publish()
    assert "review" not in api.chat("mia").say("I want to return #1001, too small").text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"return_days": "-1"}, "greater than or equal to 0"),
        ({"review_limit": "NaN"}, "Enter a number"),
        ({"review_limits_currency": "RMB", "review_limits_amount": "5"}, "not a currency code"),
        ({"review_limits_currency": ["USD", "usd"], "review_limits_amount": ["5", "6"]}, "two limits"),
        ({"return_instructions_en": "Quote {{ order.number }}"}, "cannot hold facts"),
        ({"reworded": "propose.cancel"}, "Select a valid choice"),
    ],
)
def test_a_bad_value_neither_saves_nor_confirms(ana, typed, message):
    assert message in ana.open("policy").submit(**typed)
    assert not Edit.objects.exists()
    assert Live.objects.get().policy_reviewed_at is None


def test_instructions_and_rewording_are_kept(ana):
    ana.open("policy").submit(return_instructions_zh="寄回仓库", reworded=["talk.ok", "status.paid"])
    policy = draft.content().policy
    assert (policy.return_instructions["zh"], policy.reworded) == ("寄回仓库", ["status.paid", "talk.ok"])


def test_the_brake_acts_at_once_and_says_who_pulled_it(ana, api, stock_shop):
    stock_shop(order("#1001"))
    assert api.chat("mia").say("cancel #1001").state == "confirming"
    page = ana.open("brake").submit(mode="answers_only")
    assert "The brake is on" in page
    assert "How much the assistant does: Answers only" in page
    assert api.chat("mia").say("cancel #1001").state == "human"
    assert api.chat("mia").say("where is #1001").state == "idle"
    assert not Edit.objects.exists()


def test_one_flow_can_be_switched_off(ana, api, stock_shop):
    stock_shop(order("#1001"))
    ana.open("brake").submit(flows_off="order_status")
    assert api.chat("mia").say("where is #1001").state == "human"
    assert api.chat("mia").say("cancel #1001").state == "confirming"


def test_a_notice_lasts_until_its_day(ana, api):
    assert "That day has passed" in ana.open("brake").submit(notice_en="Slow.", notice_until="2020-01-01")
    ana.open("brake").submit(notice_en="Slow.", notice_until=timezone.localdate().isoformat())
    assert "Slow." in api.chat().say("hello").text
    with later(days=1):
        assert "Slow." not in api.chat().say("hello").text
