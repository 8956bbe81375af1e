"""The ledger, the drafts and the audit trail in one SQLite file."""

import sqlite3
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import TypeVar

from attrs import evolve
from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from ..ledger import Approval, AuditEntry, Claim, KnownThread, Ledger, SavedDraft, StayNotes
from ._file import LedgerFile

__all__ = ["SqliteLedger"]

_Record = TypeVar("_Record")

_json = make_converter()
_json.register_unstructure_hook(Decimal, str)
_json.register_structure_hook(Decimal, lambda value, _: Decimal(value))


class SqliteLedger(Ledger):
    """Safe to share between threads, and between processes on one computer."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._file = LedgerFile(Path(path))

    def add_claim(self, claim: Claim, entry: AuditEntry) -> bool:
        return self._write(
            entry,
            "INSERT INTO claims VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(claim.thread_id, claim.number, claim.answers, claim.attempt, claim.message_id),
            *(_is_unfinished(claim), _json.dumps(claim)),
        )

    def change_claim(self, old: Claim, new: Claim, entry: AuditEntry) -> bool:
        where, key = "WHERE thread_id = ? AND number = ?", (old.thread_id, old.number)
        stored = self._file.rows(f"SELECT record FROM claims {where}", key)
        if not stored or self._load(Claim, stored[0][0]) != old:
            return False
        return self._write(
            entry,
            f"UPDATE claims SET message_id = ?, unfinished = ?, record = ? {where} AND record = ?",
            *(new.message_id, _is_unfinished(new), _json.dumps(new), *key, stored[0][0]),
        )

    def claims(self, thread_id: str) -> Sequence[Claim]:
        return self._all(Claim, "claims WHERE thread_id = ? ORDER BY number", thread_id)

    def unfinished_claims(self) -> Sequence[Claim]:
        return self._all(Claim, "claims WHERE unfinished = 1 ORDER BY rowid")

    def add_draft(self, draft: SavedDraft, entry: AuditEntry | None) -> bool:
        values = (draft.id, draft.thread_id, draft.number, _json.dumps(draft))
        return self._write(entry, "INSERT INTO drafts VALUES (?, ?, ?, ?)", *values)

    def draft(self, draft_id: str) -> SavedDraft | None:
        return self._first(SavedDraft, "drafts WHERE id = ?", draft_id)

    def newest_draft(self, thread_id: str) -> SavedDraft | None:
        return self._first(SavedDraft, "drafts WHERE thread_id = ? ORDER BY number DESC", thread_id)

    def add_approval(self, approval: Approval, entry: AuditEntry) -> None:
        query = "INSERT INTO approvals (draft_id, record) VALUES (?, ?)"
        self._write(entry, query, approval.draft_id, _json.dumps(approval))

    def approval(self, draft_id: str) -> Approval | None:
        return self._first(Approval, "approvals WHERE draft_id = ? ORDER BY id DESC", draft_id)

    def put_thread(self, known: KnownThread) -> None:
        values = (known.head.thread_id, known.active_at.timestamp(), _json.dumps(known))
        self._write(None, "REPLACE INTO threads VALUES (?, ?, ?)", *values)

    def thread(self, thread_id: str) -> KnownThread | None:
        return self._first(KnownThread, "threads WHERE id = ?", thread_id)

    def thread_ids(self, since: datetime) -> Sequence[str]:
        query = "SELECT id FROM threads WHERE last_at > ? ORDER BY last_at"
        return [each for (each,) in self._file.rows(query, [since.timestamp()])]

    def quiet_thread_ids(self, since: datetime) -> Sequence[str]:
        query = "SELECT id FROM threads WHERE last_at <= ? ORDER BY last_at"
        return [each for (each,) in self._file.rows(query, [since.timestamp()])]

    def forget(self, thread_id: str, reservation_id: str | None, entry: AuditEntry) -> None:
        with self._file.transaction() as connection:
            for claim in self.claims(thread_id):
                connection.execute(
                    "UPDATE claims SET unfinished = 0, record = ?"
                    " WHERE thread_id = ? AND number = ?",
                    (_json.dumps(evolve(claim, text="", settled=True)), thread_id, claim.number),
                )
            drafts = "drafts WHERE thread_id = ?"
            for rows, key in (
                (f"approvals WHERE draft_id IN (SELECT id FROM {drafts})", thread_id),
                (drafts, thread_id),
                ("threads WHERE id = ?", thread_id),
                ("stays WHERE reservation_id = ?", reservation_id),
            ):
                connection.execute(f"DELETE FROM {rows}", [key])
            _record(connection, entry)

    def put_stay_notes(self, reservation_id: str, notes: StayNotes, entry: AuditEntry) -> None:
        self._write(entry, "REPLACE INTO stays VALUES (?, ?)", reservation_id, _json.dumps(notes))

    def stay_notes(self, reservation_id: str) -> StayNotes:
        notes = self._first(StayNotes, "stays WHERE reservation_id = ?", reservation_id)
        return notes or StayNotes()

    def stays_with_codes(self) -> Mapping[str, StayNotes]:
        rows = self._file.rows(
            "SELECT reservation_id, record FROM stays WHERE json_array_length(record, '$.codes')"
        )
        return {id: self._load(StayNotes, record) for id, record in rows}

    def put_mark(self, name: str, value: str, entry: AuditEntry | None = None) -> None:
        self._write(entry, "REPLACE INTO marks VALUES (?, ?)", name, value)

    def mark(self, name: str) -> str | None:
        rows = self._file.rows("SELECT value FROM marks WHERE name = ?", [name])
        return str(rows[0][0]) if rows else None

    def record(self, entry: AuditEntry) -> None:
        with self._file.transaction() as connection:
            _record(connection, entry)

    def audit_trail(self, thread_id: str | None, limit: int, skip: int) -> Sequence[AuditEntry]:
        where, values = ("", []) if thread_id is None else ("WHERE thread_id = ?", [thread_id])
        source = f"audit {where} ORDER BY id DESC LIMIT ? OFFSET ?"
        return self._all(AuditEntry, source, *values, limit, skip)

    def close(self) -> None:
        self._file.close()

    def _write(self, entry: AuditEntry | None, statement: str, *values: object) -> bool:
        try:
            with self._file.transaction() as connection:
                changed = connection.execute(statement, values).rowcount > 0
                if changed and entry:
                    _record(connection, entry)
        except sqlite3.IntegrityError:
            return False
        return changed

    def _all(self, kind: type[_Record], source: str, *values: object) -> list[_Record]:
        rows = self._file.rows(f"SELECT record FROM {source}", values)
        return [self._load(kind, record) for (record,) in rows]

    def _first(self, kind: type[_Record], source: str, *values: object) -> _Record | None:
        return next(iter(self._all(kind, f"{source} LIMIT 1", *values)), None)

    def _load(self, kind: type[_Record], record: str) -> _Record:
        try:
            return _json.loads(record, kind)
        except (BaseValidationError, ValueError, TypeError):
            raise self._file.error("a record is damaged; restore it from a backup") from None


def _is_unfinished(claim: Claim) -> bool:
    return claim.state != "confirmed" and not claim.settled


def _record(connection: sqlite3.Connection, entry: AuditEntry) -> None:
    query = "INSERT INTO audit (thread_id, record) VALUES (?, ?)"
    connection.execute(query, (entry.thread_id, _json.dumps(entry)))
