"""The layouts that need no mapping."""

from orders.sources.files.fields import FIELDS, Kind
from orders.sources.files.layout import Layout
from orders.sources.pinduoduo import exports as pinduoduo
from orders.sources.shopify import exports as shopify
from orders.sources.taobao import exports as taobao
from orders.sources.woocommerce import exports as woocommerce

# A column that is only called "note" mostly holds what staff say to each other. It is let pass, and not read.
UNREAD_NOTE = "unread_note"


def _plain(kind: Kind) -> Layout:
    """Every column is named as Shopclerk names its fields."""
    columns = {name: [name] for name in FIELDS[kind]}
    if kind == "orders":
        columns |= {"note": ["shopper_note"], UNREAD_NOTE: ["note"]}
    return Layout("Shopclerk", kind, columns, needs=[next(iter(columns))], no_other_columns=True)


PRESETS = [
    shopify.ORDERS,
    shopify.PRODUCTS,
    woocommerce.WEBTOFFEE_ORDERS,
    woocommerce.ADVANCED_ORDERS,
    woocommerce.PRODUCTS,
    taobao.ORDERS,
    taobao.ITEMS,
    pinduoduo.ORDERS,
    *map(_plain, FIELDS),
]
