import base64
import hmac
import json

import pytest

HEADERS = {
    "shopify": ("X-Shopify-Hmac-Sha256", "X-Shopify-Topic", "orders/updated"),
    "woocommerce": ("X-WC-Webhook-Signature", "X-WC-Webhook-Topic", "order.updated"),
}


@pytest.fixture
def deliver(client, settings):
    settings.SHOPIFY_WEBHOOK_SECRET = settings.WOOCOMMERCE_WEBHOOK_SECRET = "secret"

    def send(platform, payload, secret="secret", topic=""):
        body, (signed_in, topic_in, usual) = json.dumps(payload).encode(), HEADERS[platform]
        signature = base64.b64encode(hmac.digest(secret.encode(), body, "sha256")).decode()
        headers = {signed_in: signature, topic_in: topic or usual}
        return client.post(f"/api/v1/webhooks/{platform}", body, content_type="application/json", headers=headers)

    return send
