"""An order service that speaks Shopclerk's HTTP protocol. It needs only Python: see docs/order-service.md."""

import hmac
import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from shop import Shop, command_line

TOKEN = os.environ.get("ORDER_SERVICE_TOKEN", "")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = parse_qs(address.query)
        first = {name: values[0] for name, values in query.items()}
        if not self.is_admitted():
            self.answer({"error": "wrong token"}, 401)
        elif address.path == "/order":
            self.answer({"order": shop.order(first.get("number", ""))})
        elif address.path == "/orders":
            self.answer({"orders": shop.orders(**first)})
        elif address.path == "/products":
            self.answer({"products": shop.products(query.get("sku", []))})
        else:
            self.answer({"error": "no such address"}, 404)

    def do_POST(self):
        if not self.is_admitted():
            self.answer({"error": "wrong token"}, 401)
        elif self.path == "/changes":
            change = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            details = {name: change[name] for name in ("kind", "number", "ship_to", "items") if name in change}
            self.answer(shop.change(self.headers["Idempotency-Key"], **details))
        else:
            self.answer({"error": "no such address"}, 404)

    def is_admitted(self):
        given = self.headers.get("Authorization", "")
        return not TOKEN or hmac.compare_digest(given.encode(), f"Bearer {TOKEN}".encode())

    def answer(self, value, status=200):
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    request_queue_size = 512  # each worker makes many calls at once


if __name__ == "__main__":
    arguments = command_line(8101)
    shop = Shop(arguments.data)
    print(f"The order service is at http://127.0.0.1:{arguments.port}", flush=True)
    Server(("127.0.0.1", arguments.port), Handler).serve_forever()
