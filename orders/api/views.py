"""The data endpoints. A key that is bound to a customer sees that customer's orders, and pushes nothing."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, RootModel
from rest_framework.request import Request
from rest_framework.response import Response

from common.errors import Refused
from common.rest.endpoints import Endpoint, body, query, valid
from common.text import storable
from orders import queries
from orders.access import Shopper, access
from orders.api import shapes
from orders.api.source import push_source
from orders.sources.incoming import IncomingOrder, IncomingProduct, StockLevel
from orders.sources.stored_times import keep_stored_times
from orders.sources.storing import Counts, store_orders, store_products, store_stock
from orders.types import Order, Product

_ORDERS = ["Orders"]
_PRODUCTS = ["Products"]


class _Data(Endpoint):
    scope = "orders:read"
    scopes = {"PUT": "orders:write", "POST": "orders:write"}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.scopes and _bound_to(request):
            raise Refused("wrong_customer", "A key that is bound to a customer cannot push data.", 403)


class OrderView(_Data):
    @extend_schema(operation_id="get_order", tags=_ORDERS, responses=Order)
    def get(self, request: Request, number: str) -> Response:
        """An order, with the requests that the shopper confirmed. Percent-encode the number."""
        if order := _visible(request, number):
            return Response(order)
        raise Refused("not_found", "There is no such order.", 404)

    @extend_schema(
        operation_id="push_order",
        tags=_ORDERS,
        request=IncomingOrder,
        responses=shapes.Stored,
        parameters=[OpenApiParameter("own", bool, description=shapes.Ownership.model_fields["own"].description or "")],
    )
    def put(self, request: Request, number: str) -> Response:
        """Insert or update one order."""
        return _push([_addressed(request, IncomingOrder, "number", number)], query(request, shapes.Ownership))


class OrderStatusView(_Data):
    @extend_schema(operation_id="get_order_status", tags=_ORDERS, responses=shapes.OrderStatusAnswer)
    def get(self, request: Request, number: str) -> Response:
        """An order's status, small enough for a prompt. An unknown number is not `queryable`."""
        if not (order := _visible(request, number)):
            return Response(shapes.OrderStatusAnswer(queryable=False))
        status = shapes.OrderStatus(number=order.number, status=order.status, note=order.note, updated_at=order.as_of)
        return Response(shapes.OrderStatusAnswer(queryable=True, order=status))


class CustomerOrdersView(_Data):
    @extend_schema(
        operation_id="list_customer_orders",
        tags=_ORDERS,
        responses=shapes.OrderPage,
        parameters=[
            OpenApiParameter(name, schema)
            for name, schema in shapes.OrderPaging.model_json_schema()["properties"].items()
        ],
    )
    def get(self, request: Request, customer_id: str) -> Response:
        """A customer's orders, newest first."""
        page = query(request, shapes.OrderPaging)
        may_see = _bound_to(request) in ("", customer_id) and storable(customer_id) == customer_id
        orders = queries.orders_of(Shopper(customer_id), page.limit + 1, page.offset) if may_see else []
        next_offset = page.offset + page.limit if len(orders) > page.limit else None
        return Response(shapes.OrderPage(orders=orders[: page.limit], next_offset=next_offset))


class OrdersView(_Data):
    @extend_schema(operation_id="push_orders", tags=_ORDERS, request=shapes.OrderBatch, responses=shapes.Stored)
    def post(self, request: Request) -> Response:
        """Insert or update up to 1,000 orders. If one is at fault, none is stored."""
        batch = body(request, shapes.OrderBatch)
        return _push(batch.orders, batch)


class ProductView(_Data):
    @extend_schema(operation_id="get_product", tags=_PRODUCTS, responses=Product)
    def get(self, request: Request, sku: str) -> Response:
        """One variant of a product. Percent-encode the SKU."""
        if product := queries.products([sku]).get(sku):
            return Response(product)
        raise Refused("not_found", "There is no such product.", 404)

    @extend_schema(operation_id="push_product", tags=_PRODUCTS, request=IncomingProduct, responses=shapes.Stored)
    def put(self, request: Request, sku: str) -> Response:
        """Insert or update one variant."""
        return _stored(store_products([_addressed(request, IncomingProduct, "sku", sku)]))


class ProductStockView(_Data):
    @extend_schema(operation_id="get_stock", tags=_PRODUCTS, responses=shapes.ProductStockAnswer)
    def get(self, request: Request, sku: str) -> Response:
        """A SKU's stock. An unknown SKU is not `queryable`."""
        if not (product := queries.products([sku]).get(sku)):
            return Response(shapes.ProductStockAnswer(queryable=False))
        stock = shapes.ProductStock(sku=product.sku, name=product.name, stock=product.stock, updated_at=product.as_of)
        return Response(shapes.ProductStockAnswer(queryable=True, product=stock))

    @extend_schema(operation_id="push_stock", tags=_PRODUCTS, request=StockLevel, responses=shapes.Stored)
    def put(self, request: Request, sku: str) -> Response:
        """Set the stock of a known SKU."""
        return _stored(store_stock([_addressed(request, StockLevel, "sku", sku)]))


class ProductsView(_Data):
    @extend_schema(operation_id="push_products", tags=_PRODUCTS, request=shapes.ProductBatch, responses=shapes.Stored)
    def post(self, request: Request) -> Response:
        """Insert or update up to 1,000 variants. If one is at fault, none is stored."""
        return _stored(store_products(body(request, shapes.ProductBatch).products))


class StockView(_Data):
    @extend_schema(operation_id="push_stock_levels", tags=_PRODUCTS, request=shapes.StockBatch, responses=shapes.Stored)
    def post(self, request: Request) -> Response:
        """Set the stock of up to 1,000 known SKUs. If one is unknown, none is set."""
        return _stored(store_stock(body(request, shapes.StockBatch).stock))


def _bound_to(request: Request) -> str:
    caller: Any = request.auth
    return str(caller.customer_id or "")


def _visible(request: Request, number: str) -> Order | None:
    """Somebody else's order looks the same as one that does not exist."""
    order = queries.order(number)
    customer_id = _bound_to(request)
    return order if order and (not customer_id or access(Shopper(customer_id), order)) else None


def _addressed[T: BaseModel](request: Request, shape: type[T], field: str, value: str) -> T:
    """The body of a PUT, which need not repeat the number or SKU of its address."""
    given = body(request, RootModel[dict[str, Any]]).root
    if str(given.setdefault(field, value)) != value or not value.strip():
        raise Refused("invalid_request", f"{field}: It must be the one in the address.", 400)
    return valid(given, shape)


def _push(orders: Sequence[IncomingOrder], ownership: shapes.Ownership) -> Response:
    """Unlike a file, a push speaks of the present unless it says otherwise, so it can also take a status back."""
    for order in orders:
        keep_stored_times(order)
        order.as_of = order.as_of or timezone.now()
    return _stored(store_orders(orders, push_source(ownership.own)))


def _stored(counts: Counts) -> Response:
    return Response(shapes.Stored(**vars(counts)))
