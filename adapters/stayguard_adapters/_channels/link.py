"""The connection to one vendor: reads that retry, and a write that never does."""

import ipaddress
import re
from collections.abc import Callable, Mapping
from typing import Any, Final, TypeVar
from urllib.parse import urlsplit

import httpx2

from stayguard import StayguardError

from .._http import Answer, NoAnswer, exchange, with_retries
from ..ports import AdapterError, SendOutcome
from .allowance import Allowance

_Result = TypeVar("_Result")
# The statuses with which a server turns a request down before it acts.
_TURNED_DOWN: Final = frozenset({400, 401, 402, 403, 404, 405, 413, 415, 422, 429})
_PAUSE_AFTER_BARE_429: Final = 5


class Passing(AdapterError):
    """A failure that another try may not meet."""


def checked_key(value: object, name: str) -> str:
    """Take a key as it was pasted. It goes into a header, and never into a message."""
    key = value.strip().lstrip("\ufeff") if isinstance(value, str) else ""
    if not re.fullmatch(r"[!-~]+", key):
        raise AdapterError(
            "unauthorized", f"the {name} is empty, or has a space or odd character; copy it again"
        )
    return key


def is_loopback(base_url: str) -> bool:
    """Also refuse an address at which a key could be overheard."""
    try:
        parts = urlsplit(base_url)
        host = httpx2.URL(base_url).host
        is_plain = re.fullmatch(r"[^\s@?#\\]+", base_url) and host and parts.port != 0
    except (ValueError, TypeError, AttributeError, httpx2.InvalidURL):
        is_plain = False
    if is_plain:
        try:
            local = ipaddress.ip_address(host).is_loopback
        except ValueError:
            local = host == "localhost"
        if parts.scheme == "https" or (parts.scheme == "http" and local):
            return local
    raise StayguardError(
        "invalid_input",
        "base_url must start with https:// (or http:// on this computer), "
        "and hold no user name or query",
    )


class Link:
    def __init__(
        self,
        vendor: str,
        base_url: str,
        *,
        timeout: float,
        sleep: Callable[[float], None],
        allowance: Allowance,
        read_limits: Callable[[Answer], tuple[float | None, float | None, float | None]],
    ) -> None:
        """`read_limits` gives the credits left, the seconds until more come, and the last cost."""
        local = is_loopback(base_url)
        self._vendor, self._base = vendor, base_url.rstrip("/")
        self._timeout, self._sleep = timeout, sleep
        self._allowance, self._read_limits = allowance, read_limits
        options: dict[str, Any] = {
            "timeout": timeout,
            "trust_env": not local,
            "verify": httpx2.create_ssl_context(),
            "headers": {"Accept": "application/json", "User-Agent": "stayguard"},
        }
        self._reader = httpx2.Client(**options)
        # A kept connection may have died unseen, which would leave a send's outcome in doubt.
        self._writer = httpx2.Client(limits=httpx2.Limits(max_keepalive_connections=0), **options)

    def close(self) -> None:
        self._reader.close()
        self._writer.close()

    def retrying(self, read: Callable[[], _Result]) -> _Result:
        return with_retries(read, lambda error: isinstance(error, Passing), sleep=self._sleep)

    def get(self, target: str, headers: Callable[[], Mapping[str, str]], keep: float = 0) -> Answer:
        """Try once. `headers` runs after any wait, since a signature ages."""
        self._allowance.spend(keep=keep)
        try:
            answer = self._exchange(self._reader, "GET", target, headers(), None)
        except NoAnswer as error:
            raise Passing(
                "unavailable", f"{self._vendor} did not answer ({error}); try again later"
            ) from None
        if answer.status == 429:
            raise Passing("rate_limited", self._allowance.spent().message)
        if answer.status >= 500 or answer.status == 408:
            raise Passing(
                "unavailable", f"{self._vendor} failed (HTTP {answer.status}); try again later"
            )
        return answer

    def body(self, answer: Answer) -> dict[str, Any]:
        """Give the JSON object of a good answer."""
        vendor, status = self._vendor, answer.status
        if status == 404:
            raise AdapterError("not_found", f"{vendor} has no such record; check the id")
        if status != 200:
            mend = "check base_url" if 300 <= status < 400 else "update stayguard if this lasts"
            raise AdapterError("bad_answer", f"{vendor} answered HTTP {status}; {mend}")
        body = answer.json()
        if not isinstance(body, dict):
            raise self.unreadable()
        return body

    def unreadable(self) -> Passing:
        return Passing("bad_answer", f"{self._vendor}'s answer cannot be read; try again later")

    def post(
        self,
        target: str,
        headers: Mapping[str, str],
        body: bytes,
        *,
        accepted: Callable[[Any], SendOutcome | None],
        mend: Callable[[Answer], str],
    ) -> SendOutcome:
        """Make at most one request. `accepted` reads the JSON of a 2xx; `mend` explains a 4xx."""
        vendor, headers = self._vendor, {**headers, "Content-Type": "application/json"}
        try:
            self._allowance.spend(may_wait=False)
            answer = self._exchange(self._writer, "POST", target, headers, body)
        except AdapterError as error:
            return SendOutcome("refused", detail=error.message)
        except NoAnswer as error:
            event: Any = "maybe_sent" if error.left else "refused"
            return SendOutcome(event, detail=f"{vendor} did not answer ({error})")
        except Exception as error:  # noqa: BLE001 - The caller must learn that it may have left.
            return SendOutcome("maybe_sent", detail=f"the call broke ({type(error).__name__})")
        if answer.status == 429:
            return SendOutcome("refused", detail=self._allowance.spent().message)
        if answer.status in _TURNED_DOWN:
            detail = f"{vendor} refused the message (HTTP {answer.status}); {mend(answer)}"
            return SendOutcome("refused", detail=detail)
        outcome = accepted(answer.json()) if 200 <= answer.status < 300 else None
        return outcome or SendOutcome(
            "maybe_sent", detail=f"{vendor} answered HTTP {answer.status} without accepting it"
        )

    def _exchange(
        self,
        client: httpx2.Client,
        method: str,
        target: str,
        headers: Mapping[str, str],
        body: bytes | None,
    ) -> Answer:
        if client.is_closed:
            raise AdapterError("unavailable", f"the {self._vendor} channel is closed; open another")
        request = client.build_request(method, self._base + target, headers=headers, content=body)
        answer = exchange(client, request, seconds=max(3 * self._timeout, 1))
        remaining, seconds, cost = self._read_limits(answer)
        if answer.status == 429:
            self._allowance.note(0, _PAUSE_AFTER_BARE_429 if seconds is None else seconds)
        elif remaining is not None and seconds is not None:
            self._allowance.note(remaining, seconds, cost)
        return answer
