"""Shopify's and WooCommerce's order webhooks.

Each delivery holds the whole order and the time of its last change. So one that comes twice changes nothing, and one
that comes late is the older account. Both platforms switch off a webhook that keeps failing, which is why a genuine
delivery that is of no use still gets a 200.
"""

import base64
import hashlib
import hmac
import logging
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from pydantic import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from common.errors import Refused, explain
from common.rest.endpoints import Endpoint, body
from common.server.admission import BODY_LARGE, is_marked
from orders.api.shapes import WebhookReceipt
from orders.sources.files.faults import UnknownStatus
from orders.sources.files.layout import SKIP, Values
from orders.sources.incoming import IncomingOrder
from orders.sources.shopify.webhook import ShopifyOrder
from orders.sources.storing import store_orders
from orders.sources.woocommerce.webhook import WooOrder

logger = logging.getLogger(__name__)
_SHOPIFY_TOPICS = re.compile("orders/(create|updated|paid|cancelled|fulfilled|partially_fulfilled)")
_WOOCOMMERCE_TOPICS = re.compile(r"order\.(created|updated|restored)")
_WOOCOMMERCE_PING = re.compile(rb"webhook_id=\d+")
_described = extend_schema(tags=["Webhooks"], auth=[], request=dict, responses=WebhookReceipt)


class _Webhook(Endpoint):
    authentication_classes = ()  # the signature stands in for a key
    permission_classes = ()
    throttle_classes = ()  # a bulk edit sends a burst, and WooCommerce never sends one again
    secret_setting: str
    signature_header: str

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """What can be checked without the body comes before it is admitted. A small one may be an unsigned ping."""
        self.secret = _secret(self.secret_setting)
        if is_marked(request._request, BODY_LARGE) and not request.headers.get(self.signature_header):
            raise Refused("bad_signature", f"{self.signature_header} is missing.", 401)
        super().initial(request, *args, **kwargs)


class ShopifyWebhook(_Webhook):
    secret_setting = "SHOPIFY_WEBHOOK_SECRET"
    signature_header = "X-Shopify-Hmac-Sha256"

    @_described
    def post(self, request: Request) -> Response:
        """Receives Shopify's order events, signed in `X-Shopify-Hmac-Sha256`."""
        _check_signature(request, self.secret, self.signature_header)
        if not _SHOPIFY_TOPICS.fullmatch(request.headers.get("X-Shopify-Topic", "")):
            return _ignored("The topic does not carry an order.")
        order = body(request, ShopifyOrder)
        return _ignored("This is Shopify's sample order.") if order.is_sample else _store(order.native)


class WooCommerceWebhook(_Webhook):
    secret_setting = "WOOCOMMERCE_WEBHOOK_SECRET"
    signature_header = "X-WC-Webhook-Signature"

    @_described
    def post(self, request: Request) -> Response:
        """Receives WooCommerce's order events, signed in `X-WC-Webhook-Signature`."""
        if _WOOCOMMERCE_PING.fullmatch(request._request.body):  # sent unsigned when the webhook is saved
            return _ignored("This is a ping.")
        _check_signature(request, self.secret, self.signature_header)
        if not _WOOCOMMERCE_TOPICS.fullmatch(request.headers.get("X-WC-Webhook-Topic", "")):
            return _ignored("The topic does not carry an order.")
        return _store(body(request, WooOrder).native)


def _secret(setting: str) -> str:
    if not (secret := str(getattr(settings, setting))):
        raise Refused("not_configured", f"Set SHOPCLERK_{setting} to receive these webhooks.", 403)
    return secret


def _check_signature(request: Request, secret: str, header: str) -> None:
    expected = base64.b64encode(hmac.digest(secret.encode(), request._request.body, hashlib.sha256))
    if not hmac.compare_digest(expected, request.headers.get(header, "").encode()):
        raise Refused("bad_signature", f"{header} does not match the body and the secret.", 401)


def _store(native: Callable[[], Values]) -> Response:
    try:
        if (values := native())["status"] == SKIP:
            return _ignored("The order is a draft.")
        order = IncomingOrder.model_validate(values)
    except UnknownStatus as unknown:
        logger.warning("A webhook's order was not stored: %r is not a known status.", unknown.word)
        return _ignored(f"“{unknown.word}” is not a known status.")
    except ValidationError as error:
        raise Refused("invalid_request", explain(error), 400) from None
    if store_orders([order]).older:
        return _ignored("What is stored is newer.")
    return Response(WebhookReceipt(stored=True))


def _ignored(reason: str) -> Response:
    return Response(WebhookReceipt(stored=False, reason=reason))
