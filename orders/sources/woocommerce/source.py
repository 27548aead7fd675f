"""WooCommerce's webhooks bring news of orders, and its ids for them. They name no owner, and make no changes."""

from orders.sources.source import OrderSource

WOOCOMMERCE = OrderSource(platform="woocommerce")
