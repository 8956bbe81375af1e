"""Purchases on disk. A row is durable before its key is sent, and holds no personal data.

A consent's digest could confirm a guess at the attendees, so it stays in memory, as consent does.
"""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

from attrs import field, frozen

from stayguard import Purchase, StayguardError
from stayguard.booking.purchase import PurchaseState

VERSION: Final = 1
_APPLICATION_ID: Final = int.from_bytes(b"SGbk")
_BUSY_SECONDS: Final = 30
_SCHEMA: Final = (
    """CREATE TABLE purchases (
        key TEXT PRIMARY KEY, intent TEXT NOT NULL, state TEXT NOT NULL,
        booking TEXT NOT NULL, details TEXT NOT NULL)""",
    "CREATE INDEX by_intent ON purchases (intent)",
    "CREATE INDEX by_booking ON purchases (booking)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_SELECT: Final = "SELECT key, intent, state, booking, details FROM purchases"
# A slow process must not undo what a quicker one has learnt.
_REPLACES: Final[Mapping[PurchaseState, str]] = {
    "looked_up": "('sent')",
    "refused": "('sent', 'looked_up')",
    "booked": "('sent', 'looked_up', 'refused')",
}


@frozen
class Record:
    """`details` say enough to find the purchase at the merchant again."""

    purchase: Purchase
    booking: str
    details: Mapping[str, Any] = field(repr=False)


def _record(row: Sequence[Any]) -> Record:
    key, intent, state, booking, details = row
    return Record(Purchase(key, intent, "", state), booking, json.loads(details))


@frozen
class Store:
    path: Path

    def claim(self, record: Record, check: Callable[[list[Purchase]], None]) -> None:
        """Mark a purchase as sent, unless `check` raises on seeing the rows of its intent."""
        own = record.purchase
        with self._transaction() as database:
            database.execute(
                "INSERT OR IGNORE INTO purchases VALUES (?, ?, ?, ?, ?)",
                (own.key, own.intent, own.state, record.booking, json.dumps(record.details)),
            )
            rows = database.execute(f"{_SELECT} WHERE intent = ?", (own.intent,))
            stored = (_record(each).purchase for each in rows)
            check([replace(own, state=p.state) if p.key == own.key else p for p in stored])
            database.execute("UPDATE purchases SET state = 'sent' WHERE key = ?", (own.key,))

    def settle(self, key: str, state: PurchaseState, details: Mapping[str, Any]) -> None:
        with self._transaction() as database:
            database.execute(
                "UPDATE purchases SET state = ?, details = ? "
                f"WHERE key = ? AND state IN {_REPLACES[state]}",
                (state, json.dumps(details), key),
            )

    def with_intent(self, intent: str) -> list[Record]:
        return self._read("WHERE intent = ? ORDER BY rowid", intent)

    def latest(self, booking: str) -> Record:
        found = booking.isascii() and self._read("WHERE booking = ? ORDER BY rowid", booking)
        if not found:
            raise StayguardError(
                "invalid_input", "nothing was sent under that id; see `stayguard book --list`"
            )
        return found[-1]

    def all(self) -> list[Record]:
        """Give the last try of each booking, oldest first."""
        return list({each.booking: each for each in self._read("ORDER BY rowid")}.values())

    def forget(self, booking: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM purchases WHERE booking = ?", (booking,))

    def _read(self, clause: str, *values: str) -> list[Record]:
        with self._transaction() as database:
            return [_record(row) for row in database.execute(f"{_SELECT} {clause}", values)]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self._make_private()
            with closing(sqlite3.connect(self.path, _BUSY_SECONDS)) as database:
                database.isolation_level = None
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("PRAGMA fullfsync = ON")
                database.execute("BEGIN IMMEDIATE")
                self._prepare(database)
                yield database
                database.execute("COMMIT")
        except (OSError, sqlite3.Error, json.JSONDecodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise self._unusable(f"cannot be used ({cause}); mend it or name another") from None

    def _make_private(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing a second descriptor would drop the locks of this process's other threads.
        if not self.path.exists():
            self.path.touch(0o600)

    def _prepare(self, database: sqlite3.Connection) -> None:
        kind, version = (
            database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version")
        )
        is_empty = not database.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_empty and kind != _APPLICATION_ID:
            raise self._unusable("is another program's database; name another file")
        if version > VERSION:
            raise self._unusable("was written by a newer stayguard; upgrade stayguard")
        if self.path.stat().st_mode & 0o077:
            os.chmod(self.path, 0o600)
        for statement in _SCHEMA if is_empty else ():
            database.execute(statement)

    def _unusable(self, why: str) -> StayguardError:
        return StayguardError("store_unusable", f"the booking store {self.path} {why}")
