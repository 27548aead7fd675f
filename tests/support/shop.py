"""A small invented shop, as rows of the native format."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal


def ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def _variants(family, name, price, currency, option, stock_by_value):
    return [
        {"sku": f"{family}-{position}", "product": family, "name": name, "price": price, "currency": currency}
        | {"options": {option: value} if option else {}, "stock": stock}
        for position, (value, stock) in enumerate(stock_by_value.items(), 1)
    ]


PRODUCTS = [
    *_variants("SWEATER", "Wool Sweater", "80.00", "USD", "size", {"S": 9, "M": 9, "L": 9, "XL": 0}),
    *_variants("SCARF", "Linen Scarf", "25.00", "USD", "color", {"green": 9, "yellow": 9}),
    *_variants("KETTLE", "Copper Kettle", "240.00", "USD", "", {"": 3}),
    *_variants("CANDLE", "Beeswax Candle", "12.50", "USD", "", {"": 0}),
    *_variants("MAOYI", "羊毛衫", "299.00", "CNY", "尺码", {"M": 9, "L": 9}),
    *_variants("CHAHU", "紫砂茶壶", "168.00", "CNY", "颜色", {"红色": 9, "青色": 9}),
]
BY_SKU = {product["sku"]: product for product in PRODUCTS}
MIA = {"id": "mia", "name": "Mia Example", "email": "mia@example.com", "phone": "+14155550123"}
LEO = {"id": "leo", "name": "Leo Example", "email": "leo@example.com", "phone": "+8613900001111"}
ADDRESS = "4 Harbour Road, Portland, OR 97201"


def order(number, status="paid", skus=("SCARF-1",), *, customer=MIA, placed=1, delivered=2, **more):
    """A SKU that is listed twice is bought twice."""
    items = [
        {key: BY_SKU[sku][key] for key in ("sku", "name", "options", "price")} | {"quantity": list(skus).count(sku)}
        for sku in dict.fromkeys(skus)
    ]
    has_shipped = status in ("partly_shipped", "shipped", "delivered")
    return {
        "number": number,
        "status": status,
        "placed_at": ago(placed + delivered if status == "delivered" else placed),
        "delivered_at": ago(delivered) if status == "delivered" else None,
        "currency": BY_SKU[skus[0]]["currency"],
        "total": str(sum(Decimal(item["price"]) * item["quantity"] for item in items)),
        "customer": customer,
        "ship_to": {"name": customer.get("name"), "phone": customer.get("phone"), "address": ADDRESS},
        "items": items,
        "shipments": [{"carrier": "DHL", "tracking_number": tracking(number)}] if has_shipped else [],
    } | more


def tracking(number):
    return f"JD0099{number.lstrip('#')}X"
