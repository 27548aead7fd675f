import pytest
from django.urls import reverse

from workflows.models import Edit, Live

PAGES = [
    ("policy",),
    ("brake",),
    ("replies",),
    ("reply", "status.paid"),
    ("rules",),
    ("decision", "return"),
    ("new_rule", "return"),
    ("rule", "return", "past_the_window"),
    ("faqs",),
    ("faq", "invoice"),
    ("new_faq",),
    ("intents",),
    ("intent", "stock"),
    ("new_intent",),
    ("prompts",),
    ("queue",),
    ("diagram",),
]


def test_every_page_counts_the_unpublished_changes(ana):
    ana.open("reply", "talk.ok").submit(en="Fine.")
    for address in PAGES:
        page = ana.open(*address)
        assert "1 unpublished change" in page, address
        assert reverse("review:review") in page


def test_saving_any_page_as_it_is_changes_nothing(ana):
    for address in PAGES:
        page = ana.open(*address)
        if "seen" in page.values and not address[0].startswith("new_"):
            assert "Not saved" not in page.submit(), address
    assert not Edit.objects.exists()


def test_staff_outside_the_groups_get_nothing(make_operator):
    stranger = make_operator("stranger", group="")
    for page, *arguments in [*PAGES, ("preview",), ("try_message",), ("test_model",)]:
        assert stranger.client.get(reverse(f"studio:{page}", args=arguments)).status_code == 403
        assert stranger.post(page, *arguments).status_code == 403


def test_a_visitor_is_sent_to_sign_in(client, db):
    assert "/admin/login/" in client.get(reverse("studio:replies")).url


def test_an_editor_edits_the_draft_but_only_sees_the_brake(make_operator):
    editor = make_operator("eve", "Editors")
    assert "Saved in the draft" in editor.open("reply", "talk.ok").submit(en="Fine.")
    assert editor.post("brake", **editor.open("brake").values | {"mode": "off"}).status_code == 403
    assert Live.objects.get().mode == "full"


@pytest.mark.parametrize("junk", ["", "\x00{{", "[" * 5000], ids=["empty", "nul", "deep"])
def test_junk_in_every_field_is_never_a_server_error(ana, junk):
    for page, *arguments in PAGES:
        names = [*ana.open(page, *arguments).values, "up", "text", "target", "digest"]
        assert ana.post(page, *arguments, **dict.fromkeys(names, junk)).status_code in (200, 302), page
    for page in ("preview", "try_message"):
        assert ana.post(page, **dict.fromkeys(["key", "en", "order", "message", "patterns"], junk)).status_code == 200
    ana.open("replies", q=junk)
    ana.open("diagram", flow=junk, conversation=junk)


@pytest.mark.parametrize("address", [("reply", "no.such"), ("decision", "no"), ("rule", "return", "no"), ("faq", "no")])
def test_an_old_link_leads_to_the_list(ana, address):
    assert "That is not in the draft" in ana.open(*address)
