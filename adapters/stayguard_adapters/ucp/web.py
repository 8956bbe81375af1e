"""HTTP to an address that a stranger chose: bounded, and never into a private network."""

import ipaddress
import socket
import ssl
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final, Self

import httpx2
from attrs import field, frozen

from .._http import Answer, NoAnswer, exchange
from .errors import Fault, Unsafe

MAX_BYTES: Final = 2 * 1024 * 1024
MAX_REDIRECTS: Final = 3
_MAX_ADDRESSES: Final = 4
_PORTS: Final = {"http": 80, "https": 443}
_REDIRECTS: Final = frozenset({301, 302, 303, 307, 308})
_NAT64: Final = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_UNICAST: Final = ipaddress.ip_network("2000::/3")
# Older Pythons call these global.
_NOT_PUBLIC: Final = tuple(map(ipaddress.ip_network, ("192.0.0.0/24", "2002::/16", "2001::/23")))


def _unwrapped(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return parsed
    if parsed in _NAT64:
        return ipaddress.IPv4Address(int(parsed) & 0xFFFFFFFF)
    return parsed.ipv4_mapped or parsed


def is_public(address: str) -> bool:
    parsed = _unwrapped(address)
    if parsed.version == 6 and parsed not in _GLOBAL_UNICAST:
        return False
    is_special = parsed.is_multicast or any(parsed in network for network in _NOT_PUBLIC)
    return parsed.is_global and not is_special


def may_connect(address: str, scheme: str, *, is_allowed_host: bool) -> bool:
    """Plain HTTP would show a token to the network, so it stays on this computer."""
    if not is_allowed_host:
        return scheme == "https" and is_public(address)
    parsed = _unwrapped(address)
    return parsed.is_loopback or (scheme == "https" and not parsed.is_link_local)


def parse(address: str) -> httpx2.URL:
    try:
        url = httpx2.URL(address)
        is_plain = bool(url.host) and not url.userinfo and 0 < (url.port or 443) < 65536
    except (httpx2.InvalidURL, ValueError):
        raise Unsafe from None
    if not is_plain or url.scheme not in _PORTS:
        raise Unsafe
    return url


def origin_of(address: str) -> str:
    url = parse(address)
    place = url.netloc.decode("ascii").lower().removesuffix(f":{_PORTS[url.scheme]}")
    return f"{url.scheme}://{place}"


def _resolve(host: str, port: int) -> Sequence[str]:
    return [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


class _Deadline:
    """Cuts the connection when time is up. A read timeout misses headers that trickle."""

    def __init__(self, seconds: float) -> None:
        self._timer = threading.Timer(seconds, self._cut)
        self._timer.daemon = True
        self._socket: socket.socket | None = None
        self.has_passed = False

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        if self._socket:
            self._socket.close()

    def trace(self, event: str, details: Mapping[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            self._socket = details["return_value"].get_extra_info("socket").dup()
            if self.has_passed:
                self._cut()

    def _cut(self) -> None:
        self.has_passed = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)


def _tls() -> ssl.SSLContext:
    context = httpx2.create_ssl_context()
    context.minimum_version = ssl.TLSVersion.TLSv1_3  # UCP's floor.
    return context


@frozen(kw_only=True)
class Web:
    """`local` is the one origin that may be private. What it points to elsewhere may not."""

    local: str | None = None
    seconds: float = 30
    max_bytes: int = MAX_BYTES
    tls: ssl.SSLContext = field(factory=_tls, repr=False)
    resolve: Callable[[str, int], Sequence[str]] = field(default=_resolve, repr=False)

    def send(
        self,
        method: str,
        address: str,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Answer:
        """Send one request, and follow no redirect."""
        url = parse(address)
        *others, last = self._checked_addresses(url)
        for each in others:
            try:
                return self._send_to(each, method, url, headers or {}, body)
            except Fault as fault:
                if fault.left:
                    raise
        return self._send_to(last, method, url, headers or {}, body)

    def read(self, address: str, *, redirects: int = MAX_REDIRECTS) -> Answer:
        """Get a public document, checking every hop anew."""
        answer = self.send("GET", address)
        for _ in range(redirects):
            if answer.status not in _REDIRECTS or "location" not in answer.headers:
                break
            try:
                address = str(parse(address).join(answer.headers["location"]))
            except (httpx2.InvalidURL, ValueError):
                raise Unsafe from None
            answer = self.send("GET", address)
        return answer

    def check(self, address: str) -> None:
        """Raise as a request would, without connecting."""
        self._checked_addresses(parse(address))

    def _checked_addresses(self, url: httpx2.URL) -> list[str]:
        is_allowed = origin_of(str(url)) == self.local
        if url.scheme != "https" and not is_allowed:
            raise Unsafe
        port = url.port or _PORTS[url.scheme]
        try:
            addresses = list(dict.fromkeys(self.resolve(url.raw_host.decode("ascii"), port)))
        except (OSError, ValueError):
            addresses = []
        if not addresses:
            raise Fault("the merchant's name was not found", left=False)
        if not all(may_connect(each, url.scheme, is_allowed_host=is_allowed) for each in addresses):
            raise Unsafe
        return addresses[:_MAX_ADDRESSES]

    def _send_to(
        self, ip: str, method: str, url: httpx2.URL, headers: Mapping[str, str], body: bytes | None
    ) -> Answer:
        # A client for each request: no cookie, proxy or connection passes between merchants.
        with (
            httpx2.Client(verify=self.tls, trust_env=False) as client,
            _Deadline(self.seconds) as deadline,
        ):
            # By number, since a second look-up of the name might give another answer.
            request = httpx2.Request(
                method,
                url.copy_with(host=ip),
                headers={"Host": url.netloc.decode("ascii"), "User-Agent": "stayguard", **headers},
                content=body,
                extensions={
                    "sni_hostname": url.raw_host.decode("ascii"),
                    "timeout": httpx2.Timeout(self.seconds).as_dict(),
                    "trace": deadline.trace,
                },
            )
            try:
                answer = exchange(client, request, max_bytes=self.max_bytes, seconds=self.seconds)
            except NoAnswer as error:
                cause = "the answer took too long" if deadline.has_passed else str(error)
                raise Fault(cause, left=error.left) from None
        if deadline.has_passed:  # A body without a length looks whole when it is cut.
            raise Fault("the answer took too long")
        return answer
