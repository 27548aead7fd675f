"""A new language is one folder. The product runs from a copy whose only difference is `languages/eo/`.

Its database was made without that folder, so its release lacks the language, as any shop's would.
"""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.support import server as server_module
from tests.support.server import Server
from tests.support.services import eventually
from tests.support.shop import order
from tests.support.staff import sessions_of

ESPERANTO = {
    "__init__.py": """
from languages.declaration import Declaration

DECLARATION = Declaration(
    names={"en": "Esperanto", "eo": "Esperanto"},
    tag="eo",
    locale="eo",
    common_words=("mi", "mia", "kie", "estas", "mendo"),
)
""",
    "starter/replies.yaml": """
talk.greeting: Saluton! Kiel mi povas helpi?
talk.thanks: Nedankinde.
status.paid: Mendo {{ order.number }} estas pagita.
widget.title: Helpo
""",
    "starter/faqs.yaml": "return_policy: {title: Redonoj, answer: Vi povas redoni varojn.}",
    "starter/examples/order_status.txt": "kie estas mia mendo\nkie estas mia pakaĵo\nĉu mia mendo estas sendita\n",
}
_PUBLISH_THE_STARTER = """
from backoffice.review import publishing
from workflows import starter

publishing.publish(starter.content(), "ana")
"""
_PUBLISH_THE_DRAFT = """
from backoffice.review import publishing
from workflows import draft

publishing.publish(draft.content(), "ana")
"""


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    tree = tmp_path_factory.mktemp("copy") / "shopclerk"
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "tests", "docs"))
    for name, text in ESPERANTO.items():
        file = tree / "languages/eo" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return tree


@pytest.fixture(scope="module")
def server(tree):
    with Server() as server, pytest.MonkeyPatch.context() as patch:
        patch.setattr(server_module, "MANAGE", [sys.executable, str(tree / "manage.py")])
        yield server.load(own=[order("#1001")]).start()


@pytest.fixture(scope="module")
def admin(server, browser):
    (session,) = sessions_of(server, "Publishers", "Ana")
    with browser.new_context(base_url=server.url) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        yield context.new_page()


def eventually_says(server, message, reply):
    """Each process looks at the live release and the brake again only after a moment."""
    eventually(lambda: reply in server.chat("mia").send(**message).text)


def test_the_api_takes_its_code_and_answers_in_the_starters_wording(server):
    assert server.chat().send(text="hello", language="eo-001").text == "Saluton! Kiel mi povas helpi?"
    assert server.request("POST", "messages", json={"text": "hello", "language": "xx"}).status_code == 400


def test_what_it_has_no_wording_for_is_said_in_english(server):
    assert server.chat().send(text="goodbye", language="eo").text == "Goodbye, and thanks for shopping with us."


def test_the_starters_answer_never_stands_in_for_the_shops_policy(server):
    assert "within 30 days" in server.chat().send(text="what is your return policy?", language="eo").text


def test_the_widget_starts_in_it(server, browser):
    with browser.new_context(locale="eo") as context:
        page = context.new_page()
        page.goto(f"{server.url}/widget/chat")
        expect(page.locator("#title")).to_have_text("Helpo")
        expect(page.locator("html")).to_have_attribute("lang", "eo")


def test_the_reply_editor_offers_its_box(server, admin):
    admin.goto("/admin/studio/replies/talk.thanks/")
    box = admin.get_by_label("Esperanto")
    expect(box).to_have_value("Nedankinde.")
    box.fill("Ne dankinde, amiko.")
    expect(admin.locator("[data-side=eo] [data-shows=text]")).to_contain_text("Ne dankinde, amiko.")
    admin.get_by_role("button", name="Save").click()
    expect(admin.get_by_text("Saved in the draft")).to_be_visible()
    server.python(_PUBLISH_THE_DRAFT)
    eventually_says(server, {"text": "thanks", "language": "eo"}, "Ne dankinde, amiko.")


def test_a_new_shop_understands_it_from_its_examples(server):
    server.python(_PUBLISH_THE_STARTER)
    eventually_says(server, {"text": "kie estas mia mendo?"}, "Mendo #1001 estas pagita.")


def test_the_brake_offers_its_box(server, admin):
    admin.goto("/admin/studio/brake/")
    admin.get_by_label("Notice in Esperanto").fill("Ni ferias.")
    admin.get_by_role("button", name="Apply now").click()
    eventually_says(server, {"text": "hello", "language": "eo"}, "Ni ferias.")
    admin.get_by_label("Notice in Esperanto").fill("")
    admin.get_by_role("button", name="Apply now").click()
    eventually(lambda: "Ni ferias." not in server.chat().say("hello").text)
