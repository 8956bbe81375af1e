"""inspect_calendar, compare_calendars and codes_held, against counting night by night."""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError, codes_held, compare_calendars, inspect_calendar

STATUSES = ["confirmed", "confirmed", "unknown", "blocked", "cancelled", "inquiry"]
LIVE = {"confirmed", "unknown"}


def day(number):
    return date(2027, 3, 1) + timedelta(number)


def booking(name, first, nights, status="confirmed"):
    return {"id": name, "check_in": day(first), "check_out": day(first + nights), "status": status}


BOOKINGS = st.lists(
    st.tuples(st.integers(-3, 14), st.integers(0, 4), st.sampled_from(STATUSES)), max_size=7
).map(lambda rows: [booking(f"r{at}", *row) for at, row in enumerate(rows)])


def holding(bookings, night, statuses):
    return tuple(
        each["id"]
        for each in bookings
        if each["check_in"] <= day(night) < each["check_out"] and each["status"] in statuses
    )


def by_night(spans):
    return [
        (night, span)
        for span in spans
        for night in range((span.starts_on - day(0)).days, (span.ends_on - day(0)).days)
    ]


def flagged(report, code):
    return [(flag.day - day(0)).days for flag in report.flags if flag.code == code]


@given(BOOKINGS, st.sets(st.integers(-2, 13), max_size=3), st.integers(1, 3))
def test_spans_and_double_bookings_agree_with_each_night(bookings, closed, units):
    nights = [{"day": day(night), "available": False} for night in closed]
    report = inspect_calendar(bookings, day(0), day(12), nights=nights, units=units)
    assert report == inspect_calendar(bookings[::-1], day(0), day(12), nights=nights, units=units)
    assert [night for night, _ in by_night(report.spans)] == list(range(12))
    doubled = []
    for night, span in by_night(report.spans):
        guests = holding(bookings, night, LIVE)
        is_full = night in closed or len(holding(bookings, night, {"blocked"})) >= units
        assert span.reservation_ids == guests
        assert span.state == ("booked" if guests else "blocked" if is_full else "open")
        if len(guests) > units and (night == 0 or guests != holding(bookings, night - 1, LIVE)):
            doubled.append(night)
    assert flagged(report, "double_booking") == doubled


@given(BOOKINGS)
def test_turnovers_and_gaps_agree_with_each_night(bookings):
    report = inspect_calendar(bookings, day(0), day(12))
    guests = {night: set(holding(bookings, night, LIVE)) for night in range(-1, 13)}
    assert flagged(report, "back_to_back") == [
        night
        for night in range(12)
        if guests[night - 1] - guests[night] and guests[night] - guests[night - 1]
    ]
    assert flagged(report, "short_gap") == [
        night
        for night in range(12)
        if guests[night - 1]
        and guests[night + 1]
        and not holding(bookings, night, LIVE | {"blocked"})
    ]


def odd_nights(prices):
    nights = [{"day": day(at), "price": price} for at, price in enumerate(prices)]
    return flagged(inspect_calendar([], day(0), day(len(prices)), nights=nights), "anomalous_price")


@given(st.integers(30, 30000), st.integers(0, 59), st.sampled_from(["10", "0.1"]))
def test_a_slipped_digit_stands_out_from_doubled_weekends(base, slip, factor):
    prices = [Decimal(base * (2 if at % 7 > 4 else 1)) for at in range(60)]
    assert odd_nights(prices) == []
    prices[slip] *= Decimal(factor)
    assert odd_nights(prices) == [slip]


def test_fifteen_nights_make_a_season():
    assert odd_nights([100] * 30 + [400] * 15 + [100] * 30) == []
    assert odd_nights([100] * 30 + [400] * 14 + [100] * 30) == list(range(30, 44))


@given(BOOKINGS, BOOKINGS)
def test_disagreements_agree_with_each_night(ours, theirs):
    expected = []
    for night in range(12):
        sold, closed = {"confirmed"}, LIVE | {"blocked"}
        if holding(ours, night, sold) and not holding(theirs, night, closed):
            expected.append((night, "missing_in_feed", holding(ours, night, sold)))
        if holding(theirs, night, sold) and not holding(ours, night, closed):
            expected.append((night, "missing_in_channel", ()))
    spans = compare_calendars(ours, theirs, start=day(0), end=day(12))
    assert [(at, span.reason, span.reservation_ids) for at, span in by_night(spans)] == expected


def test_bookings_that_all_overlap_are_refused_past_the_limit():
    def compare(nights):
        ours = [booking(f"r{at}", 0, nights) for at in range(1000)]
        feed = [booking("", at, 1) for at in range(nights)]
        return compare_calendars(ours, feed, start=day(0), end=day(nights))

    assert compare(1000) == ()
    with pytest.raises(StayguardError, match="too many bookings overlap") as caught:
        compare(1001)
    assert caught.value.code == "too_large"


@given(st.times(), st.integers(-12, 14))
def test_codes_are_held_by_the_wall_clock_in_any_offset(clock, offset):
    stay = {**booking("b", 2, 2), "registration": "done"}
    now = datetime.combine(day(2), clock, timezone(timedelta(hours=offset)))
    assert codes_held(stay, now, time(13, 30), [booking("a", 0, 2)]) == (clock < time(13, 30))
