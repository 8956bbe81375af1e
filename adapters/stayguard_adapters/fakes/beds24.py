"""A fake of Beds24's API v2, with its traps."""

import math
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, Final

from . import _beds24_rows as rows
from ._beds24_keys import SCOPES, Keys
from ._faults import ReadFault, on_the_wire
from ._server import FakeServer, Reply, Request
from ._window import Window
from .account import Account

_ERRORS: Final = {
    400: "Invalid request",
    401: "Token not valid",
    429: "Usage limit exceeded in last 5 minutes",
}
_AREAS: Final = {
    "/properties": ("properties",),
    "/bookings": ("bookings",),
    "/bookings/messages": ("bookings", "bookings-personal"),
    "/inventory/rooms/calendar": ("inventory",),
}
_LIVE: Final = ("confirmed", "new", "request", "inquiry", "black")
_PAGE: Final = 100


class FakeBeds24(FakeServer):
    """With `rotates`, each renewal voids the refresh token and gives a new one."""

    def __init__(
        self,
        account: Account,
        *,
        limit: float | None = 100,
        hang: float = 60,
        scopes: Collection[str] = SCOPES,
        rotates: bool = False,
    ) -> None:
        super().__init__(account, hang=hang)
        self.keys = Keys(account, scopes, rotates)
        self.window = Window(account, limit, 300)
        self.cost = 1.0
        # Parameters to pass over, as Beds24 does with any that it does not know.
        self.ignored: set[str] = set()

    @property
    def invite_code(self) -> str:
        return self.keys.invite_code

    @property
    def refresh_token(self) -> str:
        return self.keys.refresh_token

    @property
    def long_life_token(self) -> str:
        return self.keys.long_life_token

    def _error(self, status: int) -> Reply:
        text = _ERRORS.get(status, "Could not process request")
        return Reply(status, {"success": False, "type": "error", "code": status, "error": text})

    def _faulty(self, fault: ReadFault, request: Request) -> Reply:
        if fault == "error_in_200" and request.method == "POST":
            return _turned_down()
        reply = super()._faulty(fault, request)
        if fault == "rate_limited":
            reply.headers = _limits(0, 2)
        return reply

    def _answer(self, request: Request) -> Reply:
        refusal = None
        if not self.window.spend(self.cost):
            self.over_limit += 1
            refusal = self._error(429)
        if (request.method, request.path) == ("POST", "/bookings/messages"):
            reply = self._send(request, refusal)
        else:
            reply = refusal or self._read(request)
        seconds = self.window.ends - self.account.now().timestamp()
        cost = {} if reply.status == 400 else {"X-Request-Cost": f"{self.cost:g}"}
        reply.headers = _limits(self.window.remaining, seconds) | cost | reply.headers
        return reply

    def _send(self, request: Request, refusal: Reply | None) -> Reply:
        items = request.json()
        if not self.keys.allows(request.headers.get("token", ""), "write", "bookings-personal"):
            refusal = refusal or self._error(401)
        if not (isinstance(items, list) and items and all(type(i) is dict for i in items)):
            refusal, items = refusal or self._error(400), [items if type(items) is dict else {}]
        results = []
        for item in items:
            id, text = str(item.get("bookingId")), str(item.get("message", ""))
            stay = self.account.reservations.get(id)
            relayed = stay is not None and stay.channel in {"airbnb", "booking", "expedia", "vrbo"}
            call = self.account._take_send(id, text, admitted=relayed and not refusal)
            if fault := on_the_wire(call.fault):
                return self._faulty(fault, request)
            new = call.message and call.message.id
            if stay and not relayed and not refusal:
                new = self.account.host_writes(id, text)  # In the thread, yet it reaches nobody.
            result = {"success": True} | ({"new": {"id": int(new)}} if new else {})
            results.append(result if stay else _turned_down().body[0])
        return refusal or Reply(201, results)

    def _read(self, request: Request) -> Reply:
        if request.method != "GET":
            return self._error(405)
        with self.account.lock:
            if request.path.startswith("/authentication/"):
                return self._authenticate(request)
            if request.path not in _AREAS:
                return self._error(404)
            if not self.keys.allows(
                request.headers.get("token", ""), "read", *_AREAS[request.path]
            ):
                return self._error(401)
            if fault := self.account._take_read_fault(request.params.get("bookingId", ())):
                return self._faulty(fault, request)
            params = {k: each for k, each in request.params.items() if k not in self.ignored}
            request = Request("GET", request.path, request.query, request.headers, b"", params)
            route = {
                "/properties": self._properties,
                "/bookings": self._bookings,
                "/bookings/messages": self._messages,
            }.get(request.path, self._calendar)
            try:
                return route(request)
            except ValueError:
                return self._error(400)

    def _authenticate(self, request: Request) -> Reply:
        header = request.headers.get
        body = None
        match request.path.removeprefix("/authentication/"):
            case "setup":
                body = self.keys.redeem(header("code", ""))
            case "token":
                body = self.keys.renew(header("refreshToken", ""))
            case "details":
                if fault := self.account._take_read_fault():
                    return self._faulty(fault, request)
                scopes = self.keys.scopes_of(header("token", ""))
                body = {"validToken": scopes is not None, "token": {"scopes": scopes or []}}
        return Reply(200, body) if body else self._error(401)

    def _properties(self, request: Request) -> Reply:
        with_rooms = request.get("includeAllRooms") == "true"
        listings = list(self.account.listings.values())
        return self._page(request, "property", listings, lambda each: rows.house(each, with_rooms))

    def _bookings(self, request: Request) -> Reply:
        account = self.account
        statuses = frozenset(request.params.get("status", _LIVE))
        if not statuses <= {*_LIVE, "cancelled"}:
            raise ValueError("a list is repeated keys")
        # Of the bounds that may or may not be inclusive, none is.
        after = date.fromisoformat(request.get("departureFrom", str(account.now().date())))
        before = date.fromisoformat(request.get("arrivalTo", str(date.max)))
        changed = datetime.fromisoformat(request.get("modifiedFrom", "1970-01-01T00:00:00"))
        changed = changed.replace(tzinfo=UTC)
        ids, rooms = _ids(request, "id"), _ids(request, "roomId")
        every = account.reservations
        found = self._kept(
            "bookings",
            (statuses, after, before, changed, ids, rooms, account.reservation_changes),
            lambda: [
                each
                for each in ([every[i] for i in ids if i in every] if ids else every.values())
                if each.changed_at > changed
                and each.check_out > after
                and each.check_in < before
                and (each.status == "unknown" or rows.status(each) in statuses)
                and (not rooms or each.listing_id in rooms)
            ],
        )
        personal = self.keys.allows(request.headers.get("token", ""), "read", "bookings-personal")
        return self._page(request, "booking", found, lambda each: rows.booking(each, personal))

    def _messages(self, request: Request) -> Reply:
        account, ids = self.account, _ids(request, "bookingId")
        days = int(request.get("maxAge", "999" if "maxAge" in self.ignored else "3"))
        if not 1 <= days <= 999:
            raise ValueError("maxAge is 1 to 999")
        if request.get("page", "1") == "1":
            for id in ids:
                account._count_read(id)
        oldest = (account.now() - timedelta(days)).replace(second=0, microsecond=0)
        found = self._kept(
            "threads" if ids else "inbox",
            (ids, oldest, account.message_changes),
            lambda: sorted(
                (
                    each
                    for id in ids or account.reservations
                    if id in account.reservations
                    for each in account.messages[id]
                    if each.visible and each.sent_at >= oldest
                ),
                key=lambda each: (each.sent_at, int(each.id)),
                reverse=True,
            ),
        )
        stays = account.reservations
        return self._page(request, "message", found, lambda m: rows.message(m, stays[m.thread_id]))

    def _calendar(self, request: Request) -> Reply:
        first, last = (date.fromisoformat(request.get(name)) for name in ("startDate", "endDate"))
        flags = {name for name in request.params if request.get(name) == "true"}
        rooms, taken = _ids(request, "roomId"), self.account._occupancy
        found = [each for each in self.account.listings.values() if not rooms or each.id in rooms]
        return self._page(
            request, "calendar", found, lambda x: rows.calendar(x, taken(x.id), first, last, flags)
        )

    def _page(
        self, request: Request, kind: str, found: Sequence[Any], show: Callable[[Any], object]
    ) -> Reply:
        page = int(request.get("page", "1"))
        data = list(map(show, found[(page - 1) * _PAGE : page * _PAGE]))
        more = page * _PAGE < len(found)
        # A client that follows this link fails: it must build its own addresses.
        pages = {"nextPageExists": more, "nextPageLink": f"{self.url}/elsewhere" if more else None}
        body = {"success": True, "type": kind, "count": len(data), "pages": pages, "data": data}
        return Reply(200, body)


def _ids(request: Request, name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(str(int(each)) for each in request.params.get(name, ())))


def _limits(remaining: float, seconds: float) -> dict[str, str]:
    return {
        "X-Five-Min-Limit-Remaining": str(remaining),
        "X-Five-Min-Limit-Resets-In": str(math.ceil(seconds)),
    }


def _turned_down() -> Reply:
    error = {"action": "new message", "field": "bookingId", "message": "invalid"}
    return Reply(201, [{"success": False, "errors": [error]}])
