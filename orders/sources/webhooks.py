"""What every platform's order webhook does. Each platform's own is `webhook.py` in its folder.

Each delivery holds the whole order and the time of its last change. So one that comes twice changes nothing, and one
that comes late is the older account. Platforms switch off a webhook that keeps failing, which is why a genuine
delivery that is of no use still gets a 200.
"""

import base64
import hmac
import logging
from typing import Any, Protocol

from django.conf import settings
from drf_spectacular.utils import extend_schema
from pydantic import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from common.errors import Refused, explain
from common.rest.endpoints import Endpoint
from common.server.admission import BODY_LARGE, is_marked
from orders.api.shapes import WebhookReceipt
from orders.sources.files.faults import UnknownStatus
from orders.sources.files.layout import SKIP, Values
from orders.sources.incoming import IncomingOrder
from orders.sources.source import OrderSource
from orders.sources.storing import store_orders

logger = logging.getLogger(__name__)
webhook_schema = extend_schema(tags=["Webhooks"], auth=[], request=dict, responses=WebhookReceipt)


class Payload(Protocol):
    """An order in a platform's own shape."""

    id: int | None

    def native(self) -> Values: ...


class OrderWebhook(Endpoint):
    authentication_classes = ()  # the signature stands in for a key
    permission_classes = ()
    throttle_classes = ()  # a bulk edit sends a burst, and not every platform sends a delivery again

    source: OrderSource
    secret_setting: str
    signature_header: str

    def signature(self, secret: bytes, content: bytes) -> bytes:
        """What the platform puts in `signature_header`. One that signs in another way overrides this."""
        return base64.b64encode(hmac.digest(secret, content, "sha256"))

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """What can be checked without the body comes before it is admitted. A small one may be an unsigned ping."""
        self._secret = str(getattr(settings, self.secret_setting))
        if not self._secret:
            raise Refused("not_configured", f"Set SHOPCLERK_{self.secret_setting} to receive these webhooks.", 403)
        is_signed = bool(request.headers.get(self.signature_header))
        if is_marked(request._request, BODY_LARGE) and not is_signed:
            raise Refused("bad_signature", f"{self.signature_header} is missing.", 401)
        super().initial(request, *args, **kwargs)

    def check_signature(self, request: Request) -> None:
        expected = self.signature(self._secret.encode(), request._request.body)
        given = request.headers.get(self.signature_header, "").encode()
        if not hmac.compare_digest(expected, given):
            raise Refused("bad_signature", f"{self.signature_header} does not match the body and the secret.", 401)

    def store(self, payload: Payload) -> Response:
        try:
            values = payload.native()
            if values["status"] == SKIP:
                return ignored("The order is a draft.")
            order = IncomingOrder.model_validate(values)
        except UnknownStatus as unknown:
            logger.warning("A webhook's order was not stored: %r is not a known status.", unknown.word)
            return ignored(f"“{unknown.word}” is not a known status.")
        except ValidationError as error:
            raise Refused("invalid_request", explain(error), 400) from None
        ids = {order.number: payload.id} if payload.id else {}
        counts = store_orders([order], self.source, platform_ids=ids)
        if counts.older:
            return ignored("What is stored is newer.")
        return Response(WebhookReceipt(stored=True))


def ignored(reason: str) -> Response:
    return Response(WebhookReceipt(stored=False, reason=reason))
