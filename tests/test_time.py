from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from dateutil import tz
from dateutil.parser import isoparse
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError, local_day
from stayguard._time import as_day, as_instant, parse_date_time, parse_day

OFFSETS = st.integers(-1439, 1439).map(lambda minutes: timezone(timedelta(minutes=minutes)))


@given(st.dates())
def test_every_day_is_read_back(day):
    assert parse_day(day.isoformat()) == as_day(day.isoformat(), "day") == as_day(day, "day") == day


@given(st.datetimes(timezones=OFFSETS))
def test_an_instant_is_read_as_dateutil_reads_it(moment):
    ours, theirs = parse_date_time(moment.isoformat()), isoparse(moment.isoformat())
    assert (ours, ours.utcoffset()) == (theirs, theirs.utcoffset())


@given(
    st.sampled_from(["Europe/Rome", "America/Santiago", "Pacific/Kiritimati", "Asia/Kathmandu"]),
    st.integers(0, 365 * 96),
)
def test_the_local_day_agrees_with_dateutil_all_year(zone, quarters):
    instant = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(minutes=15 * quarters)
    there = instant.astimezone(tz.gettz(zone))
    assert local_day(instant, ZoneInfo(zone)) == there.date()
    assert local_day(instant.isoformat(), there.isoformat()[-6:]) == there.date()


@pytest.mark.parametrize(
    "value", ["20270301", "2027-W09-1", "2027-3-1", "2027-02-29", "2027-03-01\n", "", None, 1]
)
def test_other_spellings_of_a_day_are_refused(value):
    with pytest.raises(StayguardError, match="^today must be a real date written YYYY-MM-DD"):
        as_day(value, "today")


@pytest.mark.parametrize(
    "value",
    [
        "2027-03-01T10:00:00",
        "2027-03-01 10:00:00Z",
        "2027-03-01T10:00Z",
        "2027-02-30T10:00:00Z",
        "2016-12-31T23:59:60Z",
        isoparse("2027-03-01T10:00"),
        date(2027, 3, 1),
        None,
    ],
)
def test_other_spellings_of_an_instant_are_refused(value):
    with pytest.raises(StayguardError, match="^now must be a time with a UTC offset"):
        as_instant(value, "now")


def test_digits_after_the_sixth_are_cut_and_not_rounded():
    assert parse_date_time("2027-03-01T23:59:59.999999999Z").microsecond == 999_999


def test_the_repeated_autumn_hour_is_two_instants():
    first = datetime(2027, 10, 31, 2, 30, tzinfo=ZoneInfo("Europe/Rome"))
    assert as_instant(first.replace(fold=1), "b") - as_instant(first, "a") == timedelta(hours=1)


def test_a_short_fraction_is_tenths():
    assert parse_date_time("2027-03-01T10:00:00.5Z").microsecond == 500_000


def test_a_datetime_is_no_day():
    with pytest.raises(StayguardError, match="local_day"):
        as_day(datetime(2027, 3, 1, tzinfo=UTC), "today")
