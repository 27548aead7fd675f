"""Pinduoduo's export: one product to an order, and nothing about the buyer."""

from django.utils.translation import gettext_noop

from orders.sources.files.layout import Layout, Row, Values, word_key


def _finish(row: Row, values: Values) -> Values:
    if word_key(values.get("status", "")).endswith("退款成功"):
        values["status"] = "refunded"
    item = {name[5:]: values.pop(name) for name in list(values) if name.startswith("item.")}
    if "total" in values and "line_price" in item:
        item["paid"] = max(values["total"] - values.get("shipping", 0), 0)
        values["discount"] = max(item["line_price"] - item["paid"], 0)
    return values | {"items": [item]} if item else values


ORDERS = Layout(
    gettext_noop("Pinduoduo"),
    "orders",
    {
        "number": ["订单号"],
        "status": ["订单状态"],
        "placed_at": ["订单成交时间", "支付时间"],
        "delivered_at": ["确认收货时间"],
        "total": ["用户实付金额(元)", "用户实付金额"],
        "shipping": ["邮费(元)", "邮费"],
        "item.sku": ["商家编码-规格维度", "商家编码-SKU维度"],
        "item.name": ["商品"],
        "item.options": ["商品规格"],
        "item.quantity": ["商品数量(件)", "商品数量"],
        "item.line_price": ["商品总价(元)", "商品总价"],
        "shipment.carrier": ["快递公司"],
        "shipment.tracking_number": ["快递单号"],
        "shipment.shipped_at": ["发货时间"],
    },
    needs=["number", "status", "total"],
    statuses={
        "已取消": "cancelled",
        "已收货": "delivered",
        "已签收": "delivered",
        "已发货，待收货": "shipped",
        "已发货，待签收": "shipped",
        "待发货": "paid",
        "待付款": "unpaid",
        "待支付": "unpaid",
    },
    constants={"currency": "CNY"},
    finish=_finish,
)
