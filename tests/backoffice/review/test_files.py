"""Releases and scenarios as files: the commands, and the admin's upload and download."""

import io

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from backoffice.review import release_files
from backoffice.review.models import Scenario
from backoffice.review.yaml_files import reader, writer
from tests.backoffice.review.conftest import edit, reword, rule, set_rules
from workflows import draft
from workflows.models import Edit, Release

SMALL = """\
format: 1
policy:
  return_days: 30
rules:
  return:
    - id: first
      when:
        - {fact: order.total, op: above, value: 100}
      then: staff
replies:
  talk.ok:
    en: All right.
    zh: 好的
faqs: {}
intents: {}
patterns: {}
examples: {}
prompts: {}
"""
CONDITION = "{fact: order.total, op: above, value: 100}"


def manage(*words):
    call_command(*map(str, words), stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(text, name="release.yaml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return save


@pytest.fixture(scope="module")
def exported(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return manage("export_release")


def test_the_export_is_readable_and_reads_back_the_same(exported, db):
    assert "\n  return_days: 30\n  review_limit: 200\n" in exported
    assert "- {fact: order.days_since_delivery, op: above, policy: return_days}\n" in exported
    assert f"zh: {draft.content().replies['talk.greeting']['zh']}\n" in exported
    assert f"en: {draft.content().faqs['return_policy'].answer['en']}\n" in exported
    assert release_files.read_release(exported.encode()) == draft.live_content()


def test_the_export_does_not_depend_on_the_order_of_edits():
    content = release_files.read_release(SMALL.replace("replies:", "replies:\n  talk.thanks: {en: a, zh: b}").encode())
    backwards = content.model_copy(update={"replies": dict(reversed(content.replies.items()))})
    assert release_files.write_release(content) == release_files.write_release(backwards)


CHARACTERS = st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from(" \n\t#:'\"-\x85\u2028")


@settings(max_examples=100)
@given(st.text(CHARACTERS) | st.sampled_from(["null", "~", "no", "007", "1e3", "2027-01-31"]))
def test_any_text_survives_the_round_trip(text):
    data = {"plain": text, "listed": [text], "line": writer.OneLine(value=text)}
    written = writer.write(data)
    assert reader.read(written.encode()).data == data == yaml.safe_load(written)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("{fact: order.is_copy, op: is, value: no}", False),
        ("{fact: order.is_copy, op: is, value: Yes}", True),
        ("{fact: order.tags, op: includes, value: [no, on, 007, 1.10, 12:30]}", ["no", "on", "007", "1.10", "12:30"]),
        ("{fact: channel, op: is, value: off}", "off"),
        ("{fact: order.placed_on, op: below, value: 2027-01-31}", "2027-01-31"),
        ("{fact: order.total, op: above, value: 010}", 10),
        ("{fact: order.total, op: above, value: '49.90'}", 49.9),
    ],
)
def test_a_bare_value_means_what_its_fact_takes(typed, meant):
    value = release_files.read_release(SMALL.replace(CONDITION, typed).encode()).rules["return"][0].when[0].value
    assert (value, type(value)) == (meant, type(meant))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    assert release_files.read_release(SMALL.replace("\n", "\r\n").encode(encoding)) == release_files.read_release(
        SMALL.encode()
    )


def test_aliases_are_written_out():
    text = SMALL.replace("  return:", "  return: &same").replace("replies:", "  exchange: *same\nreplies:")
    rules = release_files.read_release(text.encode()).rules
    assert rules["exchange"] == rules["return"] != []


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("All right.", "So {{ no_such_fact }}", 12, "no_such_fact"),
        ("All right.", "So {% if %}", 12, "mistake in its braces"),
        ("All right.", "{{ policy.shop_name }}", 12, "must be in quotes"),
        ("All right.", "Note: this", 12, "not valid YAML"),
        ("All right.", '"unclosed', 12, "not valid YAML"),
        ("All right.", "Order #1 is fine", 12, "drops everything"),
        ("All right.", "*bold*", 12, "not valid YAML"),
        ("All right.", "*gone", 12, "names nothing"),
        ("All right.", "!!python/name:os.getcwd", 12, "Tags"),
        ("All right.", "a\x07b", 12, "control character"),
        ("    zh: 好的", "    zh: 好的\n    en: Again", 14, "given twice: see line 12"),
        ("    zh: 好的", "\tzh: 好的", 13, "Indent with spaces"),
        ("talk.ok", "talk.okk", 11, "Did you mean “talk.ok”"),
        ("return_days: 30", "return_days: -1", 3, "greater than or equal to 0"),
        ("return_days: 30", "return_dais: 30", 3, "Nothing of this name"),
        ("value: 100", "value: 1,000", 8, "Nothing of this name"),
        ("value: 100", f"value: {'9' * 400}", 6, "Give a number"),
        ("value: 100", "value: 1e999", 6, "Give a number"),
        ("then: staff", "then: stuff", 6, "Did you mean “staff”"),
        (CONDITION, "{fact: order.placed_on, op: below, value: 2027-02-30}", 6, "Give a date"),
        ("format: 1", "format: 2", 1, "format"),
        ("patterns: {}", "patterns: {stock: ['(']}", 16, "patterns > stock"),
        ("prompts: {}\n", "", 1, "prompts: This section is missing"),
        ("prompts: {}\n", "prompts: {}\n---\na: b\n", 20, "second document"),
        ("faqs: {}", f"faqs: {'[' * 20}", 14, "nested more than"),
        (SMALL, BOMB, 17, "aliases"),
        (SMALL, "", 1, "empty"),
        (SMALL, "- a list", 1, "not one that Shopclerk exported"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_line_and_changes_nothing(db, saved, old, new, line, cause):
    file = saved(SMALL.replace(old, new))
    for flags in ([], ["--publish"]):
        with pytest.raises(CommandError, match=f"Line {line}: .*{cause}"):
            manage("import_release", file, *flags)
    assert (Release.objects.count(), Edit.objects.count()) == (1, 0)


def test_a_file_that_cannot_be_read_says_why(db, saved):
    for file, cause in [
        (saved(SMALL.encode("gbk"), "gbk.yaml"), "Line 13: This is not UTF-8"),
        (saved(b"#" * (reader.MOST_BYTES + 1)), "larger than 8 MB"),
        ("no-such.yaml", "cannot be read"),
    ]:
        with pytest.raises(CommandError, match=cause):
            manage("import_release", file)


def test_an_import_goes_into_the_draft_beside_other_edits(db, exported, saved):
    reword("talk.goodbye", "Bye for now.", "fay")
    assert "[-30-] → {+14+}" in manage("import_release", saved(exported.replace("return_days: 30", "return_days: 14")))
    assert draft.live_content().policy.return_days == 30
    assert (draft.content().policy.return_days, draft.content().replies["talk.goodbye"]["en"]) == (14, "Bye for now.")


def test_an_import_never_overwrites_an_unpublished_edit(db, exported, saved):
    edit("fay", return_days=7)
    with pytest.raises(CommandError, match="edit by fay: Policy › Return window"):
        manage("import_release", saved(exported.replace("return_days: 30", "return_days: 14")))
    assert draft.content().policy.return_days == 7


def test_publishing_a_file_goes_through_the_scenarios(editor, shop, exported, saved):
    editor.chat("I want to return #1002", customer="mia").keep("Day 20")
    reword("talk.goodbye", "Bye for now.", "fay")
    file = saved(exported.replace("return_days: 30", "return_days: 14"))
    with pytest.raises(CommandError, match="“Day 20” fails at message 1"):
        manage("import_release", file, "--publish")
    assert "is live" in manage("import_release", file, "--publish", "--override=New terms", "--author=ci")
    assert manage("export_release") == file.read_text()
    assert "Bye for now." in manage("export_release", "--draft")
    assert "New terms" in editor.get("history").text
    assert "Nothing was changed" in manage("import_release", file, "--publish")


def test_one_command_checks_files_for_ci(editor, shop, exported, saved):
    editor.chat("I want to return #1002, it doesn't fit", customer="mia").press("Yes").keep()
    tests = saved(manage("export_scenarios"), "scenarios.yaml")
    assert editor.get("download_scenarios").page.content == tests.read_bytes()
    Scenario.objects.all().delete()
    assert "passed: 1 of 1" in manage("check_release", saved(exported), "--scenarios", tests)
    with pytest.raises(CommandError, match="passed: 0 of 1"):
        manage("check_release", saved(exported.replace("review_limit: 200", "review_limit: 20")), "--scenarios", tests)
    with pytest.raises(CommandError, match=r"Line \d+: .*zone"):
        manage("check_release", "--scenarios", saved(tests.read_text().replace("zone: UTC", "zone: Mars"), "bad.yaml"))


def test_the_check_fails_on_a_rule_that_never_fires(db):
    set_rules("return", rule("never", "staff", ("time.hour", "above", 30)))
    with pytest.raises(CommandError, match="Idle rules: 1"):
        manage("check_release")


def test_download_and_upload_in_the_admin(editor, exported):
    assert editor.get("download", Release.objects.get().pk).page.content.decode() == exported

    def upload(text):
        return editor.post("upload", file=SimpleUploadedFile("release.yaml", text.encode())).text

    assert "Line 3: policy > return_days" in upload(SMALL.replace("30", "soon"))
    assert "30 → 14" in upload(exported.replace("return_days: 30", "return_days: 14"))
    assert b"return_days: 14" in editor.get("download_draft").page.content
    assert editor.post("upload").page.status_code == 400
