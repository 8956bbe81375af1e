"""Fetching a feed whose address is its only key."""

import re
from collections.abc import Callable
from typing import Final

import httpx2

from .._http import Answer, NoAnswer, exchange
from .._web import Passing, as_address, client_for, is_loopback, patiently
from ..ports import AdapterError

# Some ten thousand events; a listing has a few hundred.
MAX_BYTES: Final = 4_000_000
_MAX_REDIRECTS: Final = 5
_VRBO_SITES: Final = {"vrbo", "homeaway", "abritel", "fewo-direkt", "stayz", "bookabach"}
_EXPORT_AGAIN: Final = "copy the export address from the channel's calendar settings again"


def feed_address(value: object) -> httpx2.URL:
    if isinstance(value, str):
        value = re.sub("^webcals?://", "https://", value.strip(" \t\r\n<>"), flags=re.IGNORECASE)
        value = value.replace("&amp;", "&")
    url = _encrypted(as_address(value, "a calendar feed's address", needs_tls=False))
    if _VRBO_SITES.intersection(url.host.split(".")) and b"nontentative" not in url.query.lower():
        # Otherwise requests that nobody has accepted come along as stays.
        url = url.copy_with(query=b"&".join(filter(None, [url.query, b"nonTentative"])))
    return url


def redirect_target(url: httpx2.URL, location: str) -> httpx2.URL:
    try:
        target = _encrypted(as_address(str(url.join(location)), "it", needs_tls=False))
    except (httpx2.InvalidURL, ValueError):
        target = None
    if target is None or is_loopback(target) != is_loopback(url):
        raise AdapterError("bad_answer", f"redirects to an unfit address; {_EXPORT_AGAIN}")
    return target


def _encrypted(url: httpx2.URL) -> httpx2.URL:
    return url if is_loopback(url) else url.copy_with(scheme="https")


def download(url: httpx2.URL, seconds: float, sleep: Callable[[float], None]) -> bytes:
    return patiently(lambda: _follow(url, seconds), sleep)


def _follow(url: httpx2.URL, seconds: float) -> bytes:
    with client_for(url, seconds) as client:
        for _ in range(_MAX_REDIRECTS + 1):
            request = client.build_request("GET", url, headers={"cache-control": "no-cache"})
            try:
                answer = exchange(client, request, max_bytes=MAX_BYTES, seconds=seconds)
            except NoAnswer as cause:
                raise Passing("unavailable", f"did not arrive: {cause}; try again later") from None
            if answer.status not in {301, 302, 303, 307, 308}:
                return _body(answer)
            url = redirect_target(url, answer.headers.get("location", ""))
    raise AdapterError("bad_answer", f"redirects without end; {_EXPORT_AGAIN}")


def _body(answer: Answer) -> bytes:
    status = answer.status
    if status == 200:
        return answer.body
    if status >= 500 or status in {408, 429}:
        code = "rate_limited" if status == 429 else "unavailable"
        raise Passing(code, f"is not available (HTTP {status}); try again later").after(answer)
    codes = {401: "unauthorized", 403: "unauthorized", 404: "not_found", 410: "not_found"}
    raise AdapterError(
        codes.get(status, "bad_answer"), f"was refused (HTTP {status}); {_EXPORT_AGAIN}"
    )
