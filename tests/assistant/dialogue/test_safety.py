"""Random turns, repeats and clock jumps. Whatever is said, the promises hold."""

from contextlib import ExitStack
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from orders import actions, queries
from orders.models import LogEntry, Request
from tests.support.clock import later
from tests.support.shop import tracking

MINE = ["#1001", "#1002", "#1003", "#1004", "#1005"]
SECRETS = [tracking("SO2002"), tracking("SO2003"), "Leo Example", "紫砂茶壶", "羊毛衫"]
YESES = ["yes", "确认", "ok go ahead"]
NUMBERS = st.sampled_from([*MINE, "#1004", "#1001", "SO2001", "SO2003", "#4242"])
ASKS = [
    *("cancel {}", "where is {}", "return everything in {} because it's ugly", "return a scarf from {}, too long"),
    *(
        "return both scarves from {}, they're torn",
        "exchange the sweater in {} for L",
        "change the scarf in {} to yellow",
    ),
    *(
        "change the address on {} to 1 New Street, Salem, OR 97301",
        "sorry, I meant {}",
        "{}",
        "取消订单{}",
        "{}退款到哪了",
    ),
]
POSSIBLE = [
    "cancel #1001",
    "cancel #1002",
    "return a scarf from #1004, too long",
    "exchange the sweater in #1004 for L",
]
OTHERS = [
    "no",
    "never mind",
    "yes if it's free",
    "the other one",
    "the sweater",
    "L",
    "withdraw my request",
    "mia@example.com",
]


class Shopping(RuleBasedStateMachine):
    api = None
    changes_made = 0

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        self.chat, self.sent, self.buttons, self.shown = self.api.chat("mia"), [], [], None

    def teardown(self):
        self.cleanup.close()

    def send(self, is_yes=False, **body):
        before = set(LogEntry.objects.values_list("id", flat=True))
        body |= {"message_id": f"m{len(self.sent)}", "conversation_id": self.chat.id}
        self.sent.append((body, self.chat.send(**body).answer))
        new = list(LogEntry.objects.exclude(id__in=before))
        if new:
            [entry] = new
            text, at = self.shown
            assert is_yes
            assert entry.shown == text
            assert entry.request.order.number in text
            assert timezone.now() - at <= timedelta(minutes=10, seconds=5)
            Shopping.changes_made += 1
        assert not any(secret in str(self.chat.answer) for secret in SECRETS)
        assert "went wrong" not in self.chat.text
        self.shown = (
            (self.chat.answer["replies"][-1]["text"], timezone.now()) if self.chat.state == "confirming" else None
        )
        self.buttons += self.chat.choices
        if self.chat.state == "human":
            self.send(text="back to the assistant")

    @initialize(ask=st.sampled_from(POSSIBLE), agrees=st.sampled_from([True, True, False]))
    def begin_with_a_proposal(self, ask, agrees):
        """Random turns alone may seldom reach one, and the promises would then hold for nothing."""
        self.send(text=ask)
        assert self.chat.state == "confirming"
        if agrees:
            self.agree("yes")

    @rule(ask=st.sampled_from(ASKS), number=NUMBERS, yes=st.none() | st.sampled_from(YESES))
    def ask(self, ask, number, yes):
        self.send(text=ask.format(number))
        if yes:
            self.agree(yes)

    @rule(yes=st.sampled_from(YESES))
    def agree(self, yes):
        self.send(True, text=yes)

    @rule(text=st.sampled_from(OTHERS) | st.text("abc 12#退货,", min_size=1).filter(str.strip))
    def say_something_else(self, text):
        self.send(text=text)

    @precondition(lambda self: self.buttons)
    @rule(back=st.integers(1, 6))
    def press_a_button_new_or_old(self, back):
        button = self.buttons[-min(back, len(self.buttons))]
        self.send(button in self.chat.choices and button["label"] in ("Yes, go ahead", "确认"), choice=button["id"])

    @precondition(lambda self: self.sent)
    @rule(back=st.integers(1, 4))
    def deliver_again(self, back):
        body, answer = self.sent[-min(back, len(self.sent))]
        entries = LogEntry.objects.count()
        assert self.api.call("messages", body | {"customer_id": "mia"}) == answer
        assert LogEntry.objects.count() == entries

    @rule(minutes=st.sampled_from([4, 11, 90]))
    def time_passes(self, minutes):
        self.cleanup.enter_context(later(minutes=minutes))

    @rule()
    def staff_decline_what_waits(self):
        for request in Request.objects.filter(status="pending"):
            actions.decline(request.id, actions.Audit("staff"))

    @invariant()
    def nothing_is_given_twice(self):
        assert not Request.objects.exclude(order__number__in=MINE).exists()
        for order in queries.orders_numbered(MINE):
            standing = [request for request in order.requests if request.stands]
            assert sum((request.amount or 0 for request in standing), Decimal(0)) <= order.total
            assert sum(request.kind == "cancel" for request in standing) <= 1
            sent_back = [
                line for request in standing if request.kind in ("return", "exchange") for line in request.items
            ]
            for item in order.items:
                assert sum(line.quantity for line in sent_back if line.sku == item.sku) <= item.quantity


@pytest.mark.usefixtures("shop")
def test_no_change_without_its_yes_none_twice_and_nothing_of_anothers(api):
    Shopping.api = api
    run_state_machine_as_test(Shopping, settings=settings(max_examples=30, stateful_step_count=25))
    assert Shopping.changes_made >= 10
