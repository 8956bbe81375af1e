"""The ledger's file: owner-only, versioned, and durable after each transaction."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from stayguard import StayguardError

FORMAT_VERSION: Final = 1
_APPLICATION_ID: Final = int.from_bytes(b"STGD")
_BUSY_SECONDS: Final = 30
# `record` is the whole record as JSON. The other columns are there to be unique or searched.
_SCHEMA: Final = """
CREATE TABLE claims (
    thread_id TEXT NOT NULL, number INTEGER NOT NULL, answers TEXT NOT NULL,
    attempt INTEGER NOT NULL, message_id TEXT, unfinished INTEGER NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (thread_id, number), UNIQUE (thread_id, answers, attempt),
    UNIQUE (thread_id, message_id));
CREATE INDEX unfinished_claims ON claims (unfinished) WHERE unfinished = 1;
CREATE TABLE drafts (
    id TEXT PRIMARY KEY, thread_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
    UNIQUE (thread_id, number));
CREATE TABLE approvals (id INTEGER PRIMARY KEY, draft_id TEXT NOT NULL, record TEXT NOT NULL);
CREATE INDEX approvals_by_draft ON approvals (draft_id);
CREATE TABLE threads (id TEXT PRIMARY KEY, last_at REAL NOT NULL, record TEXT NOT NULL);
CREATE INDEX threads_by_time ON threads (last_at);
CREATE TABLE stays (reservation_id TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE audit (id INTEGER PRIMARY KEY, thread_id TEXT, record TEXT NOT NULL);
CREATE INDEX audit_by_thread ON audit (thread_id)
"""
_MENDS: Final = {
    sqlite3.SQLITE_FULL: "the disk is full; free some space",
    sqlite3.SQLITE_IOERR: "the disk failed or is full; check it",
    sqlite3.SQLITE_BUSY: "another program keeps it locked; close that program",
    sqlite3.SQLITE_READONLY: "it is read-only; check its permissions",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; check its folder and permissions",
    sqlite3.SQLITE_NOTADB: "it is not a stayguard ledger; move it away",
    sqlite3.SQLITE_CORRUPT: "it is damaged; restore it from a backup, or move it away",
}


class LedgerFile:
    """One connection, which threads take turns on."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        with self._explained():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Opening an existing file here would drop this process's locks on it when it closes.
            if not path.exists():
                path.touch(mode=0o600)
            self._connection = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except StayguardError:
            self.close()
            raise

    def error(self, mend: str) -> StayguardError:
        return StayguardError("storage", f"cannot use the ledger {self._path}: {mend}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.IntegrityError:
            raise
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self.error(_MENDS.get(code, str(error))) from None
        except OSError as error:
            raise self.error(f"{error.strerror}; check its folder and permissions") from None
        except UnicodeEncodeError:
            raise StayguardError("invalid_input", "an id must be readable text") from None

    def _prepare(self) -> None:
        self.rows("PRAGMA synchronous = FULL")
        self.rows("PRAGMA fullfsync = ON")  # Without it, macOS may keep a claim in a cache.
        self.rows("PRAGMA secure_delete = ON")  # Or a forgotten message would stay in the file.
        if not self._has_schema():
            with self.transaction() as connection:
                if not self._has_schema():
                    for statement in _SCHEMA.split(";"):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        with self._explained():
            for suffix in ("", "-wal", "-shm"):
                if (each := Path(f"{self._path}{suffix}")).exists() and os.name == "posix":
                    _keep_to_owner(each)
            self._use_write_ahead_log()

    def _has_schema(self) -> bool:
        ((application, version, tables),) = self.rows(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if (application, tables) == (0, 0):
            return False
        if application != _APPLICATION_ID:
            raise self.error(_MENDS[sqlite3.SQLITE_NOTADB])
        if version > FORMAT_VERSION:
            raise self.error(f"it has the newer format {version}; upgrade stayguard")
        return True

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for a lock during this change, so two new processes may collide.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not is_busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield self._connection
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def _keep_to_owner(path: Path) -> None:
    try:
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
    except FileNotFoundError:  # Another process has just folded its log into the file.
        pass
