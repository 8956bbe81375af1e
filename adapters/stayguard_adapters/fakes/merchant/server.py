"""The fake merchant's HTTP side: routes, idempotency, the reference, and faults on request."""

import json
import re
import threading
import uuid
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Final, NamedTuple, Self

from .documents import HANDLERS, capabilities, documents
from .sessions import session
from .shop import QUIRKS, VERSION, Order, Refusal, Shop
from .stock import SITE, Item

_SESSION_PATH: Final = re.compile(
    "/rest/(checkout|booking)-sessions(?:/([^/]+))?(?:/(complete|cancel))?"
)
_SESSION_TOOL: Final = re.compile("(create|get|complete|cancel)_(checkout|booking)(?:_session)?")
_READS: Final = {
    "/rest/catalog/search": "search",
    "/rest/booking/availability": "availability",
    "search_catalog": "search",
    "get_availability": "availability",
}
_BREAKAGES: Final = ("lost_request", "lost_answer", "late_500", "garbage", "huge", "redirect")
_REFERENCE_FIELD: Final = "visit_ref"


@dataclass
class Request:
    """`operation` is search, availability, create, get, complete or cancel; else None."""

    method: str
    path: str
    headers: Mapping[str, str] = field(repr=False)
    raw: bytes = field(repr=False)
    operation: str | None = None
    dialect: str = "checkout"
    id: str = ""
    key: str | None = field(default=None, repr=False)
    body: Any = field(default=None, repr=False)


class _Reply(NamedTuple):
    status: int
    body: Any
    headers: tuple[tuple[str, str], ...] = ()


class FakeMerchant:
    """Serves on a free loopback port inside a `with` block.

    `dialects` are any of checkout, lodging, acp and a2a. The token `tok_declined` is declined,
    `tok_no_hold` cannot be held, and any other pays. `documents` and `items` may be edited, and
    `rewrite` may edit each answer in place.
    """

    def __init__(
        self,
        *,
        dialects: Collection[str] = ("checkout", "lodging"),
        transports: Collection[str] = ("rest", "mcp"),
        extension: str = "example.stayguard.booking",
        member: str | None = "booking",
        page_size: int = 10,
    ) -> None:
        self._shop = Shop(extension, member, page_size=page_size)
        self._dialects = dialects
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self._serve))
        self._lock = threading.Lock()
        self._faults: dict[str, list[int | str]] = {}
        self._answers: dict[str, tuple[bytes, _Reply]] = {}
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.documents = documents(self.url, dialects, transports, extension)
        self.items: list[Item] = self._shop.items
        self.reference = f"ref_{uuid.uuid4().hex}"
        self.requests: list[Request] = []
        self.rewrite: Callable[[Request, dict[str, Any]], object] | None = None

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def bookings(self) -> list[Order]:
        """One entry for each time that something was booked."""
        return [each for each in self._shop.orders.values() for _ in range(each.completions)]

    def behave(self, *quirks: str) -> None:
        """Have these quirks, and no others, from now on."""
        if not QUIRKS.issuperset(quirks):
            raise ValueError(f"the quirks are {', '.join(sorted(QUIRKS))}")
        self._shop.quirks = set(quirks)

    def fail(self, operation: str, *faults: int | str) -> None:
        """Answer the next calls of `operation`, or requests for that document, with `faults`.

        A fault is an HTTP status; lost_request, lost_answer, late_500, garbage, huge or redirect;
        or else the code of a refusal.
        """
        self._faults[operation] = list(faults)

    def _serve(self, request: Request) -> _Reply | None:
        with self._lock:
            self.requests.append(request)
            try:
                if request.path == "/mcp":
                    return self._mcp(request)
                return self._rest(request)
            except (KeyError, TypeError, ValueError, IndexError, AttributeError):
                return _Reply(400, {"code": "invalid_request", "content": "Unreadable request."})

    def _rest(self, request: Request) -> _Reply | None:
        if match := _SESSION_PATH.fullmatch(request.path):
            request.dialect = "lodging" if match[1] == "booking" else "checkout"
            request.id = match[2] or ""
            request.operation = match[3] or ("get" if request.id else "create")
        else:
            request.operation = _READS.get(request.path)
        if request.operation:
            request.key = request.headers.get("idempotency-key")
            request.body = json.loads(request.raw) if request.raw else None
            if "ucp-agent" not in request.headers or "request-id" not in request.headers:
                return _Reply(400, {"code": "invalid_profile_url", "content": "Say who you are."})
        return self._with_faults(request)

    def _mcp(self, request: Request) -> _Reply | None:
        message = json.loads(request.raw)
        if "id" not in message:
            return _Reply(202, "")
        frame = {"jsonrpc": "2.0", "id": message["id"]}
        if message["method"] == "initialize":
            server = {"name": "fake merchant", "version": "1"}
            hello = {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}}
            return _Reply(200, {**frame, "result": {**hello, "serverInfo": server}})
        name, arguments = message["params"]["name"], message["params"]["arguments"]
        match = _SESSION_TOOL.fullmatch(name)
        request.operation = match[1] if match else _READS[name]
        request.dialect = "lodging" if match and match[2] == "booking" else "checkout"
        request.id, request.key = arguments.get("id", ""), arguments["meta"].get("idempotency-key")
        request.body = arguments.get(match[2] if match else _member_of(request.operation))
        reply = self._with_faults(request)
        if reply is None or not isinstance(reply.body, dict):
            return reply
        if reply.status < 300:
            content = [{"type": "text", "text": json.dumps(reply.body)}]
            result = {"structuredContent": reply.body, "content": content}
            return _Reply(200, {**frame, "result": result})
        code = {400: -32602, 422: -32001, 424: -32001, 500: -32603}.get(reply.status, -32000)
        wait = {"retry_after": int(reply.headers[0][1])} if reply.headers else {}
        failure = {"code": code, "message": "Failed", "data": {**reply.body, **wait}}
        return _Reply(reply.status, {**frame, "error": failure})

    def _with_faults(self, request: Request) -> _Reply | None:
        queue = self._faults.get(request.operation or request.path)
        fault = queue.pop(0) if queue else None
        if isinstance(fault, int):
            wait = (("Retry-After", "7"),) if fault == 429 else ()
            return _Reply(fault, {"code": "fault", "content": "A fault was asked for."}, wait)
        if fault == "lost_request":
            return None
        if fault == "redirect":
            return _Reply(307, "", (("Location", f"{self.url}/moved"),))
        if fault and fault not in _BREAKAGES:
            return self._refusal(Refusal(fault))
        reply = self._once(request)
        broken: dict[str | None, _Reply | None] = {
            "lost_answer": None,
            "late_500": _Reply(500, {"code": "fault", "content": "It broke afterwards."}),
            "garbage": _Reply(200, "{not json"),
        }
        return _Reply(200, " " * 2**22) if fault == "huge" else broken.get(fault, reply)

    def _once(self, request: Request) -> _Reply:
        if request.operation is None:
            document = self.documents.get(request.path)
            return _Reply(404, "") if document is None else _Reply(200, document)
        if request.key is None:
            if request.operation in {"create", "complete", "cancel"}:
                return _Reply(400, {"code": "invalid_request", "content": "Send a key."})
            return self._run(request)
        if request.key not in self._answers:
            self._answers[request.key] = (request.raw, self._run(request))
        raw, reply = self._answers[request.key]
        return reply if raw == request.raw else _Reply(409, {"code": "idempotency_conflict"})

    def _run(self, request: Request) -> _Reply:
        shop, body = self._shop, request.body
        operations: dict[str | None, Callable[[], dict[str, Any]]] = {
            "search": lambda: shop.search(body),
            "availability": lambda: shop.availability(body),
            "create": lambda: session(shop, shop.create(request.dialect, body)),
            "get": lambda: session(shop, shop.get(request.id)),
            "complete": lambda: session(shop, shop.complete(request.id, body)),
            "cancel": lambda: session(shop, shop.cancel(request.id)),
        }
        try:
            answer = operations[request.operation]()
        except Refusal as refusal:
            return self._refusal(refusal)
        active = capabilities(self._dialects, shop.extension)
        if "inactive_extension" in shop.quirks:
            active.pop(shop.extension, None)
        answer["ucp"] = {
            "version": VERSION,
            "capabilities": active,
            "payment_handlers": HANDLERS,
            "session_reference": {"field": _REFERENCE_FIELD, "value": self.reference},
        }
        if "repeat_secrets" in shop.quirks:
            note = {"type": "warning", "code": "visit", "content": f"Visit {self.reference}."}
            answer.setdefault("messages", []).append(note)
        answer = json.loads(json.dumps(answer))  # So that a rewrite changes no stock.
        if self.rewrite:
            self.rewrite(request, answer)
        return _Reply(201 if request.operation == "create" else 200, answer)

    def _refusal(self, refusal: Refusal) -> _Reply:
        status = {"version": VERSION, "status": "error"}
        body = {"ucp": status, "messages": [refusal.message], "continue_url": f"{SITE}/book"}
        return _Reply(200, body)


def _member_of(operation: str) -> str:
    return "catalog" if operation == "search" else "booking"


def _handler(serve: Callable[[Request], _Reply | None]) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name.lower(): value for name, value in self.headers.items()}
            reply = serve(Request(self.command, self.path, headers, raw))
            if reply is None:
                return
            is_text = isinstance(reply.body, str)
            data = (reply.body if is_text else json.dumps(reply.body)).encode()
            with suppress(OSError):  # The client may have had enough.
                self.send_response(reply.status)
                self.send_header("Content-Type", "text/plain" if is_text else "application/json")
                self.send_header("Content-Length", str(len(data)))
                for name, value in reply.headers:
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

        do_POST = do_GET

        def log_message(self, format: str, *args: Any) -> None:
            """Keep quiet."""

    return Handler
