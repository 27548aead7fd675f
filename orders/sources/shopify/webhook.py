"""Receiving Shopify's order events."""

import re

from rest_framework.request import Request
from rest_framework.response import Response

from common.rest.endpoints import body
from orders.sources.shopify.payload import ShopifyOrder
from orders.sources.shopify.source import SHOPIFY
from orders.sources.webhooks import OrderWebhook, ignored, webhook_schema

_TOPICS = re.compile("orders/(create|updated|paid|cancelled|fulfilled|partially_fulfilled)")


class ShopifyWebhook(OrderWebhook):
    source = SHOPIFY
    secret_setting = "SHOPIFY_WEBHOOK_SECRET"
    signature_header = "X-Shopify-Hmac-Sha256"

    @webhook_schema
    def post(self, request: Request) -> Response:
        """Receives Shopify's order events, signed in `X-Shopify-Hmac-Sha256`."""
        self.check_signature(request)
        if not _TOPICS.fullmatch(request.headers.get("X-Shopify-Topic", "")):
            return ignored("The topic does not carry an order.")
        order = body(request, ShopifyOrder)
        if order.is_sample:
            return ignored("This is Shopify's sample order.")
        return self.store(order)
