"""A loopback server that speaks the chat completions protocol, and misbehaves to order."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish="stop", tokens=200):
    choice = {"finish_reason": finish, "message": {"role": "assistant", "content": content}}
    return {"body": {"choices": [choice], "usage": {"total_tokens": tokens}}}


def error(status, message="no", **more):
    return {"status": status, "body": {"error": {"message": message, **more}}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        step = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        body = step["body"].encode() if isinstance(step["body"], str) else json.dumps(step["body"]).encode()
        time.sleep(step.get("delay", 0))
        with suppress(OSError):
            self.send_response(step.get("status", 200))
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            for piece in [bytes([byte]) for byte in body] if "drip" in step else [body]:
                self.wfile.write(piece)
                time.sleep(step.get("drip", 0))

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    """Answers with each step of `script` in turn, and then with the last one for good."""

    request_queue_size = 512

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests = list(script), []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"


@contextmanager
def serving(*script):
    with StandIn(*script) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
