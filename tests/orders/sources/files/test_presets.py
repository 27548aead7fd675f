"""Each platform's export, through the command."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.core.management import CommandError

from orders import models, money, queries
from tests.orders.shop import SAMPLES, run

pytestmark = pytest.mark.django_db


def lines(order):
    return [(item.sku.split("-")[0], item.name, item.quantity, item.price) for item in order.items]


def catalogue():
    products = (row.data for row in models.Product.objects.order_by("id"))
    return [(one.sku[:7] if one.options else one.name, one.options, one.price, one.stock) for one in products]


def test_shopify_orders():
    printed = run("import_orders", SAMPLES / "shopify_orders.csv")
    assert "3 new" in printed
    assert "guests cannot look them up: 1" in printed
    partly, shipped, cancelled = map(queries.order, ["#501", "#502", "#503"])
    assert [one.status for one in (partly, shipped, cancelled)] == ["partly_shipped", "shipped", "cancelled"]
    assert partly.placed_at == datetime(2026, 11, 23, 7, 15, 40, tzinfo=UTC)
    assert (partly.total, partly.currency, partly.note) == (Decimal("1254.90"), "EUR", None)
    assert (partly.customer.id, partly.customer.phone) == (None, "+49 30 5550101")
    assert partly.ship_to.address == "Lindenweg 4, Hof 2, Dresden, SN 01067, DE"
    assert lines(partly) == [("DESK", "Oak Desk - Wide", 1, 1200), ("auto", "Pencil, soft", 3, 20)]
    assert partly.shipments[0].skus == [partly.items[1].sku]
    assert (shipped.items[0].sku, shipped.refunds[0].amount) == ("0042", Decimal("9.50"))


def test_shopify_products():
    run("import_products", SAMPLES / "shopify_products.csv")
    assert catalogue() == [
        ("DESK-W", {"Width": "Wide"}, 1200, 3),
        ("DESK-N", {"Width": "Narrow"}, 990, 0),
        ("Pencil, soft", {}, 20, None),
    ]
    narrow = queries.variants("oak-desk")[1]
    assert (narrow.name, narrow.description) == ("Oak Desk", "Solid & oiled.\nTwo sizes.")


def test_woocommerce_orders_from_webtoffee():
    run("import_orders", SAMPLES / "webtoffee_orders.csv", "--timezone", "Europe/London")
    sent, held = queries.order("W/71"), queries.order("W/72")
    assert (sent.status, held.status, queries.order("W/73")) == ("shipped", "on_hold", None)
    assert sent.placed_at == datetime(2026, 10, 14, 6, 2, 9, tzinfo=UTC)
    assert (sent.customer.id, held.customer.id) == ("8", None)
    assert lines(sent) == [("SOCK", "Socks | Wool & Silk", 4, 12), ("auto", "Gift Box", 1, 12)]
    assert sent.items[0].options == {"size": "large"}
    assert money.paid_per_sku(sent)["SOCK-L"] == 44
    assert (sent.shipments[0].carrier, sent.shipments[0].tracking_number) == ("Royal Mail", "RM77")
    assert (sent.refunds[0].amount, sent.refunds[0].at.day) == (6, 20)


def test_woocommerce_orders_from_advanced_export_keep_what_it_lacks():
    run("import_orders", SAMPLES / "webtoffee_orders.csv")
    run("import_orders", SAMPLES / "advanced_orders.csv")
    sent, paid = queries.order("W/71"), queries.order("880")
    assert lines(sent) == [("SOCK", "Socks | Wool & Silk", 4, 11), ("auto", "Gift Box", 1, 12)]
    assert (sent.currency, sent.customer.id, sent.items[0].options) == ("GBP", "8", {"size": "large"})
    assert (len(sent.shipments), sent.refunds[0].at.day) == (1, 20)
    assert money.paid_per_sku(sent)["SOCK-L"] == 44
    assert (paid.status, paid.customer.name, paid.ship_to.address) == ("paid", "周明", "成都 青石路9号")


def test_woocommerce_products():
    run("import_products", SAMPLES / "woocommerce_products.csv")
    assert catalogue() == [
        ("SOCK-L", {"Size": "Large"}, 10, 17),
        ("SOCK-S", {"Size": "Small"}, 12, 0),
        ("Voucher", {}, 25, None),
    ]
    assert [(one.name, one.description) for one in queries.variants("id:3")] == [("Socks", "Warm.\nSoft.")] * 2


@pytest.mark.parametrize("imports", [["orders items"], ["items orders"], ["orders", "items", "orders"]], ids=str)
def test_taobao_reports_in_gbk_together_or_one_after_the_other(imports, tmp_path):
    for name in ("orders", "items"):
        (tmp_path / name).write_text((SAMPLES / f"taobao_{name}.csv").read_text("utf-8"), encoding="gbk")
    for names in imports:
        run("import_orders", *(tmp_path / name for name in names.split()))
    partly, received = queries.order("2950000000000000731"), queries.order("2950000000000000732")
    assert (partly.status, partly.total, partly.currency) == ("partly_shipped", 164, "CNY")
    assert (partly.customer.id, partly.customer.email, partly.ship_to.phone) == ("茶客小满", None, "13900139005")
    assert partly.ship_to.address == "四川省 成都市 武侯区 翠竹巷2号"
    assert lines(partly) == [("POT", "紫砂茶壶，手工款", 1, 80), ("auto", "竹制茶盘", 2, 38)]
    assert partly.items[0].options == {"容量": "200ml", "颜色分类": "朱泥"}
    assert partly.shipments[0].tracking_number == "75500000000018"
    assert (received.status, received.delivered_at.day, received.shipments) == ("delivered", 7, [])
    assert lines(received) == [("TRAY", "竹制茶盘", 2, 38)]


def test_taobao_items_of_unknown_orders_are_refused():
    with pytest.raises(CommandError, match="row 2: This file has no statuses"):
        run("import_orders", SAMPLES / "taobao_items.csv")


def test_pinduoduo_orders():
    assert "guests cannot look them up: 2" in run("import_orders", SAMPLES / "pinduoduo_orders.csv")
    sent, refunded = queries.order("260918-111222333444555"), queries.order("260917-111222333444556")
    assert (sent.status, refunded.status, refunded.placed_at) == ("shipped", "refunded", None)
    assert lines(sent) == [("POT", "紫砂茶壶", 2, 80)]
    assert money.paid_per_sku(sent) == {"POT-200": 150}
    assert sent.shipments[0].tracking_number == "JT3000000000071"


def test_a_file_of_the_other_kind_is_named_as_such():
    with pytest.raises(CommandError, match="holds products, not orders"):
        run("import_orders", SAMPLES / "shopify_products.csv")
