"""What the benchmarks of turns share."""

import http.client
import json
import statistics
import time
import uuid

from tests.support.shop import order
from tests.support.widget import create_widget, sign


def numbered_order(number):
    """Order number n belongs to customer cn."""
    return order(f"#{1_000_000 + number}", "shipped", customer={"id": f"c{number}", "email": f"c{number}@example.com"})


def summary(times):
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"median {statistics.median(times):6.2f} ms, p99 {p99:6.2f} ms"


class Caller:
    """Times whole requests on one kept connection. The client is lean, so nearly all of the time is the server's."""

    def __init__(self, server):
        """Make it before the server starts."""
        self._key, (self._widget, self._secret) = server.key, create_widget(server, "https://shop.example.com")
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port)
        server.python("from django.utils import timezone; Live.objects.update(policy_reviewed_at=timezone.now())")

    def _post(self, path, body, authorization, **headers):
        payload = json.dumps(body).encode()
        headers |= {"Authorization": authorization, "Content-Type": "application/json"}
        started = time.perf_counter()
        self._connection.request("POST", path, payload, headers)
        response = self._connection.getresponse()
        answer = response.read()
        took = (time.perf_counter() - started) * 1000
        assert response.status == 200, answer
        return took, json.loads(answer)

    def reconnect(self):
        self._connection.close()

    def rest(self, customer, text, conversation=None):
        body = {"customer_id": customer, "text": text, "conversation_id": conversation, "message_id": uuid.uuid4().hex}
        return self._post("/api/v1/messages", body, f"Bearer {self._key}")

    def widget(self, customer, text, conversation=None):
        body = {"text": text, "conversation_id": conversation, "message_id": uuid.uuid4().hex}
        return self._post(
            f"/api/v1/widget/messages?widget={self._widget}", body, f"Shopper {sign(self._secret, customer)}"
        )

    def tool(self, name, arguments):
        return self._post(f"/api/v1/tools/{name}", arguments, f"Bearer {self._key}")

    def mcp(self, name, arguments):
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        took, answer = self._post("/mcp", body, f"Bearer {self._key}", Accept="application/json, text/event-stream")
        return took, answer["result"]["structuredContent"]
