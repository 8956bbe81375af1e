"""Lists that come in pages, and rows that cannot be read."""

import itertools
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, Final

from attrs import field, frozen

from stayguard import Message

from ..ports import AdapterError
from .text import shortened

_LOG: Final = logging.getLogger("stayguard.channels")
_MAX_PAGES: Final = 10_000
_MAX_PROBLEMS: Final = 100


class Problems:
    """Tells once of each row that could not be read. A text holds ids and nothing else of it."""

    def __init__(self, vendor: str) -> None:
        self._vendor = vendor
        self._lock = threading.Lock()
        self._seen: dict[str, None] = {}

    def add(self, what: str) -> None:
        text = f"{what}; look at it in {self._vendor}"
        with self._lock:
            if text in self._seen:
                return
            if len(self._seen) >= _MAX_PROBLEMS:
                del self._seen[next(iter(self._seen))]
            self._seen[text] = None
        _LOG.warning("%s", text)

    def listed(self) -> tuple[str, ...]:
        with self._lock:
            return tuple(self._seen)


def pages(vendor: str, fetch: Callable[[int], tuple[list[Any], bool]]) -> Iterator[list[Any]]:
    """`fetch` gives the rows of a page, and whether another follows."""
    previous = None
    for number in range(1, _MAX_PAGES + 1):
        rows, has_more = fetch(number)
        if rows and rows == previous:
            break
        yield rows
        if not rows or not has_more:
            return
        previous = rows
    raise AdapterError("bad_answer", f"{vendor}'s pages repeat or never end; try again later")


def reaches_back(times: Sequence[datetime], cutoff: datetime) -> bool:
    """Say whether later pages of a newest-first list can be left unread."""
    if not times or times[-1] >= cutoff:
        return False
    # One stray old row at the foot of a page proves nothing.
    tail = times[-3:]
    in_order = all(newer >= older for newer, older in itertools.pairwise(times))
    return max(times) < cutoff or (in_order and max(tail) < cutoff)


@frozen
class Row:
    """A message whose time may be unknown. `rank` is the vendor's order of arrival."""

    id: str
    rank: int
    from_host: bool
    text: str = field(repr=False)
    sent_at: datetime | None


def in_order(rows: Sequence[Row]) -> tuple[Message, ...]:
    """Put each message once, oldest first. One without a time takes that of its neighbour."""
    ranked = sorted({row.id: row for row in rows}.values(), key=lambda row: row.rank)
    latest = next((row.sent_at for row in ranked if row.sent_at), datetime(2000, 1, 1, tzinfo=UTC))
    messages = []
    for row in ranked:
        sent_at = row.sent_at or latest
        latest = max(latest, sent_at)
        text = shortened(row.text)
        messages.append(Message(row.id, "host" if row.from_host else "guest", text, sent_at))
    return tuple(sorted(messages, key=lambda message: message.sent_at))
