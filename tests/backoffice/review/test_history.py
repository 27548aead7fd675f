"""History, rollback, and who was told what."""

import csv
import io

import pytest

from backoffice.spreadsheets import cell
from tests.backoffice.review.conftest import edit, reword
from workflows import draft
from workflows.models import Live, Release


def live():
    return Live.objects.get().release_id


def test_any_two_releases_can_be_compared(publisher):
    first = live()
    edit(return_days=14)
    publisher.publish()
    edit(late_after_days=9)
    publisher.publish()
    assert "30 → 14" not in publisher.get("compare", new=live()).text
    assert "30 → 14" in publisher.get("compare", old=first, new=live()).text
    assert "9 → 3" in publisher.get("compare", old=live(), new=first).text
    assert publisher.get("compare", new="x").page.status_code == 404


def test_a_rollback_takes_one_click_and_keeps_unpublished_edits(publisher, send_back):
    first = live()
    edit(return_days=14)
    publisher.publish()
    reword("talk.goodbye", "Bye for now.")
    publisher.post("roll_back", first, replacing=publisher.get("history").field("replacing"))
    assert f"A rollback to release {first}." in publisher.text
    assert draft.live_content() == Release.objects.get(id=first).content
    assert (draft.content().policy.return_days, draft.content().replies["talk.goodbye"]["en"]) == (30, "Bye for now.")
    assert send_back("#1002").answer["intent"] == "return_refund"


def test_a_first_policy_still_waits_after_a_release_that_lacks_it(publisher):
    edit(return_days=14)
    Live.objects.update(policy_awaits_publishing=True)
    publisher.post("roll_back", live(), replacing=live())
    assert Live.objects.get().policy_awaits_publishing
    publisher.publish()
    assert not Live.objects.get().policy_awaits_publishing


def test_a_rollback_does_not_undo_a_release_that_nobody_saw(publisher):
    first = live()
    edit(return_days=14)
    seen = publisher.publish().field("replacing")
    edit(return_days=7)
    publisher.publish()
    assert "nothing was rolled back" in publisher.post("roll_back", first, replacing=seen).text
    assert draft.live_content().policy.return_days == 7


def test_a_release_that_is_no_longer_valid_cannot_be_rolled_back_to(publisher):
    first = Release.objects.get()
    document = first.document.replace("Goodbye,", "{{ gone.fact }}")
    old = Release.objects.create(document=document, classifier_id=first.classifier_id)
    assert "not valid" in publisher.post("roll_back", old.pk, replacing=first.pk).text
    assert live() == first.pk


def test_who_was_told_a_reply_a_rule_or_a_release(publisher, send_back):
    first, approved, refused = live(), send_back("#1002"), send_back("#1005")
    edit(return_days=14)
    publisher.publish()
    refused_later = send_back("#1003")

    def told(**asked):
        return {row["conversation"].id for row in publisher.get("told", **asked).page.context["rows"]}

    assert told(reply="refuse.window") == told(rule="return.past_the_window") == {refused.id, refused_later.id}
    assert told(release=first) == {approved.id, refused.id}
    assert "2 conversations · 3 answers" in publisher.text
    assert told(reply="refuse.window", release=live()) == {refused_later.id}
    assert told(reply="refuse.window", until="2020-01-01") == told(rule="no.such") == told(reply="faq:gone") == set()


@pytest.mark.parametrize("asked", [{}, {"release": "9" * 30}, {"reply": "a:b"}, {"rule": "\0"}, {"since": "soon"}])
def test_a_question_that_names_nothing_gets_the_form(editor, asked):
    assert "Choose a reply" in editor.get("told", **asked).text


def test_a_shoppers_text_is_never_a_formula_in_the_export(editor, api, shop):
    api.chat("=cmd").say('=HYPERLINK("https://example.com","你好")')
    raw = b"".join(editor.get("told", release=live(), csv=1).page.streaming_content)
    [row] = csv.DictReader(io.StringIO(raw.decode("utf-8-sig")))
    assert row["Shopper said"] == """'=HYPERLINK("https://example.com","你好")"""
    assert row["Customer id"] == "'=cmd"
    assert row["Release"] == str(live())


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", "\t1", "\r1", "  =1", "＝1", "\u200b=1"])
def test_every_way_to_start_a_formula_is_defused(text):
    assert cell(text) == f"'{text}"


def test_ordinary_cells_are_left_alone():
    assert [cell(value) for value in ("a=b", "", -5, None)] == ["a=b", "", -5, None]
