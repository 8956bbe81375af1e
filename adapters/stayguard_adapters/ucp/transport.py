"""One call to a merchant, over REST or MCP. Nothing here retries a call that may have arrived."""

import json
import re
import uuid
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, Final, Protocol
from urllib.parse import quote

from attrs import define, field, frozen

from stayguard import __version__

from .._http import Answer
from .errors import Fault, Malformed
from .shapes import Json, at, integer, objects, text
from .web import Web

_MCP_VERSION: Final = "2025-11-25"
_HEADER_VALUE: Final = re.compile("[!-~]{1,500}")
# -32000 stands for 401, 403, 409, 429 and 503 alike; only a time to wait tells them apart.
_RPC_STATUSES: Final = {-32001: 422, -32600: 400, -32601: 404, -32602: 400, -32700: 400}


@frozen
class Operation:
    """`{id}` in `path` is the session's. Over MCP the body stands under `member`."""

    method: str
    path: str
    tool: str
    member: str


@frozen
class Call:
    """Equal calls are sent as equal bytes, which a retry under one key needs."""

    operation: Operation
    id: str | None = field(default=None, repr=False)
    body: Json | None = field(default=None, repr=False)
    key: str | None = field(default=None, repr=False)


class Transport(Protocol):
    def send(self, call: Call) -> Json: ...


def _encoded(value: Json) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def _fault(status: int, details: Any, retry_after: str | None, rpc_code: int = 0) -> Fault:
    what = f"error {rpc_code}" if rpc_code else f"status {status}"
    cause = f"the merchant answered with {what}"
    return Fault(cause, status=min(status, 599), retry_after=retry_after, details=details)


@frozen
class Rest:
    web: Web
    endpoint: str
    profile: str
    headers: Mapping[str, str] = field(repr=False)

    def send(self, call: Call) -> Json:
        if call.id in {".", ".."}:
            raise Malformed("id")
        headers = {
            **self.headers,
            "Accept": "application/json",
            "Request-Id": str(uuid.uuid4()),
            "UCP-Agent": f'profile="{self.profile}"',
        }
        if call.key:
            headers["Idempotency-Key"] = call.key
        if call.body is not None:
            headers["Content-Type"] = "application/json"
        path = call.operation.path.replace("{id}", quote(call.id or "", safe=""))
        body = None if call.body is None else _encoded(call.body)
        answer = self.web.send(
            call.operation.method, self.endpoint.rstrip("/") + path, headers, body
        )
        document = answer.json()
        if not 200 <= answer.status < 300:
            raise _fault(answer.status, document, answer.headers.get("retry-after"))
        if not isinstance(document, dict):
            raise Malformed("JSON object")
        return document


@define
class Mcp:
    """Streamable HTTP by hand, since the SDK's client cannot be held to a checked address."""

    web: Web
    endpoint: str
    profile: str
    headers: Mapping[str, str] = field(repr=False)
    _session: dict[str, str] | None = field(default=None, init=False, repr=False)

    def send(self, call: Call) -> Json:
        meta: dict[str, Any] = {"ucp-agent": {"profile": self.profile}}
        if call.key:
            meta["idempotency-key"] = call.key
        given = {"meta": meta, "id": call.id, call.operation.member: call.body}
        arguments = {name: value for name, value in given.items() if value is not None}
        params = {"name": call.operation.tool, "arguments": arguments}
        # The key as the id keeps a retry's bytes equal.
        request = {"id": call.key or str(uuid.uuid4()), "method": "tools/call", "params": params}
        answer = self._post(request, self._opened())
        if answer.status == 404 and "Mcp-Session-Id" in self._opened():
            self._session = None  # It has expired, so the call was not run.
            answer = self._post(request, self._opened())
        result = _result(answer, request["id"])
        documents = [at(result, "structuredContent")]
        documents += [_loaded(text(part, "text") or "") for part in objects(result, "content")]
        document = next((each for each in documents if isinstance(each, dict)), None)
        if document is None or (at(result, "isError") and "ucp" not in document):
            raise Malformed("tool result")
        return document

    def _opened(self) -> dict[str, str]:
        if self._session is None:
            try:
                self._session = self._handshake()
            except Fault as fault:
                fault.left = False  # The call itself has not been sent.
                raise
        return self._session

    def _handshake(self) -> dict[str, str]:
        client = {"name": "stayguard", "version": __version__}
        params = {"protocolVersion": _MCP_VERSION, "capabilities": {}, "clientInfo": client}
        answer = self._post({"id": "open", "method": "initialize", "params": params}, {})
        try:
            result = _result(answer, "open")
        except Fault as fault:
            if fault.status in {400, 404}:
                return {}  # Some merchants serve tools with no handshake.
            raise
        given = {
            "MCP-Protocol-Version": text(result, "protocolVersion"),
            "Mcp-Session-Id": answer.headers.get("mcp-session-id"),
        }
        session = {
            name: value for name, value in given.items() if value and _HEADER_VALUE.fullmatch(value)
        }
        self._post({"method": "notifications/initialized"}, session)
        return session

    def _post(self, message: Json, session: Mapping[str, str]) -> Answer:
        headers = {
            **self.headers,
            **session,
            "Accept": "application/json, text/event-stream",
            "Content-Type": "application/json",
        }
        body = _encoded({"jsonrpc": "2.0", **message})
        return self.web.send("POST", self.endpoint, headers, body)


def _loaded(source: str) -> Any:
    try:
        return json.loads(source, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        return None


def _messages(answer: Answer) -> Iterator[Any]:
    if not answer.headers.get("content-type", "").lower().startswith("text/event-stream"):
        yield answer.json()
        return
    stream = re.sub("\r\n?", "\n", answer.body.decode("utf-8-sig", "replace"))
    for event in stream.split("\n\n"):
        yield _loaded("\n".join(line[5:] for line in event.split("\n") if line.startswith("data:")))


def _result(answer: Answer, request_id: object) -> Any:
    replies = (each for each in _messages(answer) if at(each, "method") is None)
    reply = next((each for each in replies if at(each, "id") == request_id), None)
    details = at(reply, "error", "data")
    wait = at(details, "retry_after")
    retry_after = answer.headers.get("retry-after") if wait is None else str(wait)
    if not 200 <= answer.status < 300:
        raise _fault(answer.status, details, retry_after)
    if (code := integer(reply, "error", "code")) is not None:
        if code == -32000 and retry_after is None:
            raise _fault(409, details, None, code)  # The one of the five that proves least.
        status = 429 if code == -32000 else _RPC_STATUSES.get(code, 500)
        raise _fault(status, details, retry_after, code)
    if not isinstance(at(reply, "result"), dict):
        raise Malformed("JSON-RPC result")
    return reply["result"] if reply else None
