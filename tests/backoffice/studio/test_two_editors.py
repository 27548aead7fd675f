import json

from workflows import draft
from workflows.models import Live


def when(total):
    return json.dumps([{"fact": "order.total", "op": "above", "value": total}])


def test_each_keeps_the_language_that_they_edited(ana, bo):
    hers, his = ana.open("reply", "talk.ok"), bo.open("reply", "talk.ok")
    hers.submit(en="Fine.")
    his.submit(zh="行。")
    assert draft.content().replies["talk.ok"] == {"en": "Fine.", "zh": "行。"}


def test_a_clash_shows_both_versions_and_saves_only_when_asked_again(ana, bo):
    hers, his = ana.open("reply", "talk.ok"), bo.open("reply", "talk.ok")
    hers.submit(en="Hers.")
    clash = his.submit(en="His.")
    assert "ana changed this while you were editing" in clash
    assert "Hers." in clash
    assert clash["en"] == "His."
    assert draft.content().replies["talk.ok"]["en"] == "Hers."

    ana.open("reply", "talk.ok").submit(en="Hers again.")
    clash = clash.submit()
    assert "Hers again." in clash
    clash.submit()
    assert draft.content().replies["talk.ok"]["en"] == "His."


def test_a_publish_meanwhile_is_not_undone(ana, bo, publish):
    his = bo.open("policy")
    ana.open("policy").submit(return_days="14")
    publish()
    his.submit(late_after_days="5")
    assert (draft.content().policy.return_days, draft.content().policy.late_after_days) == (14, 5)


def test_lists_are_merged_line_by_line(ana, bo):
    ana.open("policy").submit(urgent_phrases="one\r\ntwo")
    hers, his = ana.open("policy"), bo.open("policy")
    hers.submit(urgent_phrases="two\r\nthree")
    his.submit(urgent_phrases="one\r\ntwo\r\nfour")
    assert draft.content().policy.urgent_phrases == ["two", "three", "four"]


def test_both_new_rules_are_kept(ana, bo):
    hers, his = ana.open("new_rule", "review"), bo.open("new_rule", "review")
    hers.submit(when=when(1), then="staff")
    his.submit(when=when(2), then="staff")
    assert [rule.when[0].value for rule in draft.content().rules["review"][:2]] == [2, 1]


def test_a_clash_over_a_rule_is_read_back(ana, bo):
    hers, his = (operator.open("rule", "review", "more_to_pay") for operator in (ana, bo))
    hers.submit(when=when(1))
    assert "the order's total is more than 1" in his.submit(when=when(2))


def test_an_answer_to_a_removed_faq_is_not_lost(ana, bo):
    his, questions = bo.open("faq", "invoice"), draft.content().faqs["invoice"].questions
    ana.open("faq", "invoice").submit(remove="")
    warned = his.submit(en="By mail.")
    assert "someone removed this meanwhile" in warned
    assert "invoice" not in draft.content().faqs
    warned.submit()
    assert draft.content().faqs["invoice"].answer["en"] == "By mail."
    assert draft.content().faqs["invoice"].questions == questions


def test_nobody_removes_work_that_they_have_not_seen(ana, bo):
    his = bo.open("faq", "invoice")
    ana.open("faq", "invoice").submit(en="By mail.")
    assert "Not removed" in his.submit(remove="")
    assert "invoice" in draft.content().faqs


def test_a_stale_brake_page_does_not_release_the_brake(ana, bo):
    his = bo.open("brake")
    ana.open("brake").submit(mode="off")
    his.submit(notice_en="Slow this week.")
    assert Live.objects.values_list("mode", "notice").get() == ("off", {"en": "Slow this week."})


def test_a_save_that_loses_the_race_is_worked_out_again(db):
    attempts = []

    def add_one(content):
        if not attempts:
            draft.save({("policy", "return_days"): 10}, "bo")
        attempts.append(content.policy.return_days)
        return {("policy", "return_days"): content.policy.return_days + 1}

    draft.revise("ana", add_one)
    assert (attempts, draft.content().policy.return_days) == ([30, 10], 11)
