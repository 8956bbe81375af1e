"""Signed requests to Smoobu."""

import base64
import hashlib
import hmac
import json
import uuid
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, Final
from urllib.parse import quote, urlencode

from .._channels.allowance import Allowance
from .._channels.link import Link, checked_key
from .._channels.rows import pages
from .._channels.values import as_float, as_int, as_map
from .._http import Answer
from ..ports import AdapterError, SendOutcome

_MAX_SKEW: Final = timedelta(minutes=4)


def query_of(params: Mapping[str, object]) -> str:
    return urlencode(sorted(params.items()), quote_via=quote, safe="")


def signature(
    key: str, secret: str, *, method: str, path: str, query: str, body: bytes, at: str, nonce: str
) -> str:
    parts = (method, path, query, at, nonce, hashlib.sha256(body).hexdigest(), key)
    digest = hmac.digest(secret.encode(), "\n".join(parts).encode(), "sha256")
    return base64.b64encode(digest).decode()


class Api:
    def __init__(
        self,
        key: str,
        secret: str,
        base_url: str,
        *,
        timeout: float,
        max_wait: float,
        now: Callable[[], datetime],
        sleep: Callable[[float], None],
    ) -> None:
        self._key = checked_key(key, "Smoobu key")
        self._secret = checked_key(secret, "Smoobu secret")
        self._now = now
        self.allowance = Allowance("Smoobu", window=60, max_wait=max_wait, now=now, sleep=sleep)
        self.link = Link(
            "Smoobu",
            base_url,
            timeout=timeout,
            sleep=sleep,
            allowance=self.allowance,
            read_limits=self._limits,
        )

    def get(
        self, path: str, params: Mapping[str, object] | None = None, *, rows: str | None = None
    ) -> dict[str, Any]:
        """`rows` names a list that the answer must hold."""
        query = query_of(params or {})

        def read() -> dict[str, Any]:
            target = f"{path}?{query}" if query else path
            answer = self.link.get(target, lambda: self._signed("GET", path, query, b""))
            if answer.status in {401, 402, 403}:
                raise AdapterError("unauthorized", f"Smoobu refused the key; {self._mend(answer)}")
            body = self.link.body(answer)
            if _is_error(body) or (rows and not isinstance(body.get(rows), list)):
                raise self.link.unreadable()
            return body

        return self.link.retrying(read)

    def pages(
        self, path: str, rows: str, params: Mapping[str, object], *, counter: str = "page"
    ) -> Iterator[list[Any]]:
        def fetch(page: int) -> tuple[list[Any], bool]:
            body = self.get(path, {**params, counter: page}, rows=rows)
            count = as_int(body.get("page_count"))
            # No page is smaller than 25 rows unless it is the last.
            return body[rows], len(body[rows]) >= 25 if count is None else page < count

        return pages("Smoobu", fetch)

    def send(self, booking_id: str, text: str) -> SendOutcome:
        path = f"/api/reservations/{booking_id}/messages/send-message-to-guest"
        body = json.dumps({"messageBody": text}, separators=(",", ":")).encode()
        headers = self._signed("POST", path, "", body)
        return self.link.post(path, headers, body, accepted=_accepted, mend=self._mend)

    def _signed(self, method: str, path: str, query: str, body: bytes) -> dict[str, str]:
        at, nonce = self._now().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), str(uuid.uuid4())
        signed = signature(
            self._key,
            self._secret,
            method=method,
            path=path,
            query=query,
            body=body,
            at=at,
            nonce=nonce,
        )
        return {"X-API-Key": self._key, "X-Timestamp": at, "X-Nonce": nonce, "X-Signature": signed}

    def _server_time(self, answer: Answer) -> datetime:
        try:
            time = parsedate_to_datetime(answer.headers.get("Date", ""))
        except (ValueError, OverflowError):
            return self._now()
        return time.replace(tzinfo=time.tzinfo or UTC)

    def _limits(self, answer: Answer) -> tuple[float | None, float | None, None]:
        # This header is not a delay: it is the end of the window, on Smoobu's clock.
        ends = as_float(answer.headers.get("X-RateLimit-Retry-After"))
        seconds = None if ends is None else ends - self._server_time(answer).timestamp()
        return as_float(answer.headers.get("X-RateLimit-Remaining")), seconds, None

    def _mend(self, answer: Answer) -> str:
        if answer.status == 401:
            skew = abs(self._server_time(answer) - self._now())
            if skew > _MAX_SKEW:
                minutes = round(skew.total_seconds() / 60)
                return f"this computer's clock is {minutes} minutes off; set it"
            return "check the key and its secret under Settings > Advanced > API Keys"
        if answer.status in {402, 403}:
            return "check the key's permissions, and that the plan includes the API"
        if "recipient" in as_map(as_map(answer.json()).get("validation_messages")):
            return (
                "it has no way to reach this guest: reconnect the portal, or add an e-mail address"
            )
        return "look at the booking in Smoobu"


def _is_error(body: dict[str, Any]) -> bool:
    status = as_int(body.get("status"))
    if status is None:
        return "validation_messages" in body or "error" in body or "detail" in body
    return status >= 300


def _accepted(body: object) -> SendOutcome | None:
    return SendOutcome("accepted") if isinstance(body, dict) and not _is_error(body) else None
