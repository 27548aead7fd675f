"""Taobao's two reports: one of orders (订单报表) and one of their items (宝贝报表), joined by the order number."""

from django.utils.translation import gettext_noop

from orders.sources.files import cells
from orders.sources.files.layout import Layout, Row, Values, word_key

_NUMBER = ["订单编号", "主订单编号"]
_BLANKS = ["null", "'null", "NULL"]
_STATUSES = {
    "交易关闭": "cancelled",
    "交易成功": "delivered",
    "卖家部分发货": "partly_shipped",
    "卖家已发货，等待买家确认": "shipped",
    "买家已付款，等待卖家发货": "paid",
    "等待买家付款": "unpaid",
}


def _finish_order(row: Row, values: Values) -> Values:
    if tracking := values.get("shipment.tracking_number"):
        values["shipment.tracking_number"] = tracking.removeprefix("No:")
    # Several titles are joined by a comma that titles also contain, so only a lone one can be told.
    if row.get("kinds", cells.count) == 1 and (title := row.get("titles")):
        values["items"] = [{"name": title, "quantity": row.get("quantity", cells.count) or 1}]
    return values


ORDERS = Layout(
    gettext_noop("Taobao"),
    "orders",
    {
        "number": _NUMBER,
        "status": ["订单状态"],
        "placed_at": ["订单创建时间"],
        "delivered_at": ["确认收货时间"],
        "total": ["总金额"],
        "shipping": ["买家应付邮费"],
        "refunded": ["退款金额"],
        "customer.id": ["买家会员名"],
        "ship_to.name": ["收货人姓名"],
        "ship_to.phone": ["联系手机", "联系电话"],
        "ship_to.address": ["修改后的收货地址", "收货地址"],
        "titles": ["宝贝标题", "商品标题"],
        "kinds": ["宝贝种类"],
        "quantity": ["宝贝总数量"],
        "shipment.carrier": ["物流公司"],
        "shipment.tracking_number": ["物流单号"],
    },
    needs=["number", "status", "total"],
    statuses=_STATUSES,
    constants={"currency": "CNY"},
    blanks=_BLANKS,
    finish=_finish_order,
)


def _finish_item(row: Row, values: Values) -> Values:
    sent = row.reading.statuses.get(word_key(row.get("line_status") or "")) in ("shipped", "delivered")
    return values | {"item.sent": True} if sent else values


ITEMS = Layout(
    gettext_noop("Taobao (items)"),
    "orders",
    {
        "number": _NUMBER,
        "item.sku": ["商家编码", "外部系统编号"],
        "item.name": ["标题", "商品标题"],
        "item.options": ["商品属性"],
        "item.quantity": ["购买数量"],
        "item.price": ["价格", "商品价格"],
        "line_status": ["订单状态"],
    },
    needs=["number", "item.name", "item.quantity", "item.price"],
    statuses=_STATUSES,
    blanks=_BLANKS,
    finish=_finish_item,
)
