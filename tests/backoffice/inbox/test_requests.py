from decimal import Decimal

import pytest

from backoffice.inbox import stages
from backoffice.inbox.alerts import mail_staff
from orders import queries
from orders.models import LogEntry, Product, Request
from tests.support.shop import ago, order

RETURN = "I want to return {}, I no longer need it"


@pytest.fixture
def ask(api, stock_shop):
    """Stores the order, has its shopper confirm a change, and returns the request's id."""

    def confirmed(row, *texts, source="own", customer="mia"):
        stock_shop(row, source=source)
        confirmed.chat = api.chat(customer).say(*(text.format(row["number"]) for text in texts), "yes")
        return queries.order(row["number"]).requests[-1].id

    return confirmed


def status(api, request_id):
    return api.call(f"requests/{request_id}")["status"]


@pytest.mark.parametrize(("step", "ends"), [("approve", "approved"), ("decline", "declined")])
def test_the_shopper_is_told_once(step, ends, api, ask, heard):
    asked = ask(order("#1001", "delivered", ["KETTLE-1"]), RETURN)
    for _ in range(2):
        assert api.call(f"requests/{asked}/{step}", {"note": "Sorry for the wait"})["status"] == ends
    [notice] = heard(ask.chat)
    assert ends in notice
    assert "Sorry for the wait" in notice


def test_a_return_stays_listed_until_it_is_done(ana, api, ask):
    first, second = (ask(order(number, "delivered", ["KETTLE-1"]), RETURN) for number in ("#1001", "#1002"))

    def listed():
        return {
            name: (len(pile.requests), pile.refunds["USD"]) for name, pile in stages.piles().items() if pile.requests
        }

    assert "Approve the request first" in ana.submit("requests", step="done", id=first)
    assert "Approved: 2 requests" in ana.submit("requests", step="approve", id=[first, second])
    assert "$480.00 to refund" in ana.page("requests", list="awaiting_goods")
    ana.submit("request", first, step="received")
    assert listed() == {"awaiting_goods": (1, 240), "refund_owed": (1, 240)}
    ana.submit("requests", step="done", id=[first, second])
    assert listed() == {}


def test_an_exchange_waits_for_goods_and_then_for_its_replacement(api, ask):
    asked = ask(order("#1001", "delivered", ["SWEATER-1"]), "exchange the sweater in {} for size L")
    assert api.call(f"requests/{asked}")["stage"] == "awaiting_goods"
    assert api.call(f"requests/{asked}/received", {})["stage"] == "replacement_to_send"
    assert api.call(f"requests/{asked}/done", {})["stage"] is None


def test_cancellations_head_the_queue(ana, ask):
    older, newer = ask(order("#1001", "delivered", ["KETTLE-1"]), RETURN), ask(order("#1002", "packing"), "cancel {}")
    page = ana.page("requests")
    assert page.index(newer) < page.index(older)


def test_each_order_is_checked_again_and_a_refusal_holds_up_no_other(ana, api, ask):
    swap = ask(order("#1001", "packing", ["SWEATER-1"]), "change the sweater in {} to size L")
    cancel = ask(order("#1002", "packing"), "cancel {}")
    Product.objects.filter(sku="SWEATER-3").update(stock=0)
    assert "(#1001): That variant is out of stock." in ana.submit("requests", step="approve", id=[swap, cancel])
    assert (status(api, swap), queries.order("#1002").status) == ("pending", "cancelled")
    assert api.call(f"requests/{cancel}")["stage"] == "refund_owed"


@pytest.mark.parametrize("step", ["approve", "done"])
def test_an_unverified_request_needs_a_check_on_record(step, ana, api, ask, heard):
    asked = ask(order("#1001"), "cancel {}", "mia@example.com", customer=None, source="copy")
    assert "not verified" in ana.submit("requests", step=step, id=asked, checked="not in bulk")
    assert "not verified" in ana.submit("request", asked, step=step, checked=" ")
    assert api.post(f"requests/{asked}/{step}", {"note": ""}).json()["error"]["code"] == "unverified"
    assert status(api, asked) == "pending"

    ana.submit("request", asked, step=step, checked="Rang the number on the order")
    entry = LogEntry.objects.latest("id")
    assert (entry.actor, entry.asked_by) == ("ana", "checked by staff: Rang the number on the order")
    assert "Rang" not in heard(ask.chat)[0]


def test_for_a_copy_the_page_says_what_to_do(ana, api, ask):
    asked = ask(order("#1001"), "cancel {}", source="copy")
    assert "Cancel order #1001, and stop it in the warehouse. Refund $25.00." in ana.page("requests")
    assert "In your own system" in ana.submit("request", asked, step="approve")
    assert (api.call(f"requests/{asked}")["stage"], queries.order("#1001").status) == ("to_carry_out", "paid")


def test_staff_settle_an_amount_that_the_figures_do_not_give(ana, api, ask):
    asked = ask(order("#1001", "delivered", total="20.00"), RETURN)
    assert "do not give the refund" in ana.submit("requests", step="approve", id=asked)
    for amount, refusal in (("20.01", "more than is left"), ("1.005", "decimal places"), ("-1", "greater than")):
        assert refusal in ana.submit("request", asked, step="approve", amount=amount)
    assert status(api, asked) == "pending"
    ana.submit("request", asked, step="approve", amount="19.5")
    assert queries.order("#1001").requests[0].amount == Decimal("19.50")


def test_an_overtaken_request_alerts_staff(ana, api, ask, stock_shop, mail_on, run_jobs, mailoutbox):
    asked = ask(order("#1001"), "cancel {}", source="copy")
    mail_staff()
    stock_shop(order("#1001", "shipped", as_of=ago(0)), source="copy")
    mail_staff()
    run_jobs()
    assert any("Shipped without the change" in mail.body for mail in mailoutbox if mail.to == ["ana@shop.example"])
    assert "1 order shipped without the change" in ana.page("queue")
    assert api.post(f"requests/{asked}/approve", {}).json()["error"]["code"] == "overtaken"
    ana.submit("request", asked, step="decline")
    assert "shipped without the change" not in ana.page("queue")


def test_what_the_order_service_may_have_made_is_not_approved_in_bulk(ana, api, ask):
    asked = ask(order("#1001"), "cancel {}", source="copy")
    row = Request.objects.get()
    row.hold(row.data.model_copy(update={"sending": "unknown"}))
    row.save()
    assert "(#1001): Your order service may have made" in ana.submit("requests", step="approve", id=asked)
    assert status(api, asked) == "pending"
