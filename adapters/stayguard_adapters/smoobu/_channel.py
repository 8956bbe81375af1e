"""The `Channel` port over Smoobu's API."""

import threading
import time
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, Final
from zoneinfo import ZoneInfo

from stayguard import StayguardError

from .._channels.refusals import booking_refusal, text_refusal
from .._channels.rows import Problems, reaches_back
from .._channels.values import (
    as_day,
    as_id,
    as_int,
    as_map,
    as_number,
    as_text,
    earlier,
    given_id,
    shifted,
)
from ..ports import (
    AdapterError,
    Channel,
    ChannelStatus,
    Listing,
    Night,
    Reservation,
    SendOutcome,
    Thread,
    ThreadHead,
)
from . import _rows
from ._api import Api

# Smoobu's times name no zone. If ours is the wrong one, they are off by no more than this.
_ZONE_DOUBT: Final = timedelta(hours=14)
# Portals drop messages that come in a burst.
_SEND_GAP: Final = 2.5
# A send, and four reads of a thread of several pages.
_REQUESTS_TO_SEND: Final = 25
_MAX_KNOWN_THREADS: Final = 1000


class Smoobu(Channel):
    """Safe to share between threads. `time_zone` is the one in which Smoobu writes its times."""

    def __init__(
        self,
        key: str,
        secret: str,
        *,
        base_url: str = "https://login.smoobu.com",
        time_zone: str = "Europe/Berlin",
        timeout: float = 20,
        max_wait: float = 65,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        try:
            self._zone = ZoneInfo(time_zone)
        except (KeyError, ValueError, OSError, TypeError):
            message = "time_zone is not known; write it like Europe/Berlin"
            raise StayguardError("invalid_input", message) from None
        self._api = Api(
            key, secret, base_url, timeout=timeout, max_wait=max_wait, now=now, sleep=sleep
        )
        self._now, self._sleep = now, sleep
        self._problems = Problems("Smoobu")
        self._lock = threading.Lock()
        self._next_send = 0.0
        # As last read, for the bookings that only e-mail can reach.
        self._has_email: dict[str, bool] = {}
        self._from_guest: dict[str, frozenset[str]] = {}

    def status(self) -> ChannelStatus:
        try:
            self._api.get("/api/threads", {"page_number": 1, "page_size": 1}, rows="threads")
        except AdapterError as error:
            return ChannelStatus("unavailable", (error.message,))
        problems = self._problems.listed()
        try:
            self._api.get("/api/guests", {"pageSize": 1})
        except AdapterError as error:
            if error.code == "unauthorized":
                mend = "guests' names are hidden; give the key the Guest Data (PII) permission"
                problems = (mend, *problems)
        return ChannelStatus("sending", problems)

    def unreadable_rows(self) -> Sequence[str]:
        return self._problems.listed()

    def listings(self) -> Sequence[Listing]:
        listings = []
        for row in map(as_map, self._api.get("/api/apartments", rows="apartments")["apartments"]):
            if not (id := as_id(row.get("id"))):
                self._problems.add("an apartment has no id, and was left out")
                continue
            try:
                details = self._api.get(f"/api/apartments/{id}")
            except AdapterError as error:
                if error.code != "not_found":
                    raise
                self._problems.add(f"apartment {id} has no details")
                details = {}
            zone, currency = (as_text(details.get(key)) or None for key in ("timeZone", "currency"))
            listings.append(Listing(id, as_text(row.get("name")) or id, zone, currency=currency))
        return listings

    def reservations(
        self,
        start: date,
        end: date,
        *,
        listing_id: str | None = None,
        changed_since: datetime | None = None,
    ) -> Sequence[Reservation]:
        params: dict[str, object] = {
            "departureFrom": shifted(start, -1),
            "arrivalTo": shifted(end, 1),
            "showCancellation": "true",
            "pageSize": 100,
        }
        if listing_id is not None:
            params["apartmentId"] = listing_id = given_id(listing_id, "Smoobu", "apartment")
        if changed_since is not None:
            params["modifiedFrom"] = earlier(changed_since, _ZONE_DOUBT).date()
        found = {}
        for page in self._api.pages("/api/reservations", "bookings", params):
            for each in filter(None, map(self._reservation, page)):
                in_range = each.check_out >= start and each.check_in <= end
                if in_range and listing_id in {None, each.listing_id}:
                    found[each.id] = each
        return sorted(found.values(), key=lambda each: (each.check_in, int(each.id)))

    def reservation(self, reservation_id: str) -> Reservation:
        id = given_id(reservation_id, "Smoobu", "booking")
        found = self._reservation(self._api.get(f"/api/reservations/{id}"))
        if found is None or found.id != id:
            raise AdapterError("bad_answer", f"booking {id} cannot be read; look at it in Smoobu")
        return found

    def inbox(self, since: datetime) -> Sequence[ThreadHead]:
        cutoff, now = earlier(since, _ZONE_DOUBT), self._now()
        found: dict[str, ThreadHead] = {}
        for page in self._api.pages(
            "/api/threads", "threads", {"page_size": 25}, counter="page_number"
        ):
            heads = [h for row in page if (h := _rows.head(row, self._zone, now, self._problems))]
            for head in heads:
                if head.last_at >= cutoff:
                    found.setdefault(head.thread_id, head)
            if reaches_back([head.last_at for head in heads if head.last_at is not now], cutoff):
                break
        return list(found.values())

    def thread(self, thread_id: str) -> Thread:
        if str(thread_id).startswith(_rows.INQUIRY):
            raise AdapterError("not_found", "this inquiry has no booking; answer it in the portal")
        # The messages come last, so that they are as fresh as can be when a send follows.
        reservation = self.reservation(thread_id)
        id = reservation.id
        rows = self._messages(id, only_guest="false")
        from_guest = self._from_guest.get(id, frozenset())
        if not _rows.incoming_ids(rows) <= from_guest:
            # A note may look like a guest's message, but has no place in the guest's own view.
            from_guest = _rows.incoming_ids(self._messages(id, only_guest="true"))
            with self._lock:
                if len(self._from_guest) >= _MAX_KNOWN_THREADS:
                    self._from_guest.clear()
                self._from_guest[id] = from_guest
        messages = _rows.messages(id, rows, from_guest, self._zone, self._problems)
        return Thread(id, reservation, messages)

    def calendar(self, listing_id: str, start: date, end: date) -> Sequence[Night]:
        id = given_id(listing_id, "Smoobu", "apartment")
        if end <= start:
            return []
        params = {"apartments[]": id, "start_date": start, "end_date": end - timedelta(1)}
        body = self._api.get("/api/rates", params)
        if "data" not in body:
            raise self._api.link.unreadable()
        nights = []
        for key, row in as_map(as_map(body["data"]).get(id)).items():
            day, free = as_day(key), as_int(as_map(row).get("available"))
            if day is None:
                self._problems.add(f"a night of apartment {id} has no readable date")
            elif start <= day < end:
                price = as_number(as_map(row).get("price"))
                nights.append(Night(day, None if free is None else free > 0, price))
        return sorted(nights, key=lambda night: night.day)

    def refusal(self, reservation: Reservation, text: str) -> str | None:
        if refusal := _text_refusal(text) or booking_refusal(reservation, text):
            return refusal
        if not self._has_email.get(reservation.id, reservation.channel != "ical"):
            return (
                "Smoobu can reach this guest only by e-mail, and has no address; "
                "add one to the booking, or answer where it was made"
            )
        return None

    def prepare_send(self) -> None:
        self._api.allowance.wait_for(_REQUESTS_TO_SEND)
        with self._lock:
            now = self._now().timestamp()
            wait = min(self._next_send - now, _SEND_GAP)
        if wait > 0:
            self._sleep(wait)

    def send(self, thread_id: str, text: str) -> SendOutcome:
        try:
            id = given_id(thread_id, "Smoobu", "booking")
        except AdapterError as error:
            return SendOutcome("refused", detail=error.message)
        if refusal := _text_refusal(text):
            return SendOutcome("refused", detail=refusal)
        with self._lock:
            self._next_send = self._now().timestamp() + _SEND_GAP
        return self._api.send(id, text)

    def close(self) -> None:
        self._api.link.close()

    def _messages(self, id: str, *, only_guest: str) -> list[Any]:
        path, params = f"/api/reservations/{id}/messages", {"onlyRelatedToGuest": only_guest}
        return [row for page in self._api.pages(path, "messages", params) for row in page]

    def _reservation(self, value: object) -> Reservation | None:
        row = as_map(value)
        found = _rows.reservation(row)
        if found is None:
            id = as_id(row.get("id")) or "without an id"
            self._problems.add(f"booking {id} has no readable dates or apartment, and was left out")
        # A booking without a name shows a key that may not see addresses either.
        elif found.channel in {"direct", "ical", "other"} and found.guest:
            self._has_email[found.id] = bool(as_text(row.get("email")).strip())
        return found


def _text_refusal(text: str) -> str | None:
    if refusal := text_refusal(text):
        return refusal
    return "Smoobu cuts a message off at '<'; write it in words" if "<" in text else None
