"""Any order of work, faults and restarts. The oracle is what the fake server received."""

import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from stayguard import StayguardError
from stayguard_adapters.fakes._faults import SEND_FAULTS
from tests.app.desk.world import World, codes

TEXTS = st.sampled_from(["Yes.", "Yes, in the yard.", "See https://example.org/map for the way."])
WHICH = st.integers(0, 1)
FAULTS = st.sampled_from([None, "late", "swallowed", *SEND_FAULTS])


class Crash(BaseException):
    pass


class Breakable:
    """A ledger whose write after the next `writes_left` fails."""

    def __init__(self, ledger):
        self.ledger, self.writes_left, self.error = ledger, None, None

    def __getattr__(self, name):
        if name.startswith(("add", "change", "put", "record")) and self.writes_left is not None:
            self.writes_left -= 1
            if self.writes_left < 0:
                raise self.error
        return getattr(self.ledger, name)


class DeskMachine(RuleBasedStateMachine):
    world = None

    @initialize(vendor=st.sampled_from(["smoobu", "beds24"]))
    def open_the_desk(self, vendor):
        folder = tempfile.TemporaryDirectory()
        self.world = World(Path(folder.name), vendor)
        self.folder = folder
        self.threads = [self.world.guest(), self.world.guest()]
        self.ledger = Breakable(self.world.ledger)
        self.world.open(self.ledger)
        self.views, self.drafts, self.approvals = [], {}, Counter()
        self.world.desk.sync()

    def teardown(self):
        if self.world:
            self.world.close()
            self.folder.cleanup()

    @rule(which=WHICH, is_guest=st.booleans())
    def someone_writes(self, which, is_guest):
        account = self.world.account
        (account.guest_writes if is_guest else account.host_writes)(self.threads[which], "Hello?")

    @rule(seconds=st.sampled_from([1, 200]), release=st.booleans())
    def time_passes_and_the_desk_syncs(self, seconds, release):
        self.world.clock.sleep(seconds)
        if release:
            self.world.account.release()
        self.world.desk.sync()

    @rule(which=WHICH, text=TEXTS, fault=FAULTS)
    def the_host_replies(self, which, text, fault):
        self.the_host_types(which, text)
        self.the_host_approves(0, agrees=True)
        self.someone_sends(0, fault)

    @rule(which=WHICH, text=TEXTS)
    def the_host_types(self, which, text):
        view = self.world.type(self.threads[which], text, based_on=None)
        self.drafts[view.draft.id] = text
        self.views.insert(0, self.world.desk.review(view.thread_id, live=True))

    @precondition(lambda self: self.world and any(view.draft for view in self.views))
    @rule(age=st.integers(0, 3), agrees=st.booleans())
    def the_host_approves(self, age, agrees):
        view = self.tab(age)
        if view and self.world.approve(view, allow=codes(view.draft.needs) if agrees else []):
            # Approving twice on one screen, as a double click does, is one approval.
            self.approvals[view.thread_id, view.draft.text, view.seen] = 1

    @precondition(lambda self: self.world and any(view.draft for view in self.views))
    @rule(age=st.integers(0, 3), fault=FAULTS)
    def someone_sends(self, age, fault):
        if fault:
            self.world.account.fail_send(fault)
        if view := self.tab(age):
            self.world.desk.send_reply(view.draft.id)
        self.world.account.clear_faults()

    @rule(which=WHICH, text=TEXTS, fault=FAULTS, writes=st.integers(0, 4), dies=st.booleans())
    def the_disk_fills_or_the_process_dies_in_a_send(self, which, text, fault, writes, dies):
        self.the_host_types(which, text)
        self.the_host_approves(0, agrees=True)
        self.ledger.writes_left = writes
        self.ledger.error = Crash() if dies else StayguardError("storage", "the disk is full")
        with suppress(Crash, StayguardError):
            self.someone_sends(0, fault)
        self.ledger.writes_left = None
        self.world.account.clear_faults()
        self.someone_sends(0, None)

    def tab(self, age):
        tabs = [view for view in self.views if view.draft]
        return tabs[min(age, len(tabs) - 1)] if tabs else None

    @invariant()
    def each_call_has_an_approval_of_its_own(self):
        calls = Counter((call.thread_id, call.text) for call in self.world.account.send_calls)
        assert calls <= Counter((thread, text) for thread, text, _ in self.approvals)

    @invariant()
    def each_confirmation_has_a_delivery_of_its_own(self):
        sent = {
            (call.thread_id, call.message.id): call.text
            for call in self.world.account.send_calls
            if call.message
        }
        for thread in self.threads:
            for claim in self.ledger.claims(thread):
                if claim.state == "confirmed":
                    assert sent.pop((thread, claim.message_id)) == claim.text

    @invariant()
    def no_draft_is_lost(self):
        assert {id: self.ledger.draft(id).text for id in self.drafts} == self.drafts


TestDeskMachine = DeskMachine.TestCase
TestDeskMachine.settings = settings(
    max_examples=settings().max_examples // 5, stateful_step_count=15
)


def test_a_full_disk_stops_the_send_and_loses_nothing(world):
    view = world.type(world.guest(), "Yes. " * 3000)
    assert world.approve(view)
    file = world.ledger._file
    ((pages,),) = file.rows("PRAGMA page_count")
    file.rows(f"PRAGMA max_page_count = {pages}")
    try:
        world.desk.send_reply(view.draft.id)
    except StayguardError as error:
        complaint = error.message
    assert ("the disk is full" in complaint, world.account.send_calls) == (True, [])
    file.rows("PRAGMA max_page_count = 100000")
    assert world.desk.send_reply(view.draft.id).state == "confirmed"
    with closing(sqlite3.connect(world.path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
