"""The HTTP side of a fake channel: a loopback server that can also hang, drop and garble."""

import json
import socket
import socketserver
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler
from typing import Any, Literal, Self, TypeVar
from urllib.parse import parse_qs

from attrs import define, field, frozen

from ._faults import ReadFault
from .account import Account

_Rows = TypeVar("_Rows")


@frozen
class Request:
    method: str
    path: str
    query: str
    headers: Message = field(repr=False)
    body: bytes = field(repr=False)
    params: Mapping[str, list[str]] = field(repr=False)

    def get(self, name: str, default: str = "") -> str:
        return self.params.get(name, [default])[-1]

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except ValueError:
            return None


@define
class Reply:
    """`body` goes out as JSON unless it is bytes. `cut` gives no answer at all."""

    status: int
    body: Any = None
    headers: dict[str, str] = field(factory=dict)
    cut: Literal["timeout", "drop"] | None = None


class FakeServer:
    """A context manager. A subclass gives `_answer`, and `_error` in its vendor's shape.

    A `timeout` fault holds the connection until the client gives up, or for `hang` seconds.
    """

    def __init__(self, account: Account, *, hang: float = 60) -> None:
        self.account = account
        self.hang = hang
        self.requests: list[Request] = []
        # How many requests the rate limit turned away.
        self.over_limit = 0
        # May change any reply before it goes out, for instance to spoil a row.
        self.tamper: Callable[[Request, Reply], None] | None = None
        self._connections: set[socket.socket] = set()
        self._selections: dict[str, tuple[Hashable, Any]] = {}

    def __enter__(self) -> Self:
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"
        self._thread = threading.Thread(
            target=self._server.serve_forever, args=(0.01,), daemon=True
        )
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        self.close_connections()
        self._thread.join()

    def close_connections(self) -> None:
        """Close kept-alive connections without a word, as an idle proxy does."""
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _answer(self, request: Request) -> Reply:
        raise NotImplementedError

    def _error(self, status: int) -> Reply:
        return Reply(status, {"error": "failed"})

    def _faulty(self, fault: ReadFault, request: Request) -> Reply:
        match fault:
            case "timeout" | "drop":
                return Reply(0, cut=fault)
            case "garbled":
                return Reply(200, b"<html><body>Down for maintenance</body></html>")
            case "redirect":
                return Reply(307, b"", {"Location": f"{self.url}{request.path}?{request.query}"})
            case "error_in_200":
                return Reply(200, self._error(500).body)
        return self._error({"5xx": 500, "rate_limited": 429, "unauthorized": 401}[fault])

    def _kept(self, name: str, key: Hashable, select: Callable[[], _Rows]) -> _Rows:
        """Select once for all the pages of a list."""
        with self.account.lock:
            if name not in self._selections or self._selections[name][0] != key:
                self._selections[name] = key, select()
            rows: _Rows = self._selections[name][1]
            return rows


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128
    fake: FakeServer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        self.server.fake._connections.add(self.connection)
        try:
            with suppress(OSError):  # The client may be killed at any moment.
                super().handle()
        finally:
            self.server.fake._connections.discard(self.connection)

    def _serve(self) -> None:
        fake = self.server.fake
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            self.close_connection = True
            return
        path, _, query = self.path.partition("?")
        request = Request(self.command, path, query, self.headers, body, parse_qs(query))
        fake.requests.append(request)
        reply = fake._answer(request)
        if fake.tamper:
            fake.tamper(request, reply)
        if reply.cut:
            self.close_connection = True
            if reply.cut == "timeout":
                self.connection.settimeout(fake.hang)
                self.connection.recv(1)
            return
        content = reply.body
        if not isinstance(content, bytes):
            content = json.dumps(content, default=float).encode()
        headers = {
            "Date": self.date_time_string(fake.account.now().timestamp()),
            "Content-Type": "application/json",
            "Content-Length": str(len(content)),
            **reply.headers,
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.wfile.write(f"HTTP/1.1 {reply.status} Fake\r\n{head}\r\n".encode() + content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _serve

    def log_message(self, format: str, *args: Any) -> None:
        pass
