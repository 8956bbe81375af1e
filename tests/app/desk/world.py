"""A desk on real SQLite, and a fake channel that it reaches over real HTTP."""

from contextlib import ExitStack
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

from stayguard_adapters.beds24 import Beds24
from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.beds24 import FakeBeds24
from stayguard_adapters.fakes.clock import FakeClock
from stayguard_adapters.fakes.smoobu import FakeSmoobu
from stayguard_adapters.ports import AdapterError
from stayguard_adapters.smoobu import Smoobu
from stayguard_adapters.sqlite import SqliteLedger
from stayguard_app.desk import Desk, Home

HOUSE = "# Loft\n## Arrival\nParking is in the yard. Late check-out costs €25.\n"
HOUSE += "## Access codes\nKey box: 4821\n"
TODAY = date(2027, 1, 15)


class Scripted:
    """A model that says `answer`, or is down when that is None."""

    def __init__(self):
        self.answer, self.prompts, self.meanwhile = "Yes, in the yard.", [], None

    def complete(self, prompt):
        self.prompts.append(prompt)
        if self.meanwhile:
            self.meanwhile()
        if self.answer is None:
            raise AdapterError("unavailable", "the model is down")
        return self.answer


class World(ExitStack):
    def __init__(self, folder, vendor="smoobu"):
        super().__init__()
        self.path, self.vendor = folder / "desk.sqlite", vendor
        self.clock, self.model, self.alerts = FakeClock(), Scripted(), []
        self.account = Account(now=self.clock.now)
        self.flat = self.account.add_listing("Loft")
        kind = FakeSmoobu if vendor == "smoobu" else FakeBeds24
        self.fake = self.enter_context(kind(self.account, limit=None, hang=0.01))
        self.desk = self.open()

    def channel(self):
        options = {"base_url": self.fake.url, "now": self.clock.now, "sleep": self.clock.sleep}
        if self.vendor == "smoobu":
            return Smoobu(self.fake.key, self.fake.secret, **options)
        return Beds24(self.fake.refresh_token, **options)

    def open(self, ledger=None, house=HOUSE, channel=None, **home):
        self.ledger = ledger or SqliteLedger(self.path)
        homes = [
            Home(self.flat, "Loft", ZoneInfo("Europe/Rome"), house, check_in_time=time(15), **home)
        ]
        self.desk = Desk(
            channel or self.channel(),
            self.ledger,
            homes,
            model=self.model,
            notify=lambda *alert: self.alerts.append(alert),
            now=self.clock.now,
            sleep=self.clock.sleep,
        )
        return self.enter_context(self.desk)

    def guest(self, text="Is there parking?", arrives_in=7, **details):
        check_in = TODAY + timedelta(arrives_in)
        thread = self.account.add_reservation(
            self.flat, check_in, check_in + timedelta(3), **details
        )
        if text is not None:
            self.writes(thread, text)
        return thread

    def writes(self, thread, text):
        self.clock.sleep(5)
        message = self.account.guest_writes(thread, text)
        self.clock.sleep(5)
        return message

    def type(self, thread, text, **options):
        view = self.desk.review(thread, live=True)
        options.setdefault("based_on", view.draft and view.draft.id)
        return self.desk.save_draft(thread, text, seen=view.seen, **options)

    def approve(self, view, **options):
        return self.desk.approve(view.draft.id, seen=view.seen, **options)

    def reply(self, thread, text="Yes, in the yard.", **options):
        self.type(thread, text, based_on=None)
        view = self.desk.review(thread, live=True)
        assert codes(self.approve(view, **options).refusals) == []
        return self.desk.send_reply(view.draft.id)


def codes(findings):
    return [each.code for each in findings]
