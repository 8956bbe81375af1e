"""A loopback server that gives prepared answers, the last of them again and again."""

import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

HANG_UP = object()


def answer(body, status=200, **headers):
    raw = body if isinstance(body, bytes) else json.dumps(body).encode()
    return status, raw, {name.replace("_", "-"): value for name, value in headers.items()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        script = self.server.script
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        script.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        step = script.answers.pop(0) if len(script.answers) > 1 else script.answers[0]
        step = step(script.requests[-1]) if callable(step) else step
        if step is HANG_UP:
            return
        status, raw, headers = step
        self.send_response(status)
        for name, value in ({"content-length": str(len(raw))} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(raw)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def scripted(*answers):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        server.script = SimpleNamespace(url=url, answers=list(answers), requests=[])
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.script
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """Hold a port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
