"""Requests to Beds24, with its token and within its credits."""

import json
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any, Final
from urllib.parse import urlencode

from stayguard import StayguardError

from .._channels.allowance import Allowance
from .._channels.link import Link, Passing, checked_key
from .._channels.rows import pages
from .._channels.values import as_flag, as_float, as_id, as_int, as_map
from .._http import Answer
from ..ports import AdapterError, SendOutcome
from ._tokens import NEW_CODE, Keeper, TokenStore

_DETAILS: Final = "/authentication/details"
_NEEDS: Final = {
    "/properties": "read:properties",
    "/bookings": "read:bookings",
    "/bookings/messages": "read:bookings and read:bookings-personal",
    "/inventory/rooms/calendar": "read:inventory",
}
# Real answers have the first name of each pair, and the OpenAPI document the second.
_LIMIT_HEADERS: Final = (
    ("X-Five-Min-Limit-Remaining", "X-FiveMinCreditLimit-Remaining"),
    ("X-Five-Min-Limit-Resets-In", "X-FiveMinCreditLimit-ResetsIn"),
    ("X-Request-Cost", "X-RequestCost"),
)


class Api:
    def __init__(
        self,
        refresh_token: str | None,
        long_life_token: str | None,
        store: TokenStore | None,
        base_url: str,
        *,
        timeout: float,
        max_wait: float,
        now: Callable[[], datetime],
        sleep: Callable[[float], None],
    ) -> None:
        if refresh_token is not None and long_life_token is not None:
            message = "give a refresh token or a long-life token, not both; only the first can send"
            raise StayguardError("invalid_input", message)
        if refresh_token is not None:
            refresh_token = checked_key(refresh_token, "Beds24 refresh token")
        if long_life_token is not None:
            long_life_token = checked_key(long_life_token, "Beds24 long-life token")
        self._long_life_token = long_life_token
        self.is_read_only = long_life_token is not None
        self.allowance = Allowance("Beds24", window=300, max_wait=max_wait, now=now, sleep=sleep)
        self.link = Link(
            "Beds24",
            base_url,
            timeout=timeout,
            sleep=sleep,
            allowance=self.allowance,
            read_limits=_limits,
        )
        self.keeper = Keeper(self.link, refresh_token, store, now)
        # For each path, a new token that it refused: a missing scope, which no renewal mends.
        self._denied: dict[str, str] = {}

    def token(self) -> str:
        return self._long_life_token or self.keeper.token()

    def scopes(self) -> set[str]:
        """Give what the token may do, with `all:` spelt out."""
        listed = as_map(self._get(_DETAILS, {}, 0).get("token")).get("scopes")
        scopes = set(map(str, listed)) if isinstance(listed, list) else set()
        areas = [scope.removeprefix("all:") for scope in scopes if scope.startswith("all:")]
        return scopes | {f"{verb}:{area}" for verb in ("read", "write") for area in areas}

    def pages(self, path: str, params: Mapping[str, object], *, keep: float) -> Iterator[list[Any]]:
        def fetch(page: int) -> tuple[list[Any], bool]:
            body = self._get(path, {**params, "page": page} if page > 1 else params, keep)
            return body["data"], as_flag(as_map(body.get("pages")).get("nextPageExists"))

        return pages("Beds24", fetch)

    def send(self, booking_id: str, text: str) -> SendOutcome:
        token = self.token()

        def mend(answer: Answer) -> str:
            if answer.status not in {401, 403}:
                return "look at the booking in Beds24"
            self.keeper.forget(token)
            return f"if this lasts, {NEW_CODE}, with write:bookings-personal and write:bookings"

        body = json.dumps([{"bookingId": int(booking_id), "message": text}]).encode()
        headers = {"token": token}
        return self.link.post("/bookings/messages", headers, body, accepted=_accepted, mend=mend)

    def _get(self, path: str, params: Mapping[str, object], keep: float) -> dict[str, Any]:
        target = f"{path}?{urlencode(params, doseq=True)}" if params else path
        token = self.token()
        body = self._read(path, target, token, keep)
        if body is None and not self.is_read_only and self._denied.get(path) != token:
            self.keeper.forget(token)
            token = self.token()
            if (body := self._read(path, target, token, keep)) is None:
                self._denied[path] = token
        if body is None:
            scope = f"that it has {_NEEDS[path]}, " if path in _NEEDS else ""
            raise AdapterError(
                "unauthorized",
                f"Beds24 refused the token; check {scope}that it is still listed under "
                "Settings > Marketplace > API, and any list of allowed IP addresses",
            )
        return body

    def _read(self, path: str, target: str, token: str, keep: float) -> dict[str, Any] | None:
        """Give None if the token is refused."""

        def read() -> dict[str, Any] | None:
            answer = self.link.get(target, lambda: {"token": token}, keep)
            if answer.status in {401, 403}:
                return None
            body = self.link.body(answer)
            if body.get("validToken") is False or as_int(body.get("code")) in {401, 403}:
                return None
            if body.get("success") is False:
                raise Passing("unavailable", "Beds24 reported an error; try again later")
            if not (body.get("validToken") if path == _DETAILS else type(body.get("data")) is list):
                raise self.link.unreadable()
            return body

        return self.link.retrying(read)


def _limits(answer: Answer) -> tuple[float | None, float | None, float | None]:
    remaining, seconds, cost = (
        as_float(answer.headers.get(real) or answer.headers.get(documented))
        for real, documented in _LIMIT_HEADERS
    )
    return remaining, seconds, cost


def _accepted(body: object) -> SendOutcome | None:
    """Even `success: false` does not prove that nothing was written."""
    result = as_map(body[0]) if isinstance(body, list) and len(body) == 1 else {}
    if result.get("success") is not True or result.get("errors"):
        return None
    return SendOutcome("accepted", as_id(as_map(result.get("new")).get("id") or result.get("id")))
