"""One bounded HTTP exchange, and retries for reads."""

import json
import logging
import time
from collections.abc import Callable
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, Final, TypeVar

import httpx2
import tenacity
from attrs import field, frozen

MAX_BYTES: Final = 16 * 1024 * 1024

_Result = TypeVar("_Result")
# The client logs each address, and an address may be a secret or name a booking.
_is_ours: ContextVar[bool] = ContextVar("is_ours", default=False)
for _name in ("httpx2", "httpcore2.connection", "httpcore2.http11", "httpcore2.proxy"):
    logging.getLogger(_name).addFilter(lambda _: not _is_ours.get())


class NoAnswer(Exception):
    """`left` is false only when the request cannot have reached the server."""

    def __init__(self, cause: str, *, left: bool) -> None:
        super().__init__(cause)
        self.left = left


@frozen
class Answer:
    status: int
    headers: httpx2.Headers = field(repr=False)
    body: bytes = field(repr=False)

    def json(self) -> Any:
        """Give the body with exact decimals, or None if it is not JSON."""
        try:
            return json.loads(self.body, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError):
            return None


def exchange(
    client: httpx2.Client,
    request: httpx2.Request,
    *,
    max_bytes: int = MAX_BYTES,
    seconds: float = 60,
) -> Answer:
    """Send `request` once and follow no redirect. `seconds` also ends a body that trickles."""
    deadline = time.monotonic() + seconds
    token = _is_ours.set(True)
    try:
        response = client.send(request, stream=True, follow_redirects=False)
        try:
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > max_bytes:
                    raise NoAnswer(f"the answer is over {max_bytes:,} bytes", left=True)
                if time.monotonic() > deadline:
                    raise NoAnswer("the answer took too long", left=True)
        finally:
            response.close()
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout):
        raise NoAnswer("no connection could be made", left=False) from None
    except httpx2.TimeoutException:
        raise NoAnswer("the answer took too long", left=True) from None
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise NoAnswer("the connection broke", left=True) from None
    finally:
        _is_ours.reset(token)
    return Answer(response.status_code, response.headers, bytes(body))


def with_retries(
    read: Callable[[], _Result],
    is_passing: Callable[[BaseException], bool],
    *,
    sleep: Callable[[float], None] = time.sleep,
    attempts: int = 4,
) -> _Result:
    """Repeat a read, with backoff, while it fails in a way that may pass. Never use it to write."""
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(is_passing),
        stop=tenacity.stop_after_attempt(attempts),
        wait=tenacity.wait_exponential(multiplier=0.5) + tenacity.wait_random(0, 0.25),
        sleep=sleep,
        reraise=True,
    )
    return retrying(read)
