"""Loads the invented shop of sample.yaml, with its dates counted back from now."""

from datetime import timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from django.conf import settings
from django.utils import timezone

from assistant.channels.widget.models import Widget
from backoffice.review import publishing
from common.database.transactions import writing
from demo import history
from demo.models import Sample
from languages import CODES
from orders import models
from orders.sources.source import OrderSource
from orders.sources.storing import store_orders, store_products
from orders.types import OWN, OrderData, Product
from workflows import draft
from workflows.content import Content

WIDGET_KEY = "demo"


@cache
def read(name: str) -> dict[str, Any]:
    document: dict[str, Any] = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes())
    return document


def shop_languages() -> list[str]:
    """Those that the sample shop has pages in. Like any shop, it need not have them all."""
    return [code for code in CODES if code in read("storefront")]


def products() -> dict[str, Product]:
    variants = (
        Product(
            sku=f"{family}-{position}",
            product=family,
            options={product["option"]: value} if value else {},
            stock=stock,
            **{name: product[name] for name in ("name", "price", "currency", "description")},
        )
        for family, product in read("sample")["products"].items()
        for position, (value, stock) in enumerate(product["stock"].items(), 1)
    )
    return {variant.sku: variant for variant in variants}


def orders() -> list[OrderData]:
    catalogue = products()
    return [_order(_dated(row), catalogue) for row in read("sample")["orders"]]


def _dated(value: Any, name: str = "") -> Any:
    """A field that ends in _at holds a number of days ago."""
    if isinstance(value, dict):
        return {key: _dated(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_dated(inner) for inner in value]
    return timezone.now() - timedelta(days=value) if name.split("_")[-1] == "at" else value


def _order(row: dict[str, Any], catalogue: dict[str, Product]) -> OrderData:
    customer = read("sample")["customers"][row["customer"]]
    bought = [(catalogue[sku], quantity) for sku, quantity in row["items"].items()]
    return OrderData.model_validate(
        row
        | {
            "customer": customer,
            "ship_to": customer,
            "items": [variant.model_dump() | {"quantity": quantity} for variant, quantity in bought],
            "currency": bought[0][0].currency,
            "total": sum((variant.price or Decimal(0)) * quantity for variant, quantity in bought),
            "tags": ["sample"],
        }
    )


def _content() -> Content:
    live = draft.live_content()
    sample = read("sample")
    answers = {
        ("faqs", key): live.faqs[key].model_dump() | {"answer": answer} for key, answer in sample["faq_answers"].items()
    }
    return draft.with_parts(live, answers | {("policy", key): value for key, value in sample["policy"].items()})


def load() -> None:
    """All of it or none, so an interrupted start leaves a folder that the next one can use."""
    content = _content()
    publishing.trained(content)
    with writing():
        publishing.publish(content, "Shopclerk", "The sample shop's name and answers")
        store_products(products().values())
        store_orders(orders(), OrderSource(owner=OWN))
        history.make(products())
        Sample.objects.create()


def open_for_business(port: int) -> None:
    """At every start: the port may be another, and stock that was counted days ago would not be trusted."""
    origins = dict.fromkeys([settings.PUBLIC_URL, f"http://127.0.0.1:{port}", f"http://localhost:{port}"])
    with writing():
        widget, _ = Widget.objects.get_or_create(key=WIDGET_KEY, defaults={"name": "Sample shop", "colour": "#24594a"})
        widget.allowed_origins = "\n".join(dict.fromkeys([*widget.origins, *origins]))
        widget.save()
        for row in models.Product.objects.all():
            row.hold(row.data.model_copy(update={"as_of": timezone.now()}))
            row.save()
