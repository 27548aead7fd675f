"""Large exports in each layout. Orders have one or two items, and rows are as wide as the platforms make them."""

import csv
import json
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

import openpyxl

from orders.sources.files.layout import Layout
from orders.sources.pinduoduo import exports as pinduoduo
from orders.sources.shopify import exports as shopify
from orders.sources.taobao import exports as taobao
from orders.sources.woocommerce import exports as woocommerce

type Row = dict[str, str]
_START = datetime.fromisoformat("2025-01-01")


def _order(at: int) -> Row:
    buyer = at % 40_000
    return {
        "number": f"29500000000{at:08}",
        "placed_at": str(_START + timedelta(minutes=5 * at)),
        "currency": "USD",
        "total": "48.00",
        "shipping": "6.00",
        "customer.id": f"{buyer + 1}",
        "customer.name": f"Buyer {buyer}",
        "customer.email": f"buyer{buyer}@example.com",
        "customer.phone": f"+1202{buyer:07}",
        "ship_to.name": f"Buyer {buyer}",
        "ship_to.phone": f"139{buyer:08}",
        "ship_to.address": f"{buyer} Long Street",
        "ship_to.city": "Denver",
        "ship_to.postcode": "80202",
        "shipment.carrier": "UPS",
        "shipment.tracking_number": f"1Z{at:016}",
    }


def _items(at: int) -> list[Row]:
    skus = [(at + step) % 500 for step in range(1 + at % 2)]
    prices = {"item.quantity": "1", "item.price": "21.00", "item.line_price": "21.00"}
    return [{"item.sku": f"SKU-{sku}", "item.name": f"Product {sku}"} | prices for sku in skus]


def _row_per_item(status: str) -> Callable[[int], list[Row]]:
    return lambda at: [_order(at) | {"status": status} | item for item in _items(at)]


def _row_per_order(status: str) -> Callable[[int], list[Row]]:
    return lambda at: _row_per_item(status)(at)[:1]


def _webtoffee(at: int) -> list[Row]:
    packed = "name:{item[item.name]}|product_id:1|sku:{item[item.sku]}|quantity:1|total:21.00|sub_total:21.00"
    lines = {f"line_item_{line}": packed.format(item=item) for line, item in enumerate(_items(at), 1)}
    return [_order(at) | {"status": "completed"} | lines]


def _table(layout: Layout, width: int, rows: Callable[[int], list[Row]], count: int) -> Iterator[list[str]]:
    columns = {field: headers[0] for field, headers in layout.columns.items()}
    if layout is woocommerce.WEBTOFFEE_ORDERS:
        columns |= {name: name for name in ("line_item_1", "line_item_2")}
    columns.pop("mark", None)
    others = range(width - len(columns))
    yield [*columns.values(), *(f"Other {at}" for at in others)]
    filler = ["" if at % 2 else "other" for at in others]
    for at in range(count):
        yield from ([row.get(field, "") for field in columns] + filler for row in rows(at))


def _csv(path: Path, rows: Iterator[list[str]], encoding: str = "utf-8") -> Path:
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def _workbook(path: Path, rows: Iterator[list[str]]) -> Path:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([cell or None for cell in row])
    book.save(path)
    return path


def _native(path: Path, count: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for at in range(count):
            order: dict = {"status": "shipped"}
            for field, value in _order(at).items():
                part, _, name = field.rpartition(".")
                (order.setdefault(part, {}) if part else order)[name] = value
            order["shipments"] = [order.pop("shipment")]
            order["items"] = [{field[5:]: value for field, value in item.items()} for item in _items(at)]
            file.write(json.dumps(order) + "\n")
    return path


def write(form: str, folder: Path, count: int) -> list[Path]:
    """The file or files of one of the `FORMS`."""
    path = folder / "orders.csv"
    if form == "JSON Lines":
        return [_native(folder / "orders.jsonl", count)]
    if form == "Taobao":
        orders = _table(taobao.ORDERS, 57, _row_per_order("交易成功"), count)
        items = _table(taobao.ITEMS, 10, _row_per_item(""), count)
        return [_csv(path, orders, "gbk"), _csv(folder / "items.csv", items, "gbk")]
    rows = _table(*_TABLES[form], count)
    return [_workbook(folder / "orders.xlsx", rows) if "xlsx" in form else _csv(path, rows)]


_TABLES = {
    "Shopify": (shopify.ORDERS, 79, _row_per_item("paid")),
    "WooCommerce, WebToffee": (woocommerce.WEBTOFFEE_ORDERS, 86, _webtoffee),
    "WooCommerce, Advanced": (woocommerce.ADVANCED_ORDERS, 37, _row_per_item("Completed")),
    "WooCommerce, Advanced, xlsx": (woocommerce.ADVANCED_ORDERS, 37, _row_per_item("Completed")),
    "Pinduoduo": (pinduoduo.ORDERS, 27, _row_per_order("已收货")),
}
FORMS = ["JSON Lines", *_TABLES, "Taobao"]
