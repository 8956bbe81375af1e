"""Where a shipped path finds each operation, and each field of its answer."""

import re
from collections.abc import Callable, Mapping
from typing import Final
from urllib.parse import quote

import httpx2
from attrs import frozen

from stayguard import StayguardError

from .._web import as_address
from ..ports import AdapterError
from ._records import FIELDS
from ._roles import Operation
from ._table import Table

# For each operation, the arguments that its address must use and those that it may use.
_ARGUMENTS: Final[Mapping[Operation, tuple[tuple[str, ...], tuple[str, ...]]]] = {
    "listings": ((), ()),
    "reservations": ((), ("start", "end", "listing_id", "changed_since")),
    "reservation": (("reservation_id",), ()),
    "inbox": ((), ("since",)),
    "thread": (("thread_id",), ()),
    "calendar": (("listing_id",), ("start", "end")),
    "send": ((), ("thread_id",)),
}
_GAP: Final = re.compile(r"\{([^{}]*)\}")


@frozen
class Route:
    path: str
    fields: Mapping[str, str]

    def url(self, base: httpx2.URL, arguments: Mapping[str, str]) -> httpx2.URL:
        """Fill in the address. A query entry whose argument was not given is left out."""
        if any(value in {"", ".", ".."} or len(value) > 1000 for value in arguments.values()):
            raise AdapterError("not_found", "that is not an id; check it")

        def filled(text: str) -> str:
            return _GAP.sub(lambda gap: quote(arguments[gap[1]], safe="", errors="replace"), text)

        path, _, query = self.path.partition("?")
        entries = [each for each in query.split("&") if set(_GAP.findall(each)) <= set(arguments)]
        query = "&".join(map(filled, entries))
        return httpx2.URL(str(base).rstrip("/") + filled(path) + (query and f"?{query}"))

    def row(self, find: Callable[[str], object], arguments: Mapping[str, str]) -> dict[str, object]:
        """A source that starts with "=" is the value itself."""
        return {
            name: _GAP.sub(lambda gap: arguments.get(gap[1], ""), source[1:])
            if source.startswith("=")
            else find(source)
            for name, source in self.fields.items()
        }


def base_address(role: Table) -> httpx2.URL:
    text = role.text("base_url")
    try:
        url = as_address(text, "base_url", needs_tls=True)
    except StayguardError as error:
        raise role.fault("", error.message) from None
    if url.query or url.fragment or url.userinfo:
        raise role.fault("base_url", "must have no ?, # or password; put a query in each path")
    return url


def read_route(table: Table, operation: Operation) -> Route:
    path, (needed, optional) = read_path(table), _ARGUMENTS[operation]
    gaps = set(_GAP.findall(path))
    if not gaps <= {*needed, *optional}:
        known = ", ".join(f"{{{name}}}" for name in (*needed, *optional))
        raise table.fault("path", f"has an unknown gap; it may use {known or 'none'}")
    if missing := set(needed) - gaps:
        raise table.fault("path", f"must hold {{{missing.pop()}}}")
    in_front = set(_GAP.findall(path.partition("?")[0]))
    if operation == "reservations" and in_front & {"listing_id", "changed_since"}:
        raise table.fault("path", "may use {listing_id} and {changed_since} only after its ?")
    fields = table.table("fields")
    fields.allow(*FIELDS[operation])
    return Route(path, {name: fields.text(name) for name in fields.entries})


def read_path(table: Table) -> str:
    path = table.text("path")
    if not path.startswith("/") or not path.isprintable():
        raise table.fault("path", "must start with /, as it follows base_url")
    return path
