"""Addresses that a host types, and repeatable requests to them."""

import ipaddress
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Final, TypeVar

import httpx2

from stayguard import StayguardError

from ._http import Answer, with_retries
from .ports import AdapterError

# A longer wait would hold up every other thread of a sync.
MAX_WAIT: Final = 60

_Result = TypeVar("_Result")


class Passing(AdapterError):
    """A failure that may be over after `wait` seconds."""

    wait: float = 0

    def after(self, answer: Answer) -> "Passing":
        self.wait = _asked_wait(answer.headers)
        return self


def patiently(call: Callable[[], _Result], sleep: Callable[[float], None] = time.sleep) -> _Result:
    """Repeat `call` while it raises `Passing`, and wait as long as the server asked."""
    asked = 0.0

    def is_passing(error: BaseException) -> bool:
        nonlocal asked
        if not isinstance(error, Passing):
            return False
        asked = error.wait
        return asked <= MAX_WAIT

    return with_retries(call, is_passing, sleep=lambda backoff: sleep(max(backoff, asked)))


def _asked_wait(headers: httpx2.Headers) -> float:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        try:
            return max(0, float(headers[name]) * unit)
        except (KeyError, ValueError):
            continue
    try:
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    except (KeyError, ValueError, TypeError, OverflowError):
        return 0


def as_address(value: object, name: str, *, needs_tls: bool) -> httpx2.URL:
    """Read a web address. `needs_tls` refuses plain HTTP, except on this computer."""
    try:
        url = httpx2.URL(value.strip()) if isinstance(value, str) else None
        is_web = url is not None and url.scheme in {"http", "https"} and bool(url.host)
        if url is not None:
            url.host.encode("idna")  # The resolver raises on an empty or overlong label.
    except (httpx2.InvalidURL, ValueError):
        url, is_web = None, False
    if url is None or not is_web or not 0 <= (url.port or 0) <= 65535:
        raise StayguardError("invalid_input", f"{name} must be a web address such as https://…")
    if needs_tls and url.scheme == "http" and not is_loopback(url):
        raise StayguardError(
            "invalid_input", f"{name} would carry a secret unencrypted; start it with https://"
        )
    return url


def is_loopback(url: httpx2.URL) -> bool:
    try:
        return ipaddress.ip_address(url.host).is_loopback
    except ValueError:
        return url.host == "localhost"


def client_for(url: httpx2.URL, seconds: float) -> httpx2.Client:
    timeout = httpx2.Timeout(seconds, connect=min(seconds, 10))
    # What is meant for this computer must not travel through a proxy.
    return httpx2.Client(timeout=timeout, trust_env=not is_loopback(url))
