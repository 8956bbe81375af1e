"""The desk on fake channels: sends under random faults, and the cost of a sync.

Run `python -m benchmarks.desk`. It exits 1 on a duplicate, a false confirmation or a 429.
"""

import argparse
import random
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, timedelta
from pathlib import Path
from typing import Final, NamedTuple

from stayguard import StayguardError
from stayguard_adapters.beds24 import Beds24
from stayguard_adapters.fakes._faults import READ_FAULTS, SEND_FAULTS
from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.beds24 import FakeBeds24
from stayguard_adapters.fakes.clock import FakeClock
from stayguard_adapters.fakes.smoobu import FakeSmoobu
from stayguard_adapters.ports import Channel
from stayguard_adapters.smoobu import Smoobu
from stayguard_adapters.sqlite import SqliteLedger
from stayguard_app.desk import Desk, Home

from .samples import HOUSE

VENDORS: Final = ("smoobu", "beds24")
# Few texts, so that a thread often holds an older message that is equal.
_TEXTS: Final = ("Yes.", "Thanks!", "Yes, in the yard.", "The way is on https://example.org/map")
_SENDS_A_THREAD: Final = 5


class Rig(NamedTuple):
    desk: Desk
    ledger: SqliteLedger
    fake: FakeSmoobu | FakeBeds24


@contextmanager
def rig(vendor: str, account: Account, clock: FakeClock) -> Iterator[Rig]:
    fake = (FakeSmoobu if vendor == "smoobu" else FakeBeds24)(account, hang=0.001)
    with fake, tempfile.TemporaryDirectory() as folder:
        channel: Channel
        if isinstance(fake, FakeSmoobu):
            channel = Smoobu(
                fake.key, fake.secret, base_url=fake.url, now=clock.now, sleep=clock.sleep
            )
        else:
            channel = Beds24(
                fake.refresh_token,
                base_url=fake.url,
                max_wait=310,
                now=clock.now,
                sleep=clock.sleep,
            )
        ledger = SqliteLedger(Path(folder) / "desk.sqlite")
        homes = [Home(id, each.name, UTC, HOUSE) for id, each in account.listings.items()]
        with Desk(channel, ledger, homes, now=clock.now, sleep=clock.sleep) as desk:
            yield Rig(desk, ledger, fake)


def sends(vendor: str, count: int, seed: int) -> Counter[str]:
    """Count from what the fake server received, not from what the desk reports."""
    dice, clock = random.Random(seed), FakeClock()
    account = Account(now=clock.now)
    flat = account.add_listing("Flat")
    tally: Counter[str] = Counter()
    with rig(vendor, account, clock) as (desk, ledger, _):
        while len(account.send_calls) < count:
            arrival = clock.now().date() + timedelta(30)
            thread = account.add_reservation(flat, arrival, arrival + timedelta(3))
            first_call = len(account.send_calls)
            for _turn in range(min(_SENDS_A_THREAD, count - first_call)):
                account.guest_writes(thread, "Is there parking?")
                tally["duplicates"] += max(0, _one_approval(desk, account, thread, dice) - 1)
            account.release(thread)
            clock.sleep(200)
            desk.verify_sent(thread)
            calls = account.send_calls[first_call:]
            delivered = {call.message.id: call.text for call in calls if call.message}
            for claim in ledger.claims(thread):
                tally[claim.state] += 1
                if claim.state == "confirmed":
                    tally["false confirmations"] += (
                        delivered.pop(claim.message_id or "", None) != claim.text
                    )
            tally["delivered and not confirmed"] += len(delivered)
    tally["send calls"] = len(account.send_calls)
    tally["with a fault"] = sum(call.fault is not None for call in account.send_calls)
    return tally


def _one_approval(desk: Desk, account: Account, thread: str, dice: random.Random) -> int:
    """Approve once, and ask for the send three times. Give the number of calls made."""
    seen = desk.review(thread, live=True).seen
    desk.save_draft(thread, dice.choice(_TEXTS), seen=seen, based_on=None)
    view = desk.review(thread, live=True)
    if view.draft is None:
        raise RuntimeError("the draft was lost")
    desk.approve(view.draft.id, seen=view.seen, allow=[each.code for each in view.draft.needs])
    before = len(account.send_calls)
    if dice.random() < 0.5:
        account.fail_send(dice.choice(SEND_FAULTS), reads=dice.choice([1, 2, 5, None]))
    if dice.random() < 0.2:
        fault, times = dice.choice(READ_FAULTS), dice.choice([1, 4, 20])
        account.on_send = lambda _: account.fail_read(fault, times=times)
    for _ in range(3):
        try:
            desk.send_reply(view.draft.id)
        except StayguardError:
            continue
    account.on_send = None
    account.clear_faults()
    return len(account.send_calls) - before


def populate(account: Account, *, listings: int = 30, reservations: int = 5000) -> None:
    """Fill the coming year with stays, each booked and answered between 2 and 92 days ago."""
    ids = [account.add_listing(f"Flat {number + 1}") for number in range(listings)]
    now = account.now()
    nights = max(1, 360 * listings // max(1, reservations))
    for number in range(reservations):
        turn, flat = divmod(number, listings)
        check_in = now.date() + timedelta(turn * nights)
        at = now - timedelta(days=2, minutes=number * 7919 % (90 * 24 * 60))
        id = account.add_reservation(
            ids[flat], check_in, check_in + timedelta(nights), guest=f"Guest {number + 1}", at=at
        )
        account.guest_writes(id, "Is there parking?", at=at - timedelta(minutes=5))
        account.host_writes(id, "Yes, in the yard.", at=at)


def sync_cost(vendor: str, scale: int) -> dict[str, float]:
    clock = FakeClock()
    account = Account(now=clock.now)
    populate(account, listings=30 * scale, reservations=5000 * scale)
    with rig(vendor, account, clock) as (desk, _, fake):
        threads = desk.sync().read
        figures = {
            "threads in the inbox": threads,
            "first sync: requests": len(fake.requests),
            "first sync: minutes of waiting": clock.slept / 60,
        }
        clock.sleep(300)
        before, started = len(fake.requests), time.process_time()
        report = desk.sync()
        figures["nothing new: CPU seconds"] = time.process_time() - started
        figures["nothing new: requests"] = len(fake.requests) - before
        figures["nothing new: threads read"] = report.read
        tracemalloc.start()
        desk.sync()
        figures["nothing new: peak MB"] = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        figures["over the limit"] = fake.over_limit
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sends", type=int, default=10_000, help="in all, over both vendors")
    parser.add_argument("--scales", type=int, nargs="*", default=[1, 10], help="times 30 listings")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    faults = 0.0
    for vendor in VENDORS:
        tally = sends(vendor, options.sends // len(VENDORS), options.seed)
        faults += tally["duplicates"] + tally["false confirmations"]
        print(f"{vendor}, sends: {dict(sorted(tally.items()))}", flush=True)
        for scale in options.scales:
            figures = sync_cost(vendor, scale)
            faults += figures["over the limit"]
            shown = {name: round(value, 2) for name, value in figures.items()}
            print(f"{vendor}, {5000 * scale:,} reservations: {shown}", flush=True)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
