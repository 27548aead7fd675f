"""Servers of the tests' own, on loopback."""

import http.client
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    method: str
    path: str
    headers: dict
    body: bytes


@dataclass
class Reply:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": "application/json"})


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


class StandIn:
    """`answer(call)` gives a `Reply`, or None to drop the connection."""

    def __init__(self, answer=lambda call: Reply(), tls=None):
        self.answer, self.calls, self.released = answer, [], threading.Event()
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                call = Call(
                    self.command, self.path, {name.lower(): value for name, value in self.headers.items()}, body
                )
                stand_in.calls.append(call)
                if reply := stand_in.answer(call):
                    with suppress(OSError):
                        self.send(reply)

            def send(self, reply):
                self.send_response(reply.status)
                for name, value in reply.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                body = json.dumps(reply.body).encode() if isinstance(reply.body, dict) else reply.body
                for part in [body] if isinstance(body, bytes) else body:
                    self.wfile.write(part)

            do_GET = do_POST = do_DELETE = respond

            def log_message(self, *arguments):
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def hang(self, call):
        self.released.wait(30)

    def stop(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()


class Relay(StandIn):
    """Stands before an order service, so that a test can spoil what passes."""

    def __init__(self, port):
        super().__init__(self.forward)
        self._port = port

    def forward(self, call):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=20)
        connection.request(call.method, call.path, call.body or None, call.headers)
        response = connection.getresponse()
        reply = Reply(response.read(), response.status, {"Content-Type": response.getheader("Content-Type", "")})
        connection.close()
        return reply

    def mend(self):
        self.answer = self.forward

    def rewrite(self, old, new):
        def answer(call):
            reply = self.forward(call)
            reply.body = reply.body.replace(old.encode(), new.encode())
            return reply

        self.answer = answer

    def on_change(self, answer):
        self.answer = lambda call: (answer if is_change(call) else self.forward)(call)

    @property
    def changes(self):
        return [call for call in self.calls if is_change(call)]


def is_change(call):
    return "idempotency-key" in call.headers and (call.path == "/changes" or b"tools/call" in call.body)
