"""Under /api/v1/. An order number, a SKU or a customer's id may hold a slash."""

from django.urls import path

from orders.api import views
from orders.sources.shopify.webhook import ShopifyWebhook
from orders.sources.woocommerce.webhook import WooCommerceWebhook

urlpatterns = [
    path("orders", views.OrdersView.as_view()),
    path("orders/<path:number>/status", views.OrderStatusView.as_view()),
    path("orders/<path:number>", views.OrderView.as_view()),
    path("customers/<path:customer_id>/orders", views.CustomerOrdersView.as_view()),
    path("products", views.ProductsView.as_view()),
    path("products/<path:sku>/stock", views.ProductStockView.as_view()),
    path("products/<path:sku>", views.ProductView.as_view()),
    path("stock", views.StockView.as_view()),
    path("webhooks/shopify", ShopifyWebhook.as_view()),
    path("webhooks/woocommerce", WooCommerceWebhook.as_view()),
]
