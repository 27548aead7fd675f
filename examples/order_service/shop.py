"""A tiny shop in memory, standing in for your own order system. Both example servers use it."""

import argparse
import json
import re
import threading
from pathlib import Path

SAMPLE = Path(__file__).with_name("sample.json")


class Shop:
    def __init__(self, file):
        data = json.loads(file.read_text(encoding="utf-8"))
        self._orders = {_plain(order["number"]): order for order in data["orders"]}
        self._products = {product["sku"]: product for product in data["products"]}
        self._answers = {}  # by idempotency key
        self._lock = threading.Lock()

    def order(self, number):
        """Shoppers leave out signs and capitals, so compare without them."""
        return self._orders.get(_plain(number))

    def orders(self, customer_id=None, email=None, phone=None, limit=25):
        asked = {"id": customer_id, "email": email, "phone": phone}
        theirs = [
            order
            for order in self._orders.values()
            if any(value and value == order["customer"].get(name) for name, value in asked.items())
        ]
        return sorted(theirs, key=lambda order: order.get("placed_at", ""), reverse=True)[: int(limit)]

    def products(self, skus):
        families = {self._products[sku]["product"] for sku in skus if sku in self._products}
        return [product for product in self._products.values() if product["product"] in families]

    def change(self, key, kind, number, ship_to=None, items=()):
        """A key that was seen before gets its first answer, and nothing is done again."""
        with self._lock:
            if key not in self._answers:
                order = self.order(number)
                if reason := self._refusal(order, kind, items):
                    self._answers[key] = {"outcome": "refused", "reason": reason}
                else:
                    self._make(order, kind, ship_to, items)
                    order.setdefault("changes", []).append(key)
                    self._answers[key] = {"outcome": "done"}
            return self._answers[key]

    def _refusal(self, order, kind, items):
        if order is None:
            return "There is no such order."
        suitable = ("shipped", "delivered") if kind in ("return", "exchange") else ("unpaid", "paid", "packing")
        if order["status"] not in suitable:
            return f"The order is {order['status']}."
        if any(self._products[line["new_sku"]]["stock"] < line["quantity"] for line in items if line.get("new_sku")):
            return "That variant is sold out."
        return None

    def _make(self, order, kind, ship_to, items):
        """A real shop would also open a return, or start the refund."""
        if kind == "cancel":
            order["status"] = "cancelled"
        elif kind == "change_address":
            order["ship_to"] = ship_to
        for line in items:
            if line.get("new_sku"):
                self._products[line["new_sku"]]["stock"] -= line["quantity"]
            if kind == "change_order":
                self._swap(order, line)

    def _swap(self, order, line):
        old, new = next(item for item in order["items"] if item["sku"] == line["sku"]), self._products[line["new_sku"]]
        old["quantity"] -= line["quantity"]
        added = {name: new[name] for name in ("sku", "name", "options", "price")} | {"quantity": line["quantity"]}
        order["items"] = [item for item in order["items"] if item["quantity"]] + [added]


def _plain(number):
    return re.sub(r"[\W_]", "", number).lower()


def command_line(default_port):
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int, default=default_port)
    parser.add_argument("--data", type=Path, default=SAMPLE, help="a JSON file with orders and products")
    return parser.parse_args()
