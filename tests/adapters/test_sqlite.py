import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest
from attrs import evolve

from stayguard import Message, Stay, StayguardError
from stayguard_adapters.ledger import (
    Approval,
    AuditEntry,
    Claim,
    KnownThread,
    SavedDraft,
    StayNotes,
)
from stayguard_adapters.ports import Reservation, Thread, ThreadHead
from stayguard_adapters.sqlite import SqliteLedger

NOW = datetime(2027, 1, 15, 9, 30, tzinfo=UTC)
DAYS = (date(2027, 3, 1), date(2027, 3, 4))
TEXT = "Sì'); DROP TABLE claims; -- 😀\0\ud800"
ENTRY = AuditEntry(NOW, "event", "t", "detail")
CLAIM = Claim("t", 1, "m1", 1, "key", "d", TEXT, ("m1",), NOW)
STAY = Stay(*DAYS, "confirmed", "done", ("4821",))
DRAFT = SavedDraft("d", "t", 1, TEXT, "host", "m1", "digest", STAY, NOW, ("€5",))
APPROVAL = Approval("d", "t", "m1", TEXT, "digest", 0, 0, ("retry",), ("€6",), NOW)
BOOKING = Reservation("r", "l", *DAYS, "confirmed", "Mia", 2, Decimal("360.10"), "EUR")
KNOWN = KnownThread(
    ThreadHead("t", "v", NOW, "r"), Thread("t", BOOKING, (Message("m1", "guest", TEXT, NOW),)), "v"
)
NOTES = StayNotes(True, ("4821",))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state" / "desk.sqlite"


@pytest.fixture
def ledger(path):
    with closing(SqliteLedger(path)) as opened:
        yield opened


def fill(ledger):
    ledger.add_claim(CLAIM, ENTRY)
    ledger.add_draft(DRAFT, None)
    ledger.add_approval(APPROVAL, ENTRY)
    ledger.put_thread(KNOWN)
    ledger.put_stay_notes("r", NOTES, ENTRY)
    ledger.put_mark("name", "value")


def assert_whole(ledger):
    assert ledger.claims("t") == ledger.unfinished_claims() == [CLAIM]
    assert ledger.draft("d") == ledger.newest_draft("t") == DRAFT
    assert (ledger.approval("d"), ledger.thread("t")) == (APPROVAL, KNOWN)
    assert (ledger.stay_notes("r"), ledger.mark("name")) == (NOTES, "value")
    assert ledger.audit_trail("t", 10, 1) == [ENTRY] * 2
    assert (ledger.thread_ids(NOW.replace(hour=9, minute=29)), ledger.thread_ids(NOW)) == (
        ["t"],
        [],
    )


def test_every_record_comes_back_from_the_file(ledger, path):
    fill(ledger)
    with closing(SqliteLedger(path)) as other:
        assert_whole(other)


def test_format_1_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as connection:
        connection.executescript((Path(__file__).parent / "data" / "ledger-1.sql").read_text())
    with closing(SqliteLedger(tmp_path / "old.sqlite")) as ledger:
        assert_whole(ledger)


def test_a_claim_is_unique_both_ways_and_a_refused_one_leaves_no_trace(ledger):
    assert ledger.add_claim(CLAIM, ENTRY)
    assert not ledger.add_claim(evolve(CLAIM, number=2), ENTRY)
    assert not ledger.add_claim(evolve(CLAIM, answers="m2"), ENTRY)
    assert len(ledger.audit_trail(None, 10, 0)) == 1


def test_a_claim_changes_only_from_what_is_stored_and_a_message_confirms_one(ledger):
    second = evolve(CLAIM, number=2, attempt=2)
    for claim in (CLAIM, second):
        ledger.add_claim(claim, ENTRY)
    assert ledger.change_claim(CLAIM, evolve(CLAIM, state="confirmed", message_id="m2"), ENTRY)
    assert not ledger.change_claim(CLAIM, evolve(CLAIM, state="failed"), ENTRY)
    assert not ledger.change_claim(second, evolve(second, message_id="m2"), ENTRY)
    assert ledger.unfinished_claims() == [second]


def test_many_can_create_the_file_at_once(path):
    def claim(_):
        with closing(SqliteLedger(path)) as ledger:
            return ledger.add_claim(CLAIM, ENTRY)

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(claim, range(8))) == 1


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_only_the_owner_can_read_it(ledger, path):
    fill(ledger)
    path.chmod(0o644)
    SqliteLedger(path).close()
    assert {each.stat().st_mode & 0o077 for each in (path.parent, *path.parent.iterdir())} == {0}


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("PRAGMA user_version = 2", "newer format 2; upgrade"),
        ("PRAGMA application_id = 7", "not a stayguard ledger"),
        ("UPDATE claims SET record = '{}'", "a record is damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(ledger, path, statement, complaint):
    fill(ledger)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)
    with pytest.raises(StayguardError, match=complaint), closing(SqliteLedger(path)) as other:
        other.claims("t")


def test_another_kind_of_file_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("My notes, which are long enough for a header. " * 9)
    with pytest.raises(StayguardError, match="not a stayguard ledger"):
        SqliteLedger(tmp_path / "notes")
    assert (tmp_path / "notes").read_text().startswith("My notes")
