"""A fake of Smoobu's API, with its traps."""

import base64
import hashlib
import hmac
import math
import re
import secrets
from datetime import date, datetime, timedelta
from typing import Any, Final
from urllib.parse import parse_qsl, quote
from zoneinfo import ZoneInfo

from . import _smoobu_rows as rows
from ._faults import ReadFault, on_the_wire
from ._records import FakeReservation
from ._server import FakeServer, Reply, Request
from ._window import Window
from .account import Account

_SEND: Final = re.compile(r"/api/reservations/([0-9]+)/messages/send-message-to-guest")
_THREAD: Final = re.compile(r"/api/reservations/([0-9]+)/messages")
_TITLES: Final = {401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 429: "Too Many Requests"}


class FakeSmoobu(FakeServer):
    """Sign with `key` and `secret`. Without `guest_data`, the key lacks that permission."""

    def __init__(
        self,
        account: Account,
        *,
        limit: int | None = 700,
        hang: float = 60,
        guest_data: bool = True,
        time_zone: str = "Europe/Berlin",
    ) -> None:
        super().__init__(account, hang=hang)
        self.key = f"fake_{secrets.token_hex(8)}"
        self.secret = base64.b64encode(secrets.token_bytes(32)).decode()
        self.window = Window(account, limit, 60)
        self.guest_data = guest_data
        # How notes read back is not known: without the flag, one looks like a guest's message.
        self.flags_notes = True
        self.without_email: set[str] = set()
        self._zone = ZoneInfo(time_zone)
        self._nonces: set[str] = set()

    def _error(self, status: int) -> Reply:
        title = _TITLES.get(status, "Error occurred")
        return Reply(status, {"status": status, "title": title, "detail": title})

    def _faulty(self, fault: ReadFault, request: Request) -> Reply:
        reply = super()._faulty(fault, request)
        if fault == "rate_limited":
            reply.headers = self._limits(0, self.account.now().timestamp() + 2)
        return reply

    def _answer(self, request: Request) -> Reply:
        refusal = None
        if not self.window.spend(1):
            self.over_limit += 1
            refusal = self._error(429)
        elif not self._is_signed(request):
            refusal = self._error(401)
        if request.method == "POST" and (sending := _SEND.fullmatch(request.path)):
            reply = self._send(request, sending[1], refusal)
        else:
            reply = refusal or self._read(request)
        reply.headers = self._limits(self.window.remaining, self.window.ends) | reply.headers
        return reply

    def _limits(self, remaining: float, ends: float) -> dict[str, str]:
        return {
            "X-RateLimit-Limit": str(self.window.limit),
            "X-RateLimit-Remaining": str(remaining),
            "X-RateLimit-Retry-After": str(int(ends)),
        }

    def _is_signed(self, request: Request) -> bool:
        key, stamp, nonce, signature = (
            request.headers.get(name, "")
            for name in ("X-API-Key", "X-Timestamp", "X-Nonce", "X-Signature")
        )
        if not re.fullmatch(r"[0-9-]{10}T[0-9:]{8}Z", stamp) or not nonce or key != self.key:
            return False
        if abs(datetime.fromisoformat(stamp) - self.account.now()) > timedelta(minutes=5):
            return False
        if "[" in request.query or any(len(each) > 1 for each in request.params.values()):
            return False
        pairs = sorted(parse_qsl(request.query, keep_blank_values=True))
        query = "&".join(f"{quote(name, safe='')}={quote(value, safe='')}" for name, value in pairs)
        body = hashlib.sha256(request.body).hexdigest()
        signed = f"{request.method}\n{request.path}\n{query}\n{stamp}\n{nonce}\n{body}\n{key}"
        digest = hmac.digest(self.secret.encode(), signed.encode(), "sha256")
        with self.account.lock:
            is_new = nonce not in self._nonces
            self._nonces.add(nonce)
        return is_new and signature == base64.b64encode(digest).decode()

    def _send(self, request: Request, id: str, refusal: Reply | None) -> Reply:
        body = request.json()
        text = body.get("messageBody") if isinstance(body, dict) else None
        text = text if isinstance(text, str) else ""
        booking = self._booking(id)
        if refusal is None and booking is None:
            refusal = self._error(404)
        elif refusal is None and booking and not (text and self._is_reachable(booking)):
            refusal = self._error(400)
            field = "recipient" if text else "messageBody"
            refusal.body["validation_messages"] = {field: {"isEmpty": "Value is required"}}
        call = self.account._take_send(id, text, admitted=not refusal, kept=text.partition("<")[0])
        if fault := on_the_wire(call.fault):
            return self._faulty(fault, request)
        created = {"status": 201, "title": "Resource created successfully", "detail": ""}
        return refusal or Reply(201, created)

    def _has_email(self, booking: FakeReservation) -> bool:
        hidden = booking.channel in {"airbnb", "ical"} or booking.status == "blocked"
        return not hidden and booking.id not in self.without_email

    def _is_reachable(self, booking: FakeReservation) -> bool:
        relayed = booking.channel in {"airbnb", "booking"} and booking.status != "blocked"
        return relayed or self._has_email(booking)

    def _booking(self, id: str) -> FakeReservation | None:
        """Smoobu has no booking for an inquiry."""
        booking = self.account.reservations.get(id)
        return booking if booking and booking.status != "inquiry" else None

    def _read(self, request: Request) -> Reply:
        if request.method != "GET":
            return self._error(405)
        thread = _THREAD.fullmatch(request.path)
        if fault := self.account._take_read_fault([thread[1]] if thread else ()):
            return self._faulty(fault, request)
        try:
            with self.account.lock:
                return self._route(request)
        except ValueError:
            return self._error(400)

    def _route(self, request: Request) -> Reply:
        listings = self.account.listings
        match request.path.split("/")[1:]:
            case ["api", "me"]:
                return Reply(200, {"id": 9, "firstName": "Ana", "lastName": "Roe", "email": ""})
            case ["api", "guests"]:
                return Reply(200, {"guests": []}) if self.guest_data else self._error(403)
            case ["api", "apartments"]:
                return Reply(200, {"apartments": list(map(rows.named, listings.values()))})
            case ["api", "apartments", id] if id in listings:
                return Reply(200, rows.apartment(listings[id]))
            case ["api", "reservations"]:
                return Reply(200, self._reservations(request))
            case ["api", "reservations", id] if booking := self._booking(id):
                return Reply(200, self._booking_row(booking))
            case ["api", "reservations", id, "messages"] if self._booking(id):
                return Reply(200, self._messages(request, id))
            case ["api", "threads"]:
                return Reply(200, self._threads(request))
            case ["api", "rates"]:
                return Reply(200, self._rates(request))
        return self._error(404)

    def _booking_row(self, booking: FakeReservation) -> dict[str, Any]:
        listing = self.account.listings[booking.listing_id]
        row = rows.booking(booking, listing, self._zone, has_email=self._has_email(booking))
        private = ("guest-name", "firstname", "lastname", "email")
        return row if self.guest_data else row | dict.fromkeys(private, "")

    def _reservations(self, request: Request) -> dict[str, Any]:
        def day(name: str, default: date) -> date:
            return date.fromisoformat(request.get(name, default.isoformat()))

        departs = day("departureFrom", self.account.now().date()), day("departureTo", date.max)
        arrives = day("arrivalFrom", date.min), day("arrivalTo", date.max)
        changed = datetime.combine(day("modifiedFrom", date(1970, 1, 1)), datetime.min.time())
        changed = changed.replace(tzinfo=self._zone)
        flat = request.get("apartmentId")
        hidden = {
            "inquiry",
            "" if request.get("showCancellation") == "true" else "cancelled",
            "blocked" if request.get("excludeBlocked") == "true" else "",
        }
        found = self._kept(
            "reservations",
            (departs, arrives, changed, flat, frozenset(hidden), self.account.reservation_changes),
            lambda: [
                each
                for each in reversed(self.account.reservations.values())
                if each.changed_at >= changed
                and departs[0] <= each.check_out <= departs[1]
                and arrives[0] <= each.check_in <= arrives[1]
                and each.status not in hidden
                and flat in {"", each.listing_id}
            ],
        )
        size = min(100, int(request.get("pageSize", "25")))
        counts, shown = _page(found, int(request.get("page", "1")), size)
        return counts | {"bookings": list(map(self._booking_row, shown))}

    def _messages(self, request: Request, id: str) -> dict[str, Any]:
        page, whole = int(request.get("page", "1")), request.get("onlyRelatedToGuest") == "false"
        if whole and page == 1:
            self.account._count_read(id)
        found = [each for each in self.account._visible(id) if whole or each.source == "guest"]
        counts, shown = _page(found, page, 25)
        messages = [rows.message(each, self._zone, self.flags_notes) for each in shown]
        return counts | {"messages": messages}

    def _threads(self, request: Request) -> dict[str, Any]:
        account = self.account
        found = self._kept(
            "threads",
            account.message_changes,
            lambda: sorted(
                (each[-1] for each in map(account._visible, account.messages) if each),
                key=lambda each: (each.sent_at, int(each.id)),
                reverse=True,
            ),
        )
        size = min(25, int(request.get("page_size", "25")))
        counts, shown = _page(found, int(request.get("page_number", "1")), size)
        return {
            "page_number": counts["page"],
            "page_size": size,
            "page_count": counts["page_count"],
            "total_threads": len(found),
            "unread_messages": 0,
            "threads": [rows.thread(each, account, self._zone) for each in shown],
        }

    def _rates(self, request: Request) -> dict[str, Any]:
        first, last = (date.fromisoformat(request.get(name)) for name in ("start_date", "end_date"))
        listing = self.account.listings.get(request.get("apartments[]"))
        if listing is None:
            return {"data": []}
        taken = self.account._occupancy(listing.id)
        nights = {
            day.isoformat(): {
                "price": listing.price_on(day),
                "min_length_of_stay": None,
                "available": int(not taken[day]),
            }
            for day in (first + timedelta(each) for each in range((last - first).days + 1))
        }
        return {"data": {listing.id: nights}}


def _page(found: list[Any], page: int, size: int) -> tuple[dict[str, Any], list[Any]]:
    if page < 1 or size < 1:
        raise ValueError("pages count from 1")
    counts = {
        "page_count": math.ceil(len(found) / size),
        "page_size": size,
        "total_items": len(found),
        "page": page,
    }
    return counts, found[(page - 1) * size : page * size]
