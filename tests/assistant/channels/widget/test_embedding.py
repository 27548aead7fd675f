import hmac
import json
import re
from html import escape

import liquid
import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from assistant.channels.widget.models import Widget
from tests.support.shop import MIA, tracking
from tests.support.staff import sign_in

FORM = {"name": "Shop", "channel": "web", "colour": "#112233", "allowed_origins": "https://shop.example"}


def test_the_loader_is_under_5_kb():
    assert (settings.BASE_DIR / "static/widget/loader.js").stat().st_size < 5000


def test_sites_are_taken_as_people_paste_them(admin_client):
    typed = "Shop.Example/cart, https://shop.example:443/\r\nhttp://localhost:3000\n小店.example"
    page = admin_client.post("/admin/widget/widget/add/", FORM | {"allowed_origins": typed}, follow=True)
    assert escape(Widget.objects.get().tag) in page.text
    frame = admin_client.get(f"/widget/frame/{Widget.objects.get().key}")
    allowed = "frame-ancestors https://shop.example http://localhost:3000 https://xn--yetu2d.example"
    assert frame["Content-Security-Policy"].endswith(allowed)
    assert "X-Frame-Options" not in frame


@pytest.mark.parametrize("typed", ["*", "https://*.shop.example", "ftp://shop.example", "a.example;b", "a.example:x"])
def test_what_is_no_site_is_refused(admin_client, typed):
    page = admin_client.post("/admin/widget/widget/add/", FORM | {"allowed_origins": typed})
    assert escape(f"{typed} is not a site's address") in page.text
    assert not Widget.objects.exists()


def test_the_admin_shows_the_tag_and_replaces_the_secret(admin_client, widget, shopper):
    address, browser = f"/admin/widget/widget/{widget.id}/change/", shopper("mia")
    page = admin_client.get(address).text
    assert escape(widget.tag) in page
    assert widget.secret in page
    admin_client.post(address, FORM)
    assert browser.post("session").status_code == 200
    admin_client.post(address, FORM | {"replace_secret": "on"})
    assert browser.post("session").status_code == 401


def test_the_secret_is_hidden_from_onlookers_and_shoppers(client, widget):
    sign_in(client, "onlooker", may=["view_widget"])
    for address in (f"/admin/widget/widget/{widget.id}/change/", f"/widget/frame/{widget.key}", "/widget/chat"):
        page = client.get(address).text
        assert widget.key in page
        assert widget.secret not in page


def shopify_token(widget, customer, *, emails_are_verified=False):
    """The theme's snippet, with Shopify's own two filters filled in."""
    shopify = liquid.Environment()
    shopify.filters["json"] = lambda context, value: json.dumps(value)
    shopify.filters["hmac_sha256"] = lambda context, text, key: hmac.digest(key.encode(), text.encode(), "sha256").hex()
    snippet = (settings.BASE_DIR / "examples/shopify/shopclerk.liquid").read_text()
    snippet = snippet.replace("SIGNING_SECRET", widget.secret).replace(
        "= false", f"= {json.dumps(emails_are_verified)}"
    )
    page = shopify.render(snippet, {"customer": customer})
    assert widget.secret not in page
    return re.search('data-shopper="(.*?)"', page)[1]


@examples(max_examples=20)
@given(st.integers(1, 10**14), st.text("ab'\"?>é", max_size=9).map("{}@example.com".format))
def test_the_shopify_snippet_signs_any_customer(widget, with_token, number, email):
    token = shopify_token(widget, {"id": number, "email": email}, emails_are_verified=True)
    assert with_token(f"Shopper {token}").post("session").status_code == 200


@pytest.mark.parametrize("verified", [False, True])
def test_the_shopify_snippet_signs_an_email_only_when_told(widget, with_token, verified):
    token = shopify_token(widget, {"id": 7, "email": MIA["email"]}, emails_are_verified=verified)
    assert (tracking("#1001") in with_token(f"Shopper {token}").say("where is my order?").text) == verified


def test_the_shopify_snippet_signs_no_guest(widget):
    assert shopify_token(widget, None) == ""
