"""rules/next_booking_step.md: every step and event."""

from itertools import product
from typing import get_args

import pytest

from stayguard import next_booking_step
from stayguard.booking.steps import Event, Step

ORDER = ["find", "ask", "choose", "name", "build", "confirm", "complete", "booked", "tell"]


def reachable(start, *, without=None):
    seen, pending = {start}, [start]
    while pending:
        step = pending.pop()
        found = {next_booking_step(step, e).step for e in get_args(Event) if e != without} - seen
        seen |= found
        pending += found
    return seen


def test_every_step_can_be_reached():
    assert reachable("start") == set(get_args(Step))


@pytest.mark.parametrize("event", ORDER)
def test_no_event_can_be_skipped(event):
    assert "told" not in reachable("start", without=event)


@pytest.mark.parametrize("step", ["completing", "unknown"])
def test_only_a_plain_refusal_leads_back_from_a_sent_purchase(step):
    assert reachable(step, without="refused") == {"completing", "unknown", "booked", "told"}


def test_a_booking_is_final():
    assert reachable("booked") == {"booked", "told"}


def test_a_verdict_agrees_with_what_was_said_to_be_allowed():
    for step, first, second in product(get_args(Step), get_args(Event), get_args(Event)):
        here = next_booking_step(step, first)
        assert bool(next_booking_step(here.step, second)) == (second in here.allowed)
