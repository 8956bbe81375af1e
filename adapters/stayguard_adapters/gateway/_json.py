"""The shipped endpoint: JSON over HTTP, at addresses from the gateway file."""

import json
import os
import re
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import Any, Final

import httpx2
from attrs import evolve

from .._channels.text import plain
from .._http import Answer, NoAnswer, exchange
from .._web import Passing, client_for
from ..ports import AdapterError, SendOutcome
from ._records import FIELDS
from ._roles import Operation
from ._routes import Route, base_address, read_route
from ._table import Table

_MAX_PAGES: Final = 1000
# Statuses with which a server turns a request away before acting on it.
_TURNED_AWAY: Final = frozenset({400, 401, 403, 404, 405, 413, 415, 422, 429})
_HEADER_NAME: Final = re.compile("[A-Za-z0-9_-]+")
_VARIABLE: Final = re.compile("[A-Z_][A-Z0-9_]*")


class JsonEndpoint:
    def __init__(self, role: Table) -> None:
        role.allow("use", "base_url", "key_variable", "header", "scheme", "timeout", *FIELDS)
        self._base, self._timeout = base_address(role), role.seconds("timeout", 20)
        self._variable = role.optional("key_variable", None)
        if self._variable is not None and not _VARIABLE.fullmatch(self._variable):
            raise role.fault("key_variable", "must name a variable, as GATEWAY_KEY, not hold a key")
        self._header = role.optional("header", "Authorization")
        is_standard = self._header.lower() == "authorization"
        self._scheme = role.optional("scheme", "Bearer" if is_standard else "")
        for key, value in (("header", self._header), ("scheme", self._scheme or "none")):
            if not _HEADER_NAME.fullmatch(value):
                raise role.fault(key, "must be one word, with no colon")
        self._routes: dict[Operation, Route] = {}
        self._items: dict[Operation, str] = {}
        self._next: dict[Operation, str] = {}
        for operation in FIELDS:
            if operation in role:
                self._add(operation, role.table(operation))
        self._client = client_for(self._base, self._timeout)

    def _add(self, operation: Operation, table: Table) -> None:
        table.allow("path", "fields", *(() if operation == "send" else ("items", "next")))
        route = read_route(table, operation)
        own_names = {name: name for name in FIELDS[operation]}
        self._routes[operation] = evolve(route, fields=own_names | dict(route.fields))
        usual = {"thread": "messages", "reservation": ""}.get(operation, "items")
        self._items[operation] = table.optional("items", usual)
        self._next[operation] = table.optional("next", "next")

    def operations(self) -> Collection[Operation]:
        return self._routes.keys()

    def close(self) -> None:
        self._client.close()

    def read(self, operation: Operation, arguments: Mapping[str, str]) -> object:
        route, rows, first = self._routes[operation], [], None
        for page in self._pages(operation, route.url(self._base, arguments)):
            first = page if first is None else first
            items = page if isinstance(page, list) else _find(page, self._items[operation])
            if operation == "reservation":
                return route.row(partial(_find, items), arguments)
            if not isinstance(items, list):
                raise AdapterError("bad_answer", "the answer has no list of rows; check items")
            rows += [route.row(partial(_find, item), arguments) for item in items]
        if operation != "thread":
            return rows
        # Were the field misnamed, every message would pass for a photo.
        if len(rows) > 1 and all(row["text"] is None for row in rows):
            raise AdapterError("bad_answer", "no message has a text; check its entry under fields")
        for row in rows:
            if isinstance(text := row["text"], str):
                row["text"] = plain(text)
        return route.row(partial(_find, first), arguments) | {"messages": rows}

    def send(self, thread_id: str, text: str) -> SendOutcome:
        route = self._routes["send"]
        body = {route.fields["text"]: text}
        if "{thread_id}" not in route.path:
            body[route.fields["thread_id"]] = thread_id
        try:
            url = route.url(self._base, {"thread_id": thread_id})
            headers = self._headers() | {"content-type": "application/json"}
            # On a kept connection that the server had closed, nobody could tell what happened.
            with client_for(url, self._timeout) as client:
                request = client.build_request(
                    "POST", url, headers=headers, content=json.dumps(body)
                )
                answer = exchange(client, request, seconds=self._timeout)
        except AdapterError as error:
            return SendOutcome("refused", detail=error.message)
        except NoAnswer as cause:
            return SendOutcome("maybe_sent" if cause.left else "refused", detail=str(cause))
        if answer.status in _TURNED_AWAY:
            return SendOutcome("refused", detail=f"the endpoint answered HTTP {answer.status}")
        said = answer.json()
        if not 200 <= answer.status < 300 or _is_error(said) or (answer.body and said is None):
            return SendOutcome("maybe_sent", detail=f"an unclear answer (HTTP {answer.status})")
        id = _find(said, route.fields["message_id"])
        return SendOutcome("accepted", str(id) if type(id) in {str, int} else None)

    def _pages(self, operation: Operation, url: httpx2.URL) -> Iterator[Any]:
        seen: set[httpx2.URL] = set()
        while url not in seen and len(seen) < _MAX_PAGES:
            seen.add(url)
            page, link = self._get(url)
            yield page
            name = self._next[operation]
            following = (_find(page, name) if name else None) or link
            if not following:
                return
            url = _next_page(url, following)
        raise AdapterError("bad_answer", "its pages never end; check next")

    def _get(self, url: httpx2.URL) -> tuple[Any, str | None]:
        request = self._client.build_request("GET", url, headers=self._headers())
        try:
            answer = exchange(self._client, request, seconds=self._timeout)
        except NoAnswer as cause:
            raise Passing("unavailable", f"{cause}; check base_url, or try later") from None
        if answer.status != 200:
            raise self._failure(answer)
        if (page := answer.json()) is None or _is_error(page):
            raise Passing("bad_answer", "it answered with an error or without JSON; try later")
        links = httpx2.Response(200, headers={"link": answer.headers.get("link", "")}).links
        return page, links.get("next", {}).get("url")

    def _headers(self) -> dict[str, str]:
        headers = {"accept": "application/json", "cache-control": "no-cache"}
        if self._variable is None:
            return headers
        key = os.environ.get(self._variable, "").strip()
        if not re.fullmatch("[ -~]+", key):
            raise AdapterError("unauthorized", f"set {self._variable} to the endpoint's key")
        return headers | {self._header: f"{self._scheme} {key}".strip()}

    def _failure(self, answer: Answer) -> AdapterError:
        status = answer.status
        if status in {401, 403}:
            name = self._variable or "key_variable"
            return AdapterError("unauthorized", f"it refused the key; check {name}")
        if status in {404, 410}:
            return AdapterError("not_found", "it has no such entry; check the id and the path")
        if status >= 500 or status in {408, 429}:
            code = "rate_limited" if status == 429 else "unavailable"
            return Passing(code, f"it answered HTTP {status}; try later").after(answer)
        return AdapterError("bad_answer", f"it answered HTTP {status}; check base_url and the path")


def _next_page(url: httpx2.URL, following: object) -> httpx2.URL:
    """The key goes along, so only an address on the same server will do."""
    if isinstance(following, str) and following.startswith(("/", "?", "http")):
        try:
            target = url.join(following)
        except (httpx2.InvalidURL, ValueError):
            pass
        else:
            if (target.scheme, target.netloc) == (url.scheme, url.netloc):
                return target
    raise AdapterError("bad_answer", "its next page is not an address at base_url; check next")


def _find(value: Any, source: str) -> Any:
    for name in filter(None, source.split(".")):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _is_error(body: object) -> bool:
    if not isinstance(body, dict):
        return False
    has_failed = any(body.get(name) is False for name in ("ok", "success", "sent"))
    return has_failed or bool(body.get("error") or body.get("errors"))
