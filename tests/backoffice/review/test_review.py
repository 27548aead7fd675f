"""The page before publishing, and what its button does."""

import pytest
from django.urls import reverse

from assistant.conversations.models import StoredTurn
from backoffice.review import findings, publishing, replay
from backoffice.review.models import Review
from tests.backoffice.review.conftest import edit, reword, rule, set_rules
from tests.support.shop import ago, order
from workflows import draft
from workflows.content import Text
from workflows.models import Classifier, Edit, Release


def test_an_untouched_draft_has_nothing_to_publish(publisher):
    assert "Nothing is waiting" in publisher.review().text


def test_the_difference_is_told_in_words(editor):
    edit(return_days=14, review_limits={"CNY": "900"}, change_cutoff_hours=0)
    reword("talk.goodbye", "Goodbye, and thanks for <b>visiting</b> with us.")
    set_rules("return", rule("sale", "refuse_final_sale", ("items.tags", "includes", ["sale"])))
    html = editor.review().page.content.decode()
    assert "<del>30</del> → <ins>14</ins>" in html
    assert "<del>not set</del> → <ins>900</ins>" in html
    assert "<del>not set</del> → <ins>0</ins>" in html
    assert "<del>shopping </del><ins>&lt;b&gt;visiting&lt;/b&gt; </ins>with us." in html
    assert "New rule 1 If the items' tags include “sale”, then refuse: final sale." in editor.text
    assert "Moved" not in editor.text
    assert "by eve" in editor.text


def test_a_moved_rule_and_a_removed_one_are_named(editor):
    shipped, warehouse, _ = draft.parts_of(draft.content())["rules"]["cancel"]
    draft.save({("rules", "cancel"): [warehouse, shipped]}, "eve")
    assert editor.review().text.count("Moved to place") == 1
    assert "Rule removed If hours since the order was placed" in editor.text


def test_impact_counts_each_case_once_with_its_money_by_currency(editor, send_back, api):
    chats = [send_back("#1002"), send_back("#1003"), send_back("SO2001", "leo")]
    unaffected = send_back("#1004")
    api.chat("mia").say("where is #1006")
    edit(return_days=14)
    assert "Of 5 decisions in the last 30 days, 3 would go otherwise." in editor.review().text
    sentence = "3 returns that the live rules approve would now be refused as too late, worth CN¥168.00 + $105.00."
    assert sentence in editor.text
    html = editor.get("cases", Review.objects.get().pk, 0).page.content.decode()
    assert all(reverse("inbox:conversation", args=[chat.id]) in html for chat in chats)
    assert unaffected.id not in html


def test_impact_follows_an_allowed_change_into_its_review(editor, send_back):
    send_back("#1002")
    send_back("#1003")
    edit(review_limit="50")
    assert "1 return that the live rules approve would now wait for staff, worth $80.00." in editor.review().text
    assert "the refund is more than the review limit (50)" in editor.text


def test_a_change_that_staff_must_see_anyway_is_no_impact(editor, shop, send_back):
    shop(order("#3001", "delivered", ["SWEATER-1"]), source="copy")
    send_back("#3001")
    edit(review_limit="50")
    assert "Of 1 decision in the last 30 days, 0 would go otherwise." in editor.review().text
    edit(return_days=1)
    assert "1 return that the live rules send to staff would now be refused" in editor.review().text


def test_an_early_refusal_is_not_guessed_beyond_its_facts(editor, send_back):
    assert send_back("#1005").state == "idle"
    edit(return_days=60)
    assert "refuse as too late would now go ahead, perhaps after a review." in editor.review().text
    set_rules("return", rule("sale", "refuse_final_sale", ("items.tags", "includes", ["sale"])))
    assert "Cannot tell for 1 return. A rule reads the items' tags, which was not recorded." in editor.review().text


@pytest.mark.parametrize(("total", "expected"), [(10, "Cannot tell for 1 status question."), (999, "0 would go")])
def test_an_unrecorded_fact_matters_only_where_the_rest_of_its_rule_holds(editor, api, shop, total, expected):
    api.chat("mia").say("where is #1006")
    turn = StoredTurn.objects.get()
    del turn.trace["decisions"][0]["facts"]["customer.tags"]
    turn.save()
    set_rules("status", rule("vip", "person", ("customer.tags", "includes", ["vip"]), ("order.total", "above", total)))
    assert expected in editor.review().text
    assert ("Cannot tell" in editor.text) == (total == 10)


def test_an_earlier_releases_impact_is_not_laid_to_the_draft(publisher, send_back):
    send_back("#1002")
    edit(return_days=14)
    publisher.publish()
    edit(review_limit="190")
    assert "0 would go otherwise" in publisher.review().text


def test_old_turns_are_left_out_and_a_cut_off_is_told(editor, send_back, monkeypatch):
    send_back("#1002")
    send_back("#1003")
    edit(return_days=14)
    monkeypatch.setattr(replay, "MOST_TURNS", 2)
    assert "Only the latest" in editor.review().text
    assert "worth $25.00" in editor.text
    StoredTurn.objects.update(created_at=ago(31))
    assert "nothing to replay" in editor.post("review_again").review().text


def test_a_new_pattern_shows_the_messages_that_it_would_take(editor, api, shop):
    taken = api.chat("mia").say("hello", "where is my parcel #1006")
    api.chat("mia").say("where is #1006")
    draft.save({("patterns", "order_problem"): ["parcel"]}, "eve")
    assert "Recent messages read again: 3. Understood otherwise: 1." in editor.review().text
    assert "1 message that the live release reads as “Order status” would be read as “Problem with" in editor.text
    [row] = editor.get("cases", Review.objects.get().pk, 0).page.context["rows"]
    assert (row["conversation"].id, row["asked"]) == (taken.id, "where is my parcel #1006")


def test_progress_is_shown_until_the_job_is_done(publisher, send_back):
    send_back("#1002")
    edit(return_days=14)
    assert "Publish now" not in publisher.get("review").text
    review_id = Review.objects.get().pk
    assert publisher.get("progress", review_id).page.json()["stage"] == "queued"
    publisher.run_jobs()
    assert publisher.get("progress", review_id).page.json() == {"stage": "done", "done": 2, "total": 2}


def test_a_review_that_fails_says_so_and_can_be_tried_again(editor, monkeypatch):
    edit(return_days=14)
    with monkeypatch.context() as broken:
        broken.setattr(replay, "replay", None)
        assert "could not be finished" in editor.review().text
    assert "Check of the rules" in editor.post("review_again").review().text


def test_a_hidden_rule_is_named_with_the_rule_in_its_way(editor):
    set_rules("return", rule("very_late", "refuse", ("order.days_since_delivery", "above", 90)), first=False)
    assert "Rule 2 If days since delivery is more than 90" in editor.review().text
    assert "In its way: Rule 1: If days since delivery is more than the return window (30)" in editor.text


def test_publishing_makes_the_draft_live_and_empties_it(publisher, send_back):
    edit(return_days=14)
    assert "is live" in publisher.publish(note="Two weeks is enough").text
    assert "published by pat · edited by eve" in publisher.text
    assert "Two weeks is enough" in publisher.text
    assert not Edit.objects.exists()
    assert "14 days" in send_back("#1002").text


def test_an_edit_after_the_review_is_neither_published_nor_lost(publisher):
    edit(return_days=14)
    reviewed = publisher.review().field("reviewed")
    edit("fay", review_limit="5")
    assert "nothing was published" in publisher.post("publish", reviewed=reviewed).text
    assert draft.live_content().policy.return_days == 30
    assert (draft.content().policy.return_days, draft.content().policy.review_limit) == (14, 5)


def test_an_edit_during_the_publish_is_neither_published_nor_lost(publisher, monkeypatch):
    edit(return_days=14)
    reviewed, trained = publisher.review().field("reviewed"), publishing.trained
    monkeypatch.setattr(publishing, "trained", lambda content: edit("fay", return_days=7) or trained(content))
    assert publisher.post("publish", reviewed=reviewed).page.status_code == 409
    assert (draft.live_content().policy.return_days, draft.content().policy.return_days) == (30, 7)


def test_a_double_click_publishes_once(publisher):
    edit(return_days=14)
    reviewed, before = publisher.review().field("reviewed"), Release.objects.count()
    publisher.post("publish", reviewed=reviewed).post("publish", reviewed=reviewed)
    assert Release.objects.count() == before + 1


def test_an_editor_cannot_publish_or_roll_back(editor):
    edit(return_days=14)
    assert "Ask a publisher" in editor.review().text
    assert editor.publish().page.status_code == 403
    assert editor.post("roll_back", Release.objects.get().pk).page.status_code == 403


def test_an_invalid_draft_cannot_be_published(overrider):
    reword("talk.goodbye", "Bye {{ order.nmber }}")
    assert "must be fixed first" in overrider.review().text
    assert "Publish now" not in overrider.text
    overrider.post("publish", reviewed=overrider.page.context["pending"].fingerprint, override="please")
    assert "the draft has mistakes" in overrider.text
    assert Release.objects.count() == 1


@pytest.mark.parametrize("broken", [{"replies": {"talk.ok": Text(en="{% if %}", zh="好")}}, {"format": 2}])
def test_code_cannot_publish_invalid_content_either(db, broken):
    with pytest.raises(publishing.Invalid):
        publishing.publish(draft.content().model_copy(update=broken), "code")
    assert Release.objects.count() == 1


def test_a_change_can_be_discarded_unless_somebody_changed_it_since(editor):
    edit(return_days=14)
    seen = editor.review().field("seen")
    edit("fay", return_days=10)
    assert "fay changed this" in editor.post("discard", section="policy", key="return_days", seen=seen).text
    editor.post("discard", section="policy", key="return_days", seen=editor.field("seen"))
    assert not Edit.objects.exists()


def test_only_abandoned_classifiers_are_swept(db):
    live = Release.objects.get().classifier_id
    Classifier.objects.create(fingerprint="abandoned", arrays=b"")
    findings.forget_abandoned_classifiers()
    assert list(Classifier.objects.values_list("pk", flat=True)) == [live]
