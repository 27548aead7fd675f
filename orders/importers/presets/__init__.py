"""The layouts that need no mapping."""

from orders.importers.fields import FIELDS
from orders.importers.layout import Layout
from orders.importers.presets import pinduoduo, shopify, taobao, woocommerce

# Every column is named as Shopclerk names its fields.
_PLAIN = [
    Layout("Shopclerk", kind, {name: [name] for name in fields}, needs=[next(iter(fields))], no_other_columns=True)
    for kind, fields in FIELDS.items()
]
PRESETS = [
    shopify.ORDERS,
    shopify.PRODUCTS,
    woocommerce.WEBTOFFEE_ORDERS,
    woocommerce.ADVANCED_ORDERS,
    woocommerce.PRODUCTS,
    taobao.ORDERS,
    taobao.ITEMS,
    pinduoduo.ORDERS,
    *_PLAIN,
]
