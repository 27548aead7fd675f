"""Receiving WooCommerce's order events."""

import re

from rest_framework.request import Request
from rest_framework.response import Response

from common.rest.endpoints import body
from orders.sources.webhooks import OrderWebhook, ignored, webhook_schema
from orders.sources.woocommerce.payload import WooOrder
from orders.sources.woocommerce.source import WOOCOMMERCE

_TOPICS = re.compile(r"order\.(created|updated|restored)")
_PING = re.compile(rb"webhook_id=\d+")  # sent unsigned when the webhook is saved


class WooCommerceWebhook(OrderWebhook):
    source = WOOCOMMERCE
    secret_setting = "WOOCOMMERCE_WEBHOOK_SECRET"
    signature_header = "X-WC-Webhook-Signature"

    @webhook_schema
    def post(self, request: Request) -> Response:
        """Receives WooCommerce's order events, signed in `X-WC-Webhook-Signature`."""
        if _PING.fullmatch(request._request.body):
            return ignored("This is a ping.")
        self.check_signature(request)
        if not _TOPICS.fullmatch(request.headers.get("X-WC-Webhook-Topic", "")):
            return ignored("The topic does not carry an order.")
        return self.store(body(request, WooOrder))
