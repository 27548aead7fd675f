"""What a shop says about its own files, and how that is remembered for the next file with those columns."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from common.database.transactions import writing
from orders.models import ColumnMapping
from orders.sources.files.faults import UnknownStatus
from orders.sources.files.fields import FIELDS, Kind
from orders.sources.files.layout import Layout, status_table, word_key
from orders.sources.files.presets import PRESETS

NATIVE = "JSON Lines"  # in place of a layout's name


class Choices(BaseModel):
    columns: dict[str, str] = {}  # the field of each header
    statuses: dict[str, str] = {}  # the status of each word
    currency: str = ""  # where the file names none
    date_order: Literal["", "dmy", "mdy"] = ""
    decimal_mark: Literal["", ".", ","] = ""
    zone: str = ""  # of times that name none
    encoding: str = ""  # of a file that is not Unicode
    own: bool | None = None  # of the orders that are new

    def over(self, earlier: "Choices") -> "Choices":
        chosen = self.model_dump(exclude_defaults=True)
        return earlier.model_copy(update=chosen | {"statuses": earlier.statuses | self.statuses})

    def of_the_shop(self) -> "Choices":
        """Those that hold for a shop's next export, whatever columns it has and whoever saves it."""
        return Choices(zone=self.zone, encoding=self.encoding, own=self.own)


class Layouts:
    """Finds the layout of a header: from what was chosen now, then from what is remembered, then among the presets."""

    def __init__(self, kind: Kind, chosen: Choices) -> None:
        self.kind = kind
        self.chosen = chosen
        rows = ColumnMapping.objects.filter(kind=kind).order_by("-saved_at")
        self._remembered = [(row, Choices.model_validate(row.choices)) for row in rows]

    def find(self, header: Sequence[str]) -> tuple[Layout, Choices] | None:
        keys = {word_key(name) for name in header}
        mine = [(row, choices) for row, choices in self._remembered if choices.columns and _has(keys, choices)]
        same = next((pair for pair in mine if pair[0].signature == _signature(header)), None)
        nearest = max(mine, key=lambda pair: len(pair[1].columns), default=None)
        if self.chosen.columns and _has(keys, self.chosen):
            earlier = nearest[1].of_the_shop() if nearest else Choices()
            return self._own("", self.chosen.over(same[1] if same else earlier))
        preset = next((layout for layout in PRESETS if layout.kind == self.kind and layout.fits(header)), None)
        if preset and not same:
            return _with(preset, self.chosen.model_copy(update={"columns": {}}).over(self._for(preset.name)))
        if self.chosen.columns or not nearest:
            return None
        if same:
            return self._own(same[0].name, self.chosen.over(same[1]))
        return self._own(nearest[0].name, self.chosen.over(_without_the_note(nearest[1])))

    def native(self) -> Choices:
        """Any program may write this format, so only the zone carries over from one file to the next."""
        return Choices(zone=self.chosen.zone or self._for(NATIVE).zone)

    def _for(self, signature: str) -> Choices:
        return next((choices for row, choices in self._remembered if row.signature == signature), Choices())

    def _own(self, name: str, choices: Choices) -> tuple[Layout, Choices]:
        columns: dict[str, list[str]] = {}
        for header, field in choices.columns.items():
            columns.setdefault(field, []).append(header)
        return _with(Layout(name, self.kind, columns), choices)

    def remember(self, file: str, header: Sequence[str], layout: Layout, choices: Choices) -> None:
        """Of a preset, not how dates and numbers look: that depends on who saved the file."""
        if choices.columns:
            self._save(layout.name or file, _signature(header), choices)
        else:
            self._save(layout.name, layout.name, choices.model_copy(update={"date_order": "", "decimal_mark": ""}))

    def remember_native(self) -> None:
        self._save(NATIVE, NATIVE, self.native())

    def _save(self, name: str, signature: str, choices: Choices) -> None:
        if self.chosen == Choices() or choices == Choices():
            return
        values = {"name": name[:200], "choices": choices.model_dump(exclude_defaults=True)}
        with writing():
            ColumnMapping.objects.update_or_create(kind=self.kind, signature=signature, defaults=values)


def status_of(word: str, *presets: Layout) -> str:
    """What a platform's status means, by its presets and by what the shop said when it imported their files."""
    words = {word: status for preset in presets for word, status in preset.statuses.items()}
    for row in ColumnMapping.objects.filter(kind="orders", signature__in=[preset.name for preset in presets]):
        words |= row.choices.get("statuses", {})
    if status := status_table(words).get(word_key(word[:200])):
        return status
    raise UnknownStatus(word[:200], "")


def _has(keys: set[str], choices: Choices) -> bool:
    return all(word_key(header) in keys for header in choices.columns)


def _without_the_note(choices: Choices) -> Choices:
    """That one table's notes were for shoppers says nothing of another table's."""
    columns = {header: field for header, field in choices.columns.items() if field != "note"}
    return choices.model_copy(update={"columns": columns})


def _with(layout: Layout, choices: Choices) -> tuple[Layout, Choices]:
    constants = layout.constants | ({"currency": choices.currency} if choices.currency else {})
    return replace(layout, statuses={**layout.statuses, **choices.statuses}, constants=constants), choices


def _signature(header: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(sorted({word_key(name) for name in header} - {""})).encode()).hexdigest()


def suggested(kind: Kind, header: Sequence[str]) -> dict[str, str]:
    """A first mapping for a person to check, from the names that the presets and the fields go by."""
    known = {word_key(str(field.label)): name for name, field in FIELDS[kind].items()}
    for layout in PRESETS:
        if layout.kind == kind:
            fields = [(name, headers) for name, headers in layout.columns.items() if name in FIELDS[kind]]
            known |= {word_key(one): name for name, headers in fields for one in headers}
    known |= {word_key(one): name for name, headers in _ALSO_CALLED[kind].items() for one in headers}
    found = {known[key]: name for name in reversed(header) if (key := word_key(name)) in known}
    return {name: field for field, name in found.items()}


_ALSO_CALLED: dict[Kind, dict[str, list[str]]] = {
    "orders": {
        "number": ["Order", "Order No", "Reference", "单号"],
        "status": ["State", "状态"],
        "placed_at": ["Date", "Ordered", "下单时间"],
        "total": ["Amount", "金额", "订单金额"],
        "customer.name": ["Name", "Customer", "客户"],
        "customer.email": ["Mail", "邮箱"],
        "customer.phone": ["Mobile", "手机", "手机号", "电话"],
        "ship_to.address": ["Address", "地址"],
        "item.name": ["Item", "Product", "商品名称"],
        "item.quantity": ["Qty", "数量"],
        "item.price": ["Price", "Unit price", "单价"],
        "shipment.tracking_number": ["Tracking", "运单号"],
    },
    "products": {
        "sku": ["Code", "商家编码", "货号"],
        "name": ["Product", "商品名称"],
        "price": ["价格", "售价"],
        "stock": ["Qty", "Quantity", "Inventory", "库存"],
    },
}
