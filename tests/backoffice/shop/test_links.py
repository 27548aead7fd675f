"""The admin reads "_40" in an address as "@", so a link must quote a text id. Every link of these pages is followed."""

import html
import re

import pytest

from assistant.webhooks.models import Delivery, Webhook
from orders.sources.incoming import IncomingProduct
from orders.sources.storing import store_products
from tests.orders.shop import confirm, store

pytestmark = pytest.mark.django_db

_ROWS = re.compile(r'href="(/admin/(?:orders/\w+|connect/delivery|inbox/requests)/(?!add/)[^"?#][^"]*)"')
_LISTS = ["orders/order", "orders/customer", "orders/product", "orders/logentry", "connect/delivery"]


@pytest.mark.parametrize("text", ["msg_40b3", "a/b", "a#b", "a?b=c", "100%25", "a/history", "ü _5F"])
def test_every_link_to_a_row_opens_it(staff, text):
    store(number=text, customer={"id": text})
    store("own", customer={"email": f"{text}@example.org"})
    confirm("cancel")
    variants = [{"sku": sku, "product": text, "name": "Cap"} for sku in (text, f"{text}-2")]
    store_products(map(IncomingProduct.model_validate, variants))
    webhook = Webhook.objects.create(url="https://example.org/hook")
    Delivery.objects.create(id=text, webhook=webhook, event="test", body="{}")

    waiting = [f"/admin/{name}/" for name in _LISTS]
    seen = set(waiting)
    while waiting:
        address = waiting.pop()
        answer = staff.get(address)
        assert answer.status_code == 200, address
        links = set(map(html.unescape, _ROWS.findall(answer.text))) - seen
        seen |= links
        waiting += links
    assert len(seen) == len(_LISTS) + 9  # two orders, customers and products; a request, its log entry, a delivery
