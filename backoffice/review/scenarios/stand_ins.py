"""Taking the people out of a scenario. Each personal detail gets one invented stand-in, in orders and messages alike,
so that an email which proved an order still proves it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import languages
from assistant.understanding.entities import numbers
from assistant.understanding.masking import mask
from backoffice.review.scenarios.script import Script
from common.text import EMAIL, clean
from orders.access import Shopper
from orders.lookup_keys import email_key, number_key, phone_key
from orders.types import Customer, Order, Request, ShipTo

_UNUSABLE = "***"  # for an email or phone that the shop's export had masked already
_FOR_MASKS = {"[name]": "Sam", "[number]": "90000001", "[address]": "9 Example Road", "[link]": "https://example.com/"}


class StandIns:
    def __init__(self, script: Script, new_addresses: Sequence[ShipTo]) -> None:
        self._script = script
        self._new_addresses = new_addresses
        self._given: dict[str, dict[str, str]] = defaultdict(dict)  # by kind, then by the real value
        self._typed = number_key(" ".join(step.text for step in script.steps))
        parcels = [shipment.tracking_number or "" for order in script.orders for shipment in order.shipments]
        known = [*(order.number for order in script.orders), *(product.sku for product in script.products), *parcels]
        self._needed = set(map(number_key, known))

    def script(self) -> Script:
        real = self._script
        shopper = self._script.shopper
        for address in self._new_addresses:
            self._ship_to(address)
        orders = [self._order(order) for order in real.orders]
        shop_id, email, phone = self._identity(shopper.customer_id, shopper.email, shopper.phone)
        who = Shopper(shop_id or "", email or "", phone or "")
        steps = [step.model_copy(update={"text": self._text(step.text)}) for step in real.steps]
        return real.model_copy(update={"orders": orders, "shopper": who, "steps": steps})

    def _for(self, kind: str, real: str | None, invent: Callable[[int], str]) -> str | None:
        given = self._given[kind]
        return given.setdefault(real, invent(len(given) + 1)) if real else None

    def _email(self, real: str | None) -> str | None:
        return real and (self._for("email", email_key(real), "shopper{}@example.com".format) or _UNUSABLE)

    def _phone(self, real: str | None) -> str | None:
        return real and (self._for("phone", phone_key(real), "+120255501{:02d}".format) or _UNUSABLE)

    def _name(self, real: str | None) -> str | None:
        samples = _samples_like(real)
        layout = samples["stand_in_name"]
        letters = samples["stand_in_letters"]
        return self._for("name", real, lambda count: layout.format(letters[(count - 1) % len(letters)]))

    def _identity(self, shop_id: str | None, email: str | None, phone: str | None) -> tuple[str | None, ...]:
        return self._for("id", shop_id, "customer-{}".format), self._email(email), self._phone(phone)

    def _ship_to(self, real: ShipTo) -> ShipTo:
        layout = _samples_like(real.address)["stand_in_address"]
        address = self._for("address", real.address, layout.format)
        return ShipTo(name=self._name(real.name), phone=self._phone(real.phone), address=address)

    def _order(self, real: Order) -> Order:
        order = real.model_copy(deep=True)
        buyer = real.customer
        shop_id, email, phone = self._identity(buyer.id, buyer.email, buyer.phone)
        self._name(buyer.name)  # no order needs it, but a message may give it
        order.customer = Customer(id=shop_id, email=email, phone=phone, tags=buyer.tags)
        order.ship_to = self._ship_to(real.ship_to)
        order.note = real.note and "A note from the shop."
        order.pay_url = real.pay_url and "https://example.com/pay"
        order.requests = [self._request(request) for request in real.requests]
        for shipment in order.shipments:
            if number_key(shipment.tracking_number or "") not in self._typed:
                shipment.tracking_number = self._for("parcel", shipment.tracking_number, "PARCEL{:06d}".format)
        return order

    def _request(self, real: Request) -> Request:
        request = real.model_copy()
        request.reason = real.reason and "A reason."
        request.note = real.note and "A note from staff."
        request.new_address = real.new_address and self._ship_to(real.new_address)
        request.tracking_number = self._for("parcel", real.tracking_number, "PARCEL{:06d}".format)
        return request

    def _text(self, text: str) -> str:
        """Known details give way to their stand-ins, and numbers that find an order stay. The rest is masked."""
        text = clean(text)
        swaps = {real: given for kind in ("name", "address") for real, given in self._given[kind].items() if real[1:]}
        swaps |= {email: self._email(email) or "" for email in EMAIL.findall(text)}
        phone = numbers.phone(text, expected=True)
        if phone and (numbers.phone(text) or phone_key(phone) in self._given["phone"]):
            swaps[phone] = self._phone(phone) or ""
        for number in numbers.order_numbers(text):
            if number_key(number.text) in self._needed:
                swaps[number.text.lstrip("#")] = number.text.lstrip("#")
        swaps = {clean(real).lower(): given for real, given in swaps.items()}
        either = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True))) or "(?!)"
        pieces = re.split(f"(?<![A-Za-z])({either})(?![A-Za-z])", text, flags=re.IGNORECASE)
        return "".join(swaps.get(piece.lower()) or _masked(piece) for piece in pieces)


def _samples_like(real: str | None) -> dict[str, Any]:
    """A stand-in keeps the script, so that its message keeps its language."""
    return languages.samples(languages.by_script(real or "") or languages.DEFAULT)


def _masked(piece: str) -> str:
    masked = mask(piece)
    for placeholder, stand_in in _FOR_MASKS.items():
        masked = masked.replace(placeholder, stand_in)
    return piece.replace(piece.strip(), masked) if masked else piece
