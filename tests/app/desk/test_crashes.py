"""Real processes on one ledger, killed at every step of a send and racing each other."""

import itertools
import multiprocessing
import os
import signal
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from stayguard_adapters.beds24 import Beds24
from stayguard_adapters.fakes.clock import FakeClock
from stayguard_adapters.smoobu import Smoobu
from stayguard_adapters.sqlite import SqliteLedger
from stayguard_app.desk import Desk, Home
from tests.app.desk.world import HOUSE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL and a fork server")
STEPS = ("add_", "change_", "put_", "record", "prepare_send", "send", "thread")


class Mortal:
    """Counts the moments before and after each step, and kills the process at one of them."""

    def __init__(self, inner, moments, fatal):
        self.inner, self.moments, self.fatal = inner, moments, fatal

    def __getattr__(self, name):
        method = getattr(self.inner, name)
        is_step = name.startswith(STEPS) and (name != "thread" or hasattr(self.inner, "send"))

        def step(*arguments):
            self.pass_moment()
            result = method(*arguments)
            self.pass_moment()
            return result

        return step if is_step else method

    def pass_moment(self):
        if next(self.moments) == self.fatal:
            os.kill(os.getpid(), signal.SIGKILL)


def approve_and_send(path, flat, url, keys, now, draft_id, seen, fatal, barrier):
    clock = FakeClock(now)
    kind = Smoobu if len(keys) == 2 else Beds24
    channel = kind(*keys, base_url=url, now=clock.now, sleep=clock.sleep)
    moments = itertools.count()
    parts = [Mortal(each, moments, fatal) for each in (channel, SqliteLedger(path))]
    desk = Desk(*parts, [Home(flat, "Loft", ZoneInfo("UTC"), HOUSE)], now=clock.now, sleep=bool)
    if barrier:
        barrier.wait(60)
    desk.approve(draft_id, seen=seen)
    desk.send_reply(draft_id)


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    return context


def start(processes, world, view, fatal=None, barrier=None):
    fake = world.fake
    keys = (fake.key, fake.secret) if world.vendor == "smoobu" else (fake.refresh_token,)
    place = (world.path, world.flat, fake.url, keys, world.clock.now())
    process = processes.Process(
        target=approve_and_send, args=(*place, view.draft.id, view.seen, fatal, barrier)
    )
    process.start()
    return process


def calls_to(world, thread):
    return [call for call in world.account.send_calls if call.thread_id == thread]


def assert_recovers(world, view):
    """Whatever died, a person's one approval makes at most one call, and the state is true."""
    world.desk.approve(view.draft.id, seen=view.seen)
    world.desk.send_reply(view.draft.id)
    world.clock.sleep(timedelta(minutes=3).total_seconds())
    after = world.desk.review(view.thread_id, live=True)
    (send,) = after.sends
    calls = calls_to(world, view.thread_id)
    assert len(calls) <= 1
    if any(call.message for call in calls):
        assert send.state == "confirmed"
    else:
        assert (send.needs_person, after.draft.text) == (True, view.draft.text)
    return send.state


@pytest.mark.parametrize("fault", [None, "timeout_after", "5xx_before"])
def test_a_process_killed_at_each_step(processes, world, fault):
    states = set()
    for fatal in itertools.count():
        view = world.type(world.guest(), "Yes, in the yard.")
        if fault:
            world.account.fail_send(fault)
        process = start(processes, world, view, fatal)
        process.join()
        states.add(assert_recovers(world, view))
        world.account.clear_faults()
        if process.exitcode != -signal.SIGKILL:
            break
    assert (process.exitcode, fatal > 12) == (0, True)
    assert "unconfirmed" in states  # Killed between the claim and the call.


def test_a_process_killed_while_the_channel_holds_its_request(processes, world):
    view = world.type(world.guest(), "Yes, in the yard.")
    barrier = processes.Barrier(2)
    process = start(processes, world, view, barrier=barrier)
    world.account.on_send = lambda _: process.kill()
    barrier.wait(60)
    process.join()
    assert (process.exitcode, assert_recovers(world, view)) == (-signal.SIGKILL, "confirmed")


def test_racing_processes_of_which_some_are_killed(processes, world):
    for fatal in range(0, 16, 3):
        view = world.type(world.guest(), "Yes, in the yard.")
        barrier = processes.Barrier(4)
        racers = [start(processes, world, view, at, barrier) for at in (fatal, 9, None, None)]
        for racer in racers:
            racer.join()
        assert [racer.exitcode for racer in racers[2:]] == [0, 0]
        assert_recovers(world, view)
