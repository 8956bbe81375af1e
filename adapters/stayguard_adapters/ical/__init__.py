"""The calendar feeds that Airbnb, Booking.com and Vrbo export."""

import os
import time
from collections.abc import Callable, Sequence
from zoneinfo import ZoneInfo

import httpx2

from stayguard import StayguardError

from .._saved import read_bytes
from ..ports import AdapterError, Reservation
from ._download import MAX_BYTES, download, feed_address
from ._events import reservations_in

__all__ = ["Ical"]


class Ical:
    """A `Feed`. The address is a secret, so no error, log or repr shows it.

    `time_zone` is the listing's; only a feed that gives its times in UTC needs it.
    """

    def __init__(
        self,
        url_or_path: str | os.PathLike[str],
        listing_id: str,
        *,
        time_zone: str | None = None,
        timeout: float = 30,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._source: httpx2.URL | str | os.PathLike[str] = url_or_path
        if not isinstance(url_or_path, os.PathLike) and (
            not isinstance(url_or_path, str) or "://" in url_or_path or not url_or_path.strip()
        ):
            self._source = feed_address(url_or_path)
        try:
            self._zone = None if time_zone is None else ZoneInfo(time_zone)
        except (KeyError, ValueError, TypeError, OSError):
            raise StayguardError(
                "invalid_input", "time_zone must be a name such as Europe/Rome"
            ) from None
        self._listing_id, self._timeout, self._sleep = listing_id, timeout, sleep

    def __repr__(self) -> str:
        return f"Ical(listing_id={self._listing_id!r})"

    def reservations(self) -> Sequence[Reservation]:
        """Give every event, by check-in, or raise: a part would show taken nights as free."""
        try:
            return reservations_in(self._read(), self._listing_id, self._zone)
        except AdapterError as error:
            code, cause = error.code, error.message
        # Raised out here, so that no chained error carries the address or a line of the feed.
        raise AdapterError(code, f"the calendar feed of listing {self._listing_id} {cause}")

    def _read(self) -> bytes:
        if isinstance(self._source, httpx2.URL):
            return download(self._source, self._timeout, self._sleep)
        try:
            return read_bytes(self._source, MAX_BYTES)
        except OSError as error:
            mend = "give the path of an .ics file, or an address that starts with https://"
            raise AdapterError("not_found", f"cannot be read: {error.strerror}; {mend}") from None
