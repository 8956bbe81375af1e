"""The `Channel` port over Beds24's API v2."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, Final

from .._channels.refusals import booking_refusal, has_link, text_refusal
from .._channels.rows import Problems, Row, in_order, reaches_back
from .._channels.text import has_markup, shortened
from .._channels.values import as_id, as_instant, as_int, as_map, digest, earlier, given_id, shifted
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
from ._tokens import NEW_CODE, Tokens, TokenStore

# A send and four reads of its thread, at two calls each, with some to spare.
_CREDITS_TO_SEND: Final = 12
# A poll also leaves enough to show a thread first.
_POLL_KEEPS: Final = _CREDITS_TO_SEND + 4
# For this long after a send is prepared or made, reading a thread may spend the kept credits.
_SEND_LASTS: Final = 120
_BATCH: Final = 50
_MAX_AGE: Final = 999
# A portal's message reaches Beds24 some time after the time that it bears.
_LAG: Final = timedelta(hours=1)
# No zone is stated for `modifiedFrom`.
_ZONE_DOUBT: Final = timedelta(hours=13)
_TO_READ: Final = ("read:bookings", "read:bookings-personal")
_TO_SEND: Final = "write:bookings-personal"
_USES: Final = {
    "read:bookings": "read bookings",
    "read:bookings-personal": "read messages",
    _TO_SEND: "send",
    "read:properties": "list the rooms",
    "read:inventory": "read the calendar",
}
_READ_ONLY: Final = f"a long-life token cannot send; to send, {NEW_CODE}"
_UNREACHABLE: Final = (
    "Beds24 passes messages only to guests of Airbnb, Booking.com, Expedia and Vrbo, "
    "and not to direct or iCal bookings; write to this guest another way"
)


class Beds24(Channel):
    """Safe to share between threads. What `store` holds is tried before `refresh_token`."""

    clock_error_hours = 0

    def __init__(
        self,
        refresh_token: str | None = None,
        *,
        long_life_token: str | None = None,
        store: TokenStore | None = None,
        base_url: str = "https://api.beds24.com/v2",
        timeout: float = 20,
        max_wait: float = 30,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._api = Api(
            refresh_token,
            long_life_token,
            store,
            base_url,
            timeout=timeout,
            max_wait=max_wait,
            now=now,
            sleep=sleep,
        )
        self._now = now
        self._problems = Problems("Beds24")
        self._may_send = False
        self._sending_until = 0.0
        # Beds24 would accept a message to these, and show it in the thread.
        self._unreachable: set[str] = set()

    def redeem(self, invite_code: str) -> Tokens:
        """Exchange an invite code, which works once. The tokens are saved before this returns."""
        self._may_send = False
        return self._api.keeper.redeem(invite_code)

    def status(self) -> ChannelStatus:
        try:
            scopes = self._api.scopes()
        except AdapterError as error:
            return ChannelStatus("unavailable", (error.message,))
        lacks = {scope: _lacks(scope) for scope in _USES if scope not in scopes}
        if self._api.is_read_only:
            lacks[_TO_SEND] = _READ_ONLY
        problems = (*lacks.values(), *self._problems.listed())
        if any(scope in lacks for scope in _TO_READ):
            return ChannelStatus("unavailable", problems)
        return ChannelStatus("read_only" if _TO_SEND in lacks else "sending", problems)

    def unreadable_rows(self) -> Sequence[str]:
        return self._problems.listed()

    def listings(self) -> Sequence[Listing]:
        houses = self._all("/properties", {"includeAllRooms": "true"}, _POLL_KEEPS)
        return [each for house in houses for each in _rows.listings(house, self._problems)]

    def reservations(
        self,
        start: date,
        end: date,
        *,
        listing_id: str | None = None,
        changed_since: datetime | None = None,
    ) -> Sequence[Reservation]:
        params: dict[str, object] = {
            "status": list(_rows.STATUSES),
            "departureFrom": shifted(start, -1),
            "arrivalTo": shifted(end, 1),
        }
        if listing_id is not None:
            params["roomId"] = listing_id = given_id(listing_id, "Beds24", "room")
        if changed_since is not None:
            params["modifiedFrom"] = f"{earlier(changed_since, _ZONE_DOUBT):%Y-%m-%dT%H:%M:%S}"
        found = {}
        for page in self._api.pages("/bookings", params, keep=_POLL_KEEPS):
            for each in filter(None, map(self._reservation, page)):
                in_range = each.check_out >= start and each.check_in <= end
                if in_range and listing_id in {None, each.listing_id}:
                    found[each.id] = each
        return sorted(found.values(), key=lambda each: (each.check_in, int(each.id)))

    def reservation(self, reservation_id: str) -> Reservation:
        id = given_id(reservation_id, "Beds24", "booking")
        found = self._by_id([id], self._keep())
        if id not in found:
            raise AdapterError("not_found", f"Beds24 has no booking {id}; check the id")
        if (reservation := found[id]) is None:
            raise AdapterError("bad_answer", f"booking {id} cannot be read; look at it in Beds24")
        return reservation

    def inbox(self, since: datetime) -> Sequence[ThreadHead]:
        cutoff, now = earlier(since, _LAG), self._now()
        params = {"maxAge": min(max((now - cutoff).days + 1, 1), _MAX_AGE)}
        threads: defaultdict[str, list[Row]] = defaultdict(list)
        rooms: dict[str, str | None] = {}
        for page in self._api.pages("/bookings/messages", params, keep=_POLL_KEEPS):
            for row in page:
                if read := _rows.message(row, self._problems):
                    threads[read[0]].append(read[1])
                    rooms[read[0]] = as_id(row.get("roomId"))
            if _ends_before(page, cutoff):
                break
        heads = [_head(id, rooms[id], rows, now) for id, rows in threads.items()]
        return [head for head in heads if head.last_at >= cutoff]

    def thread(self, thread_id: str) -> Thread:
        reservation = self.reservation(thread_id)
        return self._threads([reservation], self._keep())[reservation.id]

    def threads(self, thread_ids: Sequence[str]) -> Mapping[str, Thread]:
        """Give those that could be read. Raises only if none could, for want of a key or credit."""
        ids = [id for id in dict.fromkeys(thread_ids) if as_id(id) == id]
        found: dict[str, Thread] = {}
        failures = 0
        for offset in range(0, len(ids), _BATCH):
            try:
                reservations = self._by_id(ids[offset : offset + _BATCH], _POLL_KEEPS)
                found |= self._threads(list(filter(None, reservations.values())), _POLL_KEEPS)
                failures = 0
            except AdapterError as error:
                is_final = error.code in {"rate_limited", "unauthorized"}
                if is_final and not found:
                    raise
                failures += 1
                if is_final or failures == 2:
                    break
        return found

    def calendar(self, listing_id: str, start: date, end: date) -> Sequence[Night]:
        id = given_id(listing_id, "Beds24", "room")
        if end <= start:
            return []
        flags = dict.fromkeys(("includeNumAvail", "includePrices", "includeOverride"), "true")
        params = {"roomId": id, "startDate": start, "endDate": end - timedelta(1), **flags}
        nights = {
            night.day: night
            for room in self._all("/inventory/rooms/calendar", params, _POLL_KEEPS)
            if as_id(room.get("roomId")) == id
            for night in _rows.nights(room, start, end, self._problems)
        }
        return [nights[day] for day in sorted(nights)]

    def refusal(self, reservation: Reservation, text: str) -> str | None:
        if refusal := self._text_refusal(text) or booking_refusal(reservation, text):
            return refusal
        if reservation.channel not in _rows.RELAYED:
            return _UNREACHABLE
        if reservation.channel == "booking" and has_link(text):
            return "Booking.com takes no links through Beds24; take the link out"
        return None

    def prepare_send(self) -> None:
        if self._api.is_read_only:
            raise AdapterError("unauthorized", _READ_ONLY)
        # Credits are shared with the host's other tools, so only an answer tells what is left.
        if not (self._may_send and self._api.allowance.is_known()):
            scopes = self._api.scopes()
            if lacks := [scope for scope in (*_TO_READ, _TO_SEND) if scope not in scopes]:
                raise AdapterError("unauthorized", _lacks(lacks[0]))
            self._may_send = True
        self._api.token()
        self._api.allowance.wait_for(_CREDITS_TO_SEND)
        self._sending_until = self._now().timestamp() + _SEND_LASTS

    def send(self, thread_id: str, text: str) -> SendOutcome:
        try:
            id = given_id(thread_id, "Beds24", "booking")
            if refusal := _UNREACHABLE if id in self._unreachable else self._text_refusal(text):
                return SendOutcome("refused", detail=refusal)
            self._sending_until = self._now().timestamp() + _SEND_LASTS
            return self._api.send(id, text)
        except AdapterError as error:  # From the id or the token, before any message has left.
            return SendOutcome("refused", detail=error.message)

    def close(self) -> None:
        self._api.link.close()

    def _text_refusal(self, text: str) -> str | None:
        if refusal := _READ_ONLY if self._api.is_read_only else text_refusal(text):
            return refusal
        return (
            "no portal takes HTML through Beds24; take the tags out" if has_markup(text) else None
        )

    def _keep(self) -> int:
        return 0 if self._now().timestamp() < self._sending_until else _CREDITS_TO_SEND

    def _all(self, path: str, params: Mapping[str, object], keep: int) -> list[dict[str, Any]]:
        return [as_map(row) for page in self._api.pages(path, params, keep=keep) for row in page]

    def _reservation(self, row: object) -> Reservation | None:
        found = _rows.reservation(as_map(row))
        if found is None:
            id = as_id(as_map(row).get("id")) or "without an id"
            self._problems.add(f"booking {id} has no readable dates or room, and was left out")
        elif found.channel in _rows.RELAYED:
            self._unreachable.discard(found.id)
        else:
            self._unreachable.add(found.id)
        return found

    def _by_id(self, ids: list[str], keep: int) -> dict[str, Reservation | None]:
        """Past and cancelled bookings are hidden unless asked for, perhaps even by id."""
        params = {"id": ids, "status": list(_rows.STATUSES), "departureFrom": "2000-01-01"}
        rows = {as_id(row.get("id")): row for row in self._all("/bookings", params, keep)}
        return {id: self._reservation(rows[id]) for id in ids if id in rows}

    def _threads(self, reservations: list[Reservation], keep: int) -> dict[str, Thread]:
        rows: dict[str, list[Row]] = {each.id: [] for each in reservations}
        params = {"bookingId": list(rows), "maxAge": _MAX_AGE}
        # An empty filter would ask for the messages of every guest.
        for row in self._all("/bookings/messages", params, keep) if rows else ():
            read = _rows.message(row, self._problems)
            if read and read[0] in rows:
                rows[read[0]].append(read[1])
        return {each.id: Thread(each.id, each, in_order(rows[each.id])) for each in reservations}


def _lacks(scope: str) -> str:
    return f"the token cannot {_USES[scope]}; {NEW_CODE}, with {scope}"


def _head(id: str, room_id: str | None, rows: list[Row], now: datetime) -> ThreadHead:
    # The row that arrived last need not bear the latest time, and Airbnb lets a guest edit one.
    arrived = max(rows, key=lambda row: row.rank)
    latest = max(rows, key=lambda row: (row.sent_at or now, row.rank))
    version = f"{arrived.id}-{digest(latest.id, latest.text, arrived.text)}"
    return ThreadHead(
        id, version, latest.sent_at or now, id, room_id, snippet=shortened(latest.text)
    )


def _ends_before(page: list[Any], cutoff: datetime) -> bool:
    """The order is undocumented, so the page itself must show that it is newest first."""
    rows = [
        (time, as_int(row.get("id")) or 0)
        for row in map(as_map, page)
        if (time := as_instant(row.get("time"), UTC))
    ]
    return bool(rows) and rows[0] > rows[-1] and reaches_back([row[0] for row in rows], cutoff)
