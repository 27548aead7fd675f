"""The tools that only read."""

from assistant.dialogue.cards import parcels
from assistant.dialogue.facts import variant_name
from assistant.tools import shapes
from assistant.tools.calls import Call
from orders.types import Order, Request

MOST_LISTED = 50


def order_status(call: Call, arguments: shapes.ForOrder) -> shapes.OrderResult:
    """An order's status, items and open requests."""
    order = call.order(arguments.order_number, call.shopper(arguments))
    return shapes.OrderResult(queryable=order is not None, order=_summary(order) if order else None)


def customer_orders(call: Call, arguments: shapes.Page) -> shapes.OrdersResult:
    """A customer's latest orders, newest first. Needs customer_id or email."""
    orders = call.context.shop.recent_orders(call.shopper(arguments, required=True))[: arguments.limit]
    return shapes.OrdersResult(queryable=bool(orders), orders=[_summary(order) for order in orders])


def track_order(call: Call, arguments: shapes.ForOrder) -> shapes.TrackingResult:
    """The carrier and tracking number of each parcel. An unshipped order has none."""
    if order := call.order(arguments.order_number, call.shopper(arguments)):
        return shapes.TrackingResult(status=order.status, parcels=parcels(call.context, order), as_of=order.as_of)
    return shapes.TrackingResult(queryable=False)


def product_stock(call: Call, arguments: shapes.ForProduct) -> shapes.StockResult:
    """Price and stock of a product's variants, with the SKUs that a change or an exchange needs."""
    shop = call.context.shop
    by_sku = shop.products([arguments.product]).get(arguments.product)
    families = [by_sku.product or by_sku.sku] if by_sku else list(shop.products_named(arguments.product))[:5]
    variants = [
        shapes.Variant(sku=each.sku, name=variant_name(each), price=each.price, stock=each.stock, as_of=each.as_of)
        for family in families
        for each in shop.variants(family)
    ]
    variants.sort(key=lambda variant: variant.sku != arguments.product)
    return shapes.StockResult(queryable=bool(variants), variants=variants[:MOST_LISTED])


def refund_status(call: Call, arguments: shapes.ForOrder) -> shapes.RefundResult:
    """An order's refunds on record, and its requests. Say "refunded" only of what is under refunds."""
    if order := call.order(arguments.order_number, call.shopper(arguments)):
        requests = [request_summary(request) for request in order.requests]
        return shapes.RefundResult(refunds=order.refunds, requests=requests, currency=order.currency)
    return shapes.RefundResult(queryable=False)


def request_summary(request: Request) -> shapes.RequestSummary:
    return shapes.RequestSummary.model_validate(request, from_attributes=True)


def _summary(order: Order) -> shapes.OrderSummary:
    return shapes.OrderSummary(
        **order.model_dump(include={"number", "status", "placed_at", "total", "currency", "note", "as_of"}),
        items=[
            shapes.ItemSummary(sku=item.sku, name=variant_name(item), quantity=item.quantity)
            for item in order.items[:MOST_LISTED]
        ],
        open_requests=[request_summary(request) for request in order.requests if request.is_open],
    )
