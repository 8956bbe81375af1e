from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from dateutil import tz
from dateutil.parser import isoparse
from dateutil.rrule import DAILY, rrule
from hypothesis import given
from hypothesis import strategies as st

from stayguard import check_window

# Changes of an hour both ways, of half an hour, and at midnight.
CHANGES = [
    ("Europe/Rome", "2027-03-28T01:00Z"),
    ("Europe/Rome", "2027-10-31T01:00Z"),
    ("America/New_York", "2027-11-07T06:00Z"),
    ("Australia/Lord_Howe", "2027-04-03T15:00Z"),
    ("America/Sao_Paulo", "2017-10-15T03:00Z"),
]
MINUTES = st.integers(-8, 8).map(lambda quarters: timedelta(minutes=15 * quarters))
JUNK = st.none() | st.booleans() | st.floats() | st.text() | st.lists(st.integers(), max_size=1)
ENDS = JUNK | st.sampled_from(["2027-03-01", "2027-03-04", "2027-03-01T10:00:00Z"])
KEYS = st.sampled_from(["starts_on", "ends_on", "starts_at", "ends_at"])


def slot(start, end):
    return {"starts_at": start, "ends_at": end}


@given(st.sampled_from(CHANGES), st.integers(0, 5), st.integers(1, 40))
def test_nights_agree_with_dateutil(change, days_before, length):
    zone, instant = change
    start = isoparse(instant).date() - timedelta(days_before)
    end = start + timedelta(length)
    evening = datetime(start.year, start.month, start.day, 22, tzinfo=tz.gettz(zone))
    morning = datetime(end.year, end.month, end.day, 10, tzinfo=tz.gettz(zone))
    verdict = check_window({"starts_on": start, "ends_on": end.isoformat()}, "dates")
    assert verdict.nights == rrule(DAILY, evening, until=morning).count()
    assert (verdict.window.starts_on, verdict.window.ends_on) == (start, end)


@given(st.sampled_from(CHANGES), MINUTES, MINUTES, st.sampled_from([ZoneInfo, tz.gettz]))
def test_order_across_a_clock_change_agrees_with_dateutil(change, first, second, load):
    start, end = ((isoparse(change[1]) + by).astimezone(load(change[0])) for by in (first, second))
    in_order = isoparse(start.isoformat()) < isoparse(end.isoformat())
    assert in_order == (first < second)
    for window in (slot(start, end), slot(start.isoformat(), end.isoformat())):
        assert check_window(window, "slot").reasons == (() if in_order else ("empty_window",))


@given(st.sampled_from(CHANGES), MINUTES)
def test_a_slot_comes_back_in_the_merchants_spelling(change, by):
    def local(by):
        return (isoparse(change[1]) + by).astimezone(tz.gettz(change[0])).isoformat()

    hour = timedelta(hours=1)
    starts = [timedelta(minutes=15 * quarters) for quarters in range(-8, 9)]
    published = [slot(local(start), local(start + hour)) for start in starts]
    asked = isoparse(change[1]) + by
    found = check_window(slot(asked, asked + hour), "slot", published=published).window
    assert (found.starts_at, found.ends_at) == (local(by), local(by + hour))
    assert check_window(found, "slot", published=[found]).window == found


@given(JUNK | st.dictionaries(KEYS, ENDS), st.sampled_from(["dates", "slot"]))
def test_any_window_gets_a_verdict_and_only_a_good_one_is_published(window, shape):
    verdict = check_window(window, shape)
    assert bool(verdict) == (not verdict.reasons) == (verdict.window is not None)
    assert check_window(window, shape, published=[window]) == verdict


@pytest.mark.parametrize(
    ("window", "shape", "reason"),
    [
        (
            {"starts_on": datetime(2027, 3, 1, tzinfo=UTC), "ends_on": date(2027, 3, 4)},
            "dates",
            "invalid_date",
        ),
        (slot(date(2027, 3, 1), date(2027, 3, 4)), "slot", "invalid_date"),
        (slot(isoparse("2027-03-01T10:00"), "2027-03-01T11:00:00Z"), "slot", "missing_offset"),
    ],
)
def test_a_python_value_of_the_wrong_kind_is_a_reason(window, shape, reason):
    assert check_window(window, shape).reasons == (reason,)


def test_another_object_with_the_same_names_is_no_window():
    lookalike = SimpleNamespace(starts_on="2027-03-01", ends_on="2027-03-04")
    assert check_window(lookalike, "dates").reasons == ("missing_window",)
