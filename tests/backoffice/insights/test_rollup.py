from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.channels.widget.models import Rating
from assistant.conversations.models import Conversation, StoredTurn
from backoffice.inbox.models import Review
from backoffice.insights import report, rollup
from backoffice.insights.models import Progress, Recount, Share, Summary, Total
from backoffice.review import publishing
from tests.support import history
from tests.support.clock import later
from tests.support.model_server import completion, error, serving
from tests.support.past import let_pass
from workflows import starter

pytestmark = pytest.mark.usefixtures("shop")


def test_flows_are_counted(api, figures):
    api.chat("mia").say("where is #1001?", "where is #1002?")
    api.chat("mia").say("I want to return #1003")
    api.chat().say("where is #1001?", "wrong@example.com")
    waiting = api.chat("leo").say("I want to talk to a person")
    let_pass(minutes=10)
    api.call(f"conversations/{waiting.id}/replies", {"text": "Hello"})
    let_pass(hours=2)
    counted = figures()
    assert (counted["conversations"], counted["turns"], counted["channel:api"]) == (4, 6, 4)
    assert report.labelled(counted, "intent") == {"order_status": 2, "return_refund": 1, "human": 1}
    assert report.labelled(counted, "gave_up") == {"return_refund/reason": 1, "order_status/contact": 1}
    assert report.labelled(counted, "hand_off") == {"asked": 1}
    assert report.labelled(counted, "error") == {"guest.no_match": 1}
    assert report.labelled(counted, "first_reply") == {"900": 1}
    assert 600 <= counted["first_reply_seconds"] < 900
    assert set(report.labelled(counted, "step_us")) == {"understand", "gather", "decide", "render"}


def test_a_turn_touches_no_table_of_the_figures(api):
    with CaptureQueriesContext(connection) as queries:
        api.chat("mia").say("cancel #1002", "yes", "I want to talk to a person")
    assert queries and not [query for query in queries if "insights_" in query["sql"]]


def test_a_turn_that_a_worker_answers_later_is_counted_with_its_calls(api, figures, settings, run_jobs):
    with serving(completion('{"intent": "stock"}', tokens=150), completion("Sorry?", tokens=50), error(401)) as model:
        settings.MODEL, settings.MODEL_URL, settings.MODEL_KEY, settings.TIERS = "tiny", model.url, "key", ["model"]
        api.chat("mia").send(text="got any sweaters", wait=False)
        for minutes in (0, 2, 4):  # the job's mark moves past the turn while it waits
            with later(minutes=minutes):
                assert figures()["turns"] == 0
        assert Progress.objects.get().counted_id == StoredTurn.objects.get().id
        for text in ("something odd", "another thing", "got any sweaters"):
            run_jobs()
            api.chat("leo").send(text=text, wait=False)
        run_jobs()
    with later(minutes=5):
        counted = figures()
    assert (counted["turns"], counted["tier:model"], counted["model_tokens"]) == (4, 2, 200)
    assert [counted[f"model_{name}"] for name in ("calls", "cached", "unusable", "unanswered")] == [3, 1, 1, 1]


def test_a_turn_that_commits_after_a_later_one_is_counted(api, figures):
    slow = api.chat("mia").say("where is #1001?")
    api.chat("leo").say("where is #2001?")
    conversation, turn = Conversation.objects.get(id=slow.id), StoredTurn.objects.get(conversation=slow.id)
    Conversation.objects.filter(id=slow.id).delete()  # as another connection sees it until it commits
    for seconds in (0, 30):
        with later(seconds=seconds):
            assert figures()["turns"] == 1
    conversation.save()
    turn.save()
    with later(seconds=61):
        assert figures()["turns"] == 2


def test_ratings_and_reviews_are_counted_and_taken_back(api, figures):
    chat = api.chat("mia").say("where is #1001?")
    figures()
    rating = Rating.objects.create(conversation_id=chat.id, score=2)
    review = Review.objects.create(turn=StoredTurn.objects.get(), verdict="off_topic")
    assert {"rating:2", "reviewed:pattern", "wrong:pattern", "verdict:off_topic"} <= set(figures())
    rating.score = 5
    rating.save()
    review.delete()
    assert [name for name in figures() if name.startswith(("rating", "reviewed", "wrong", "verdict"))] == ["rating:5"]


def test_staff_who_step_in_are_counted(api, figures):
    chat = api.chat("mia").say("where is #1001?")
    for minutes in (0, 2, 4):
        with later(minutes=minutes):
            figures()
    api.call(f"conversations/{chat.id}/take", {})
    assert report.labelled(figures(), "outcome") == {"staff": 1}


def test_a_turn_counts_on_its_own_day_and_release(api, figures):
    chat = api.chat("mia").say("where is #1001?")
    first = StoredTurn.objects.get().release
    let_pass(days=2)
    second = publishing.publish(starter.content(), "tests").pk
    chat.say("where is #1002?")
    figures()
    today = timezone.localdate()
    rows = Total.objects.filter(figure__in=["turns", "conversations"]).values_list("figure", "day", "release", "value")
    assert set(rows) == {
        ("conversations", today - timedelta(days=2), first, 1),
        ("turns", today - timedelta(days=2), first, 1),
        ("turns", today, second, 1),
    }


_STEPS = ["where is #1001?", "I want to return #1003", "no", "blorp", "a person please", "hi", 2, 25, "count", "new"]


@settings(max_examples=15)
@given(steps=st.lists(st.sampled_from(_STEPS), max_size=10))
def test_counting_as_it_goes_equals_counting_once(api, figures, steps):
    def start_over(*more):
        for model in (Total, Share, Summary, Recount, Progress, *more):
            model.objects.all().delete()

    start_over(Conversation)
    chat = api.chat("mia")
    for step in steps:
        if isinstance(step, int):
            let_pass(hours=step)
        elif step == "count":
            figures()
        elif step == "new":
            chat = api.chat("mia")
        else:
            chat.say(step)
    as_it_went = figures()
    start_over()
    assert figures() == as_it_went


def test_the_filler_stores_a_history_that_is_counted_in_batches(figures):
    conversations = history.fill(1500, counted=True)
    counted = figures()
    assert conversations > rollup.BATCH
    assert counted["conversations"] == report.labelled(counted, "outcome").total() == conversations
    assert counted["turns"] == StoredTurn.objects.filter(kind="shopper").count()
    assert counted["outcome:resolved"] > conversations / 2
