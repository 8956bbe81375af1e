"""A JSON endpoint in the gateway's default shape."""

import zlib
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, Final
from urllib.parse import unquote, urlencode

from . import _faults
from ._records import FakeListing, FakeMessage, FakeReservation
from ._server import FakeServer, Reply, Request
from .account import Account

_SETTINGS: Final = """\
version = 1

[endpoint]
use = "json"
base_url = "{url}"
key_variable = "{key_variable}"
timeout = {timeout}
listings.path = "/listings"
reservations.path = "/reservations?start={{start}}&end={{end}}&listing={{listing_id}}"
reservation.path = "/reservations/{{reservation_id}}"
inbox.path = "/threads?since={{since}}"
thread.path = "/threads/{{thread_id}}"
calendar.path = "/listings/{{listing_id}}/calendar?start={{start}}&end={{end}}"
send.path = "/threads/{{thread_id}}/messages"
"""


class FakeEndpoint(FakeServer):
    key = "fake-endpoint-key"

    def __init__(self, account: Account, *, page_size: int = 100, hang: float = 60) -> None:
        super().__init__(account, hang=hang)
        self.page_size = page_size

    def settings(self, *, key_variable: str = "GATEWAY_KEY", timeout: float = 20) -> str:
        """Give a gateway file for this server. The variable must hold `key`."""
        return _SETTINGS.format(url=self.url, key_variable=key_variable, timeout=timeout)

    def _answer(self, request: Request) -> Reply:
        parts = [unquote(part) for part in request.path.split("/")[1:]]
        has_key = request.headers.get("Authorization") == f"Bearer {self.key}"
        if request.method == "POST" and len(parts) == 3 and parts[::2] == ["threads", "messages"]:
            return self._send(parts[1], request, has_key)
        if not has_key or request.method != "GET":
            return self._error(405 if has_key else 401)
        if fault := self.account._take_read_fault(parts[1:] if parts[:1] == ["threads"] else ()):
            return self._faulty(fault, request)
        try:
            with self.account.lock:
                return self._read(parts, request)
        except ValueError:
            return self._error(400)

    def _send(self, thread_id: str, request: Request, has_key: bool) -> Reply:
        body = request.json()
        text = body.get("text") if isinstance(body, dict) else None
        is_fit = isinstance(text, str) and bool(text.strip())
        call = self.account._take_send(thread_id, str(text), admitted=has_key and is_fit)
        if not has_key or not is_fit:
            return self._error(400 if has_key else 401)
        if thread_id not in self.account.reservations:
            return self._error(404)
        if wire := _faults.on_the_wire(call.fault):
            return self._faulty(wire, request)
        return Reply(201, {"message_id": call.message.id if call.message else None})

    def _read(self, parts: list[str], request: Request) -> Reply:
        account = self.account
        rows: list[Any]
        match parts:
            case ["listings"]:
                rows = [_listing(each) for each in account.listings.values()]
            case ["listings", id, "calendar"] if id in account.listings:
                rows = self._nights(account.listings[id], *_range(request))
            case ["reservations"]:
                start, end = _range(request)
                rows = [
                    _reservation(each)
                    for each in account.reservations.values()
                    if each.check_out >= start and each.check_in <= end
                    if request.get("listing") in {"", each.listing_id}
                ]
            case ["reservations", id] if id in account.reservations:
                return Reply(200, _reservation(account.reservations[id]))
            case ["threads"]:
                rows = self._heads(datetime.fromisoformat(request.get("since")))
            case ["threads", id] if id in account.messages:
                if not request.get("offset"):
                    account._count_read(id)
                reply = self._page([*map(_message, account._visible(id))], request, "messages")
                reply.body["reservation_id"] = id if id in account.reservations else None
                return reply
            case _:
                return self._error(404)
        return self._page(rows, request, "items")

    def _page(self, rows: Sequence[Any], request: Request, name: str) -> Reply:
        start = int(request.get("offset", "0"))
        end = start + self.page_size
        query = urlencode({**request.params, "offset": [end]}, doseq=True)
        following = f"{request.path}?{query}" if end < len(rows) else None
        return Reply(200, {name: rows[start:end], "next": following})

    def _nights(self, listing: FakeListing, start: date, end: date) -> list[dict[str, Any]]:
        taken = self.account._occupancy(listing.id)
        days = (start + timedelta(night) for night in range((end - start).days))
        return [
            {
                "day": str(day),
                "available": taken[day] < listing.units,
                "price": listing.price_on(day),
            }
            for day in days
        ]

    def _heads(self, since: datetime) -> list[dict[str, Any]]:
        heads = []
        for id in self.account.messages:
            shown = [each for each in self.account._visible(id) if each.source in {"guest", "host"}]
            if shown and shown[-1].sent_at >= since:
                stay = self.account.reservations.get(id)
                heads.append(
                    {
                        "thread_id": id,
                        "version": zlib.crc32(ascii([(m.id, m.text) for m in shown]).encode()),
                        "last_at": shown[-1].sent_at.isoformat(),
                        "reservation_id": stay and stay.id,
                        "listing_id": stay and stay.listing_id,
                        "guest": stay.guest if stay else self.account.strangers[id],
                        "snippet": shown[-1].text,
                    }
                )
        return heads


def _range(request: Request) -> tuple[date, date]:
    return date.fromisoformat(request.get("start")), date.fromisoformat(request.get("end"))


def _listing(listing: FakeListing) -> dict[str, Any]:
    names = ("id", "name", "time_zone", "check_in_time", "check_out_time", "currency")
    return {name: str(getattr(listing, name)) for name in names} | {"units": listing.units}


def _reservation(stay: FakeReservation) -> dict[str, Any]:
    names = ("id", "listing_id", "status", "guest", "guests", "price", "channel", "reference")
    days = {"check_in": str(stay.check_in), "check_out": str(stay.check_out)}
    return {name: getattr(stay, name) for name in names} | days | {"thread_id": stay.id}


def _message(message: FakeMessage) -> dict[str, Any]:
    sent_at = message.sent_at.isoformat()
    return {"id": message.id, "sender": message.source, "text": message.text, "sent_at": sent_at}
